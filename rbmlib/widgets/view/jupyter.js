// The entry point in Jupyter, where the kernel is the model.
//
// A workbench's machines are kept in its cell's metadata; see bench-store.js. JupyterLab sends that with each request
// to run the cell, so a new kernel has her machine at once, and it follows the notebook through a rename or a copy.

const TAKEN_UP = "This machine has moved from the browser into the notebook. Run the cells that use it again.";
const RESCUED = "This machine is from a cell that was merged or deleted. Run the cells that use it again.";
const SETTLED_MS = 700;
const cellStores = new WeakMap(); // so that two views of one workbench move together

// Like localStorage. It throws if there is no cell to keep things in, as outside JupyterLab.
function cellStorage(cell) {
  const read = () => cell.getMetadata(IN_CELL) ?? {};
  return {
    keys: () => Object.keys(read()),
    getItem: (key) => read()[key] ?? null,
    setItem: (key, text) => read()[key] === text || cell.setMetadata(IN_CELL, { ...read(), [key]: text }),
  };
}

// Release 1.3 kept Jupyter's machines in the browser. They go to the first notebook that has none of its own.
function takeUpFromBrowser(store, id, isWritable) {
  const mark = `rbm-bench-moved ${id}`;
  if (store.all().length || withStorage(() => localStorage.getItem(mark))) return false;
  const old = benchStore("rbm-bench jupyter ").all().filter(({ cell }) => cell === id);
  for (const machine of old) store.add({ ...machine, cell: "" }, machine.id);
  if (old.length && isWritable) withStorage(() => localStorage.setItem(mark, "true"));
  return old.length > 0;
}

// Merging two cells drops one's metadata, so the notebook's own has a spare of each machine, less its history.
function keepSpares(notebook, store, storage) {
  const spares = notebook.getMetadata(IN_CELL) ?? {};
  const ids = storage.keys().filter((key) => key !== "shown");
  const spareOf = (machine) => JSON.stringify(machine && toRecord({ ...machine, past: [], future: [] }));
  const changed = ids.map((id) => [id, spareOf(store.get(id))]).filter(([id, text]) => text !== spares[id]);
  if (changed.length) notebook.setMetadata(IN_CELL, { ...spares, ...Object.fromEntries(changed) });
}

function rescueSpares(notebook, store) {
  if (store.all().length) return false;
  const held = Object.assign({}, ...[...notebook.cells].map((cell) => cell.getMetadata(IN_CELL)));
  const lost = Object.entries(notebook.getMetadata(IN_CELL) ?? {}).filter(([id]) => !(id in held));
  return lost.filter(([id, text]) => store.add(withStorage(() => JSON.parse(text)), id)).length > 0;
}

// JupyterLab takes two saves that overlap, hers and the workbench's, for a change on disk. So they take turns.
function saveInTurn(context) {
  if (Object.hasOwn(context, "save")) return;
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}

function tell(model, message) {
  try {
    model.send(message);
  } catch {
    // The kernel has gone. The next one reads the cell.
  }
}

// Calls `save` once she has settled, and again when the kernel has drawn the still. The same notebook in another tab
// hears the kernel's answer too, and must not save its older machine.
function whenSettled(model, save) {
  let timer = null;
  let awaited = 0;
  function onStill() {
    if (!awaited) return;
    awaited--;
    setTimeout(save, SETTLED_MS);
  }
  function settle() {
    save();
    awaited++;
    tell(model, { settled: true });
  }
  model.on("msg:custom", onStill);
  return {
    moved() {
      clearTimeout(timer);
      timer = setTimeout(settle, SETTLED_MS);
    },
    stop: () => model.off("msg:custom", onStill),
  };
}

function mountWorkbench(el, model) {
  const context = model.widget_manager?.context;
  const cell = [...(context?.model.cells ?? [])].find(({ id }) => id === model.get("cell"));
  const storage = cellStorage(cell);
  const store = cellStores.get(cell) ?? benchStore("", storage);
  let isWritable = Boolean(cell) && context.contentsModel.writable;
  let note = "";
  if (cell) {
    cellStores.set(cell, store);
    if (rescueSpares(context.model, store)) note = RESCUED;
    keepSpares(context.model, store, storage);
    saveInTurn(context);
  }
  if (takeUpFromBrowser(store, model.get("cell"), isWritable)) note = TAKEN_UP;

  const saving = whenSettled(model, () => {
    if (!isWritable) return;
    keepSpares(context.model, store, storage);
    if (context.model.dirty) context.save().catch(() => (isWritable = false));
  });
  // While the kernel is busy, save_changes() holds back all but the first change, and the next cell would overtake
  // them. A message of the workbench's own joins the queue at once.
  function save_changes() {
    saving.moved();
    tell(model, { state: model.get("state") });
  }

  function remember({ start }, { now, time }) {
    const shown = withStorage(() => JSON.parse(storage.getItem("shown"))) ?? [];
    if (!shown.length && !time && isSameState(now, model.get("spec").start)) return; // she has done nothing
    const others = shown.filter((one) => tableKey(one.start) !== tableKey(start));
    withStorage(() => storage.setItem("shown", JSON.stringify([{ start, state: now }, ...others])));
  }

  const isShown = ({ now }) => storage.getItem("shown") && isSameState(now, model.get("state"));
  const recall = () => withStorage(() => store.all().find(isShown));

  const passedOn = ["get", "set", "on", "off"].map((method) => [method, (...given) => model[method](...given)]);
  const unmount = mount(el, { ...Object.fromEntries(passedOn), save_changes }, {
    cell: "",
    note,
    forgetful: "This notebook cannot be saved with your machine in it. To keep that, use Copy link.",
    store: { ...store, remember, recall, isSafe: (id) => isWritable && store.isSafe(id) },
  });
  return () => {
    saving.stop();
    unmount();
  };
}

export default {
  render: ({ model, el }) => (model.get("spec").kind === "Workbench" ? mountWorkbench : mount)(el, model, {}),
};
