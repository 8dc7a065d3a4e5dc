// Which machine a workbench shows, and every change to it. A link, another tab or Python brings
// another machine: none of them alters the one that she has built.

const CARRIED = "The target is new, and your units have come along. Reset starts afresh.";

function benchMachines(model, setState, redraw, { store, cell, storageKey, note: greeting = "" }) {
  const isBooks = Boolean(storageKey); // so no Python stands behind the model
  const { start } = model.get("spec");
  const home = { cell, start: start.target };
  const gesture = gestures();
  const blank = (now, more) =>
    ({ ...home, id: newId(), seen: null, isLinked: false, time: 0, past: [], now, future: [], ...more });
  const isAtHome = (one) => !one.isLinked && one.cell === cell && tableKey(one.start) === tableKey(home.start);

  let machine = blank(start);
  let hers = null; // the machine that was shown before a link's
  let [stored, lastGesture, note] = [store.all(), null, ""];

  function show(next, since = Date.now()) {
    if (!machine.isLinked) hers = machine;
    if (next.id !== machine.id) stored = store.all();
    [machine, lastGesture, note] = [next, null, ""];
    store.views.set(home, { machine, since, show, onlisted });
    store.remember(home, machine);
    if (isSameState(machine.now, model.get("state"))) redraw();
    else setState(machine.now);
  }

  // Another view of the same machine on this page moves along.
  function save(next) {
    show(store.save({ ...next, time: Date.now() }));
    for (const view of otherViews())
      if (view.machine.id === next.id && view.machine.seen !== machine.seen) view.show(machine);
  }

  const otherViews = () => [...store.views].filter(([key]) => key !== home).map(([, view]) => view);
  const others = () => otherViews().map((view) => view.machine);
  const latest = () => [...store.all(), ...others()].find(isAtHome) ?? blank(start);
  const leaveLink = () => show((hers && store.get(hers.id)) ?? (hers?.past.length ? hers : latest()));

  // Python has this state: from another view, from an earlier run of the cell, or from her code.
  function adopt(now, candidates) {
    const known = candidates.find((one) => isSameState(one.now, now));
    if (known) return show(known, known.time);
    const source = candidates.find((one) => one.cell === cell &&
      isSameState({ ...one.now, target: now.target, own: now.own }, now));
    show(blank(now, { past: stepped(source ?? machine, now).past }), 0);
    if (source) note = CARRIED;
  }

  function refresh() {
    stored = store.all();
    redraw();
  }

  // A machine from a notebook shows at once, if she has nothing on the bench.
  const onlisted = () =>
    (machine.time === 0 && isSameState(machine.now, start) && !machine.isLinked ? show(latest()) : refresh());
  addEventListener("storage", refresh);

  return {
    current: () => machine,
    kept: () => stored.filter(({ id, time }) => id !== machine.id || time > machine.time),
    note: () => note,
    isSafe: () => store.isSafe(machine.id),

    // Returns whether this tab has shown the workbench before.
    recall() {
      const [inTab, now] = [store.recall(home), model.get("state")];
      if (isSameState(now, start)) {
        // A link's machine stays through Back and reload, but a new visit shows hers.
        const goesOn = inTab && (inTab.isLinked ? isBooks && !isNewVisit() : inTab.time > 0);
        const next = goesOn ? inTab : latest();
        show(next, next.time);
        note = greeting;
      } else adopt(now, [inTab, ...others(), ...stored].filter(Boolean));
      // The tab may hold a change that the browser would not store.
      if (machine.time > (store.get(machine.id)?.time ?? 0)) show(store.save(machine));
      return Boolean(inTab);
    },
    follow() {
      if (!isSameState(machine.now, model.get("state"))) adopt(model.get("state"), [...others(), ...store.all()]);
    },

    change(now) {
      if (isSameState(now, machine.now)) return;
      const by = gesture.current();
      save(by && by === lastGesture ? { ...machine, now } : stepped(machine, now));
      lastGesture = by;
    },
    reset() {
      const { now, time } = machine;
      this.change(start);
      if (time && !isSameState(now, start)) store.add({ ...machine, past: [], now, time: time - 1 });
    },
    canUndo: () => machine.past.length > 0 || machine.isLinked,
    canRedo: () => machine.future.length > 0,
    undo: () => (machine.past.length ? save(undone(machine)) : machine.isLinked && leaveLink()),
    redo: () => machine.future.length > 0 && save(redone(machine)),

    // A link's machine is stored once she changes it. Until then, the link itself has it.
    visit: (now) => show(blank(now, { isLinked: true })),
    leaveLink,
    keepLinked: () => save({ ...machine, ...home, isLinked: false }),
    open: (one) => show(store.get(one.id) ?? one),

    stop() {
      gesture.stop();
      removeEventListener("storage", refresh);
      store.views.delete(home);
    },
  };
}
