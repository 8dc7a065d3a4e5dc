// The machines of one place: a chapter's page, or a notebook's cell. Only the reader removes one.
//
// Each has a record of its own, as JSON: in localStorage under "rbm-bench CHAPTER ID", or in a cell's metadata, under
// rbm_workbench and its ID. There "shown" lists, for Python, the `state` that was last shown for each `start`.
// The notebook's own rbm_workbench has a spare of each record, with no history.
//   past, now, future  its states
//   cell, start        the id of the workbench's cell, and the target that the cell's code gave it
//   isLinked           whether it came by a link
//   time               of its last change, or 0 if there was none
// A removed machine leaves the record null. In memory a machine also has its `id`, and the text that was `seen` there.

const IN_CELL = "rbm_workbench";
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const toRecord = ({ cell, start, isLinked, time, past, now, future }) =>
  ({ cell, start, isLinked, time, past, now, future });

// Storage and notebooks may hold anything. Every state that is sound is kept.
function fromRecord(record) {
  const sound = (states) => (Array.isArray(states) ? states.filter(isBenchState) : []);
  const past = [...sound(record?.past), ...sound([record?.now])];
  if (!past.length) return null;
  const now = past.pop();
  return {
    cell: typeof record.cell === "string" ? record.cell : "",
    start: isTable(record.start) ? record.start : now.target,
    isLinked: record.isLinked === true,
    time: Number.isFinite(record.time) ? clamp(record.time, 0, Date.now()) : 0,
    past,
    now,
    future: sound(record.future),
  };
}

const inBrowser = {
  keys: () => Object.keys(localStorage),
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, written) => localStorage.setItem(key, written),
};

function benchStore(prefix, storage = inBrowser) {
  const unsaved = new Map(); // what the browser would not take, to be offered again
  const views = new Map(); // the workbenches on the screen, each with its `machine`, `since` when, and its listeners
  const read = (id) => unsaved.get(id) ?? withStorage(() => storage.getItem(prefix + id));
  const tabKey = ({ cell, start }) => `${prefix}${cell} ${tableKey(start)}`;

  function write(id, record) {
    const seen = JSON.stringify(record);
    unsaved.set(id, seen);
    for (const [name, written] of unsaved) {
      withStorage(() => {
        storage.setItem(prefix + name, written);
        unsaved.delete(name);
      });
    }
    return seen;
  }

  function get(id) {
    const seen = read(id);
    const machine = fromRecord(withStorage(() => JSON.parse(seen)));
    return machine && { ...machine, id, seen };
  }

  // The latest first.
  function all() {
    const keys = withStorage(storage.keys)?.filter((key) => key.startsWith(prefix)) ?? [];
    const ids = new Set([...keys.map((key) => key.slice(prefix.length)), ...unsaved.keys()]);
    return [...ids].map(get).filter(Boolean).sort((one, other) => other.time - one.time);
  }

  // If another tab has changed this machine meanwhile, there are now two.
  function save(machine) {
    const id = read(machine.id) === machine.seen ? machine.id : newId();
    return { ...machine, id, seen: write(id, toRecord(machine)) };
  }

  const announce = () => views.forEach(({ onlisted }) => onlisted());

  return {
    get,
    all,
    save,
    views,
    isSafe: (id) => !unsaved.has(id),

    // Returns whether the machine is new here. An `id` is used once only, so what she has removed stays so.
    add(record, id = newId()) {
      const machine = read(id) === null && fromRecord(record);
      if (!machine) return false;
      const isNew = !all().some((other) => isSameState(other.now, machine.now) &&
        historyKey(other) === historyKey(machine));
      write(id, isNew ? { ...machine, time: machine.time || 1 } : null);
      announce();
      return isNew;
    },

    remove(id) {
      write(id, null);
      announce();
    },

    // Each tab remembers what it shows, for Back and reload.
    remember: (home, machine) =>
      withStorage(() => sessionStorage.setItem(tabKey(home), JSON.stringify({ id: machine.id, ...toRecord(machine) }))),
    recall(home) {
      const record = withStorage(() => JSON.parse(sessionStorage.getItem(tabKey(home))));
      const [machine, id] = [fromRecord(record), String(record?.id)];
      if (!machine || read(id) === "null") return null;
      const stored = get(id);
      return stored && stored.time >= machine.time ? stored : { ...machine, id, seen: read(id) };
    },
  };
}
