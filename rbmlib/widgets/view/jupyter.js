// The entry point in Jupyter, where the kernel is the model.

const store = benchStore("jupyter");

// While the kernel is busy, save_changes() holds back all but the first change, and the next cell
// would overtake them. A message of the workbench's own joins the queue at once.
function unbuffered(model) {
  const passedOn = ["get", "set", "on", "off"].map((method) => [method, (...given) => model[method](...given)]);
  return { ...Object.fromEntries(passedOn), save_changes: () => model.send({ state: model.get("state") }) };
}

export default {
  render: ({ model, el }) => mount(el, model.get("spec").kind === "Workbench" ? unbuffered(model) : model, { store, cell: model.get("cell") }),
};
