// The entry point in the built book, where a stored table stands in for the kernel.

// The inverse of `tabulate` in encoding.py.
function unpack(pool, position) {
  const part = pool[position];
  if (part?.l) return part.l.map((item) => unpack(pool, item));
  if (part?.v) return Object.fromEntries(pool[part.k].map((key, i) => [key, unpack(pool, part.v[i])]));
  return part;
}

function storedModel(data) {
  const listeners = [];
  const frame = () => data.state.reduce((at, position, i) => at * data.spec.controls[i].options.length + position, 0);
  return {
    get: (name) =>
      (name === "scene" ? unpack(data.pool, data.frames[frame()]) : data[name === "drawn" ? "state" : name]),
    set(name, value) {
      data[name] = value;
      for (const [event, listener] of listeners) if (event === `change:${name}`) listener();
    },
    on: (event, listener) => listeners.push([event, listener]),
    save_changes() {},
  };
}

// A link says which figure it is for, so a second figure of one name on a page gets "-2", and so on.
const namesakes = new Map();

function linkName(name) {
  namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
  return namesakes.get(name) > 1 ? `${name}-${namesakes.get(name)}` : name;
}

// By the chapter's name, so that her machines follow the book to another folder.
const chapter = location.pathname.split("/").at(-1).replace(/\.html$/, "");
const machineStore = benchStore(`rbm-bench ${chapter} `);
const cellOf = (host) => host.closest('[id^="cell-"]')?.id.slice("cell-".length) ?? "";
takeUpPythonsBenches(machineStore, chapter);
window.rbmBench = benchExport(machineStore);

function mountAs(name, host, model, storageKey) {
  const passedOn = ["set", "on", "off", "save_changes"].map((method) =>
    [method, (...given) => model[method](...given)]);
  const get = (trait) => (trait === "spec" ? { ...model.get(trait), name } : model.get(trait));
  const isInBook = namesakes.has(model.get("spec").name);
  return mount(host, { ...Object.fromEntries(passedOn), get },
    { store: machineStore, cell: cellOf(host), isInBook, storageKey });
}

// For the page's Python, whose figure answers to the links of the book's that it stands in for. It
// reads `rbmModel` to set the one like the other.
window.rbmMount = (host, model, booksHost) => {
  const { name } = model.get("spec");
  return mountAs(booksHost?.rbmModel.get("spec").name === name ? booksHost.rbmName : name, host, model);
};

document.addEventListener("DOMContentLoaded", () => {
  for (const [i, host] of document.querySelectorAll(".rbm-mount").entries()) {
    try {
      host.rbmModel = storedModel(JSON.parse(host.firstElementChild.textContent));
      const { kind, name, start } = host.rbmModel.get("spec");
      host.rbmName = linkName(name);
      if (kind === "Workbench") takeUpBooksBench(machineStore, { index: i, cell: cellOf(host), start: start.target });
      mountAs(host.rbmName, host, host.rbmModel, `rbm-figure ${i} ${location.pathname}`);
    } catch (error) {
      reportError(error); // and go on, so that one broken figure leaves the others alive
    }
  }
});
