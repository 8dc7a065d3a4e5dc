const AXES = [0.3, 0.6, 1];
const STICKY = 0.15; // a pixel is wider than a step of λ, so a pointer this near 0 means 0

function workbench(model, setState, redraw, where) {
  const { start } = model.get("spec");
  const state = () => model.get("state");
  const machines = benchMachines(model, setState, redraw, where);
  const shelf = benchShelf(machines, where, redraw);
  const change = (part) => machines.change({ ...state(), ...part });
  const setOwnTarget = (target) => change({ target, own: undefined });
  const typed = typedTarget(() => state().target, setOwnTarget, redraw);
  const pointer = flowPointer(redraw);

  let latest = null; // the pattern whose unit was touched last
  let held = null; // the axis and the target as they were when a bar was grabbed
  let refused = null; // the label of a slider, why it did not take what was typed, and the state at the time
  let byPointer = false;

  // The shortest axis that holds every bar, with room to drag the target's higher.
  function limit() {
    const tallest = Math.max(...state().target.map((p) => p + 0.09), ...logProbabilities(state()).map(Math.exp));
    return held?.limit ?? AXES.find((top) => tallest < top) ?? 1;
  }

  const act = {
    toggle(pattern) {
      const others = state().units.filter((unit) => unit.pattern !== pattern);
      latest = pattern;
      change({ units: others.length < state().units.length ? others : [...others, { pattern, lam: 1 }] });
    },
    setMass: (pattern, mass) => setOwnTarget(withMass((held ?? state()).target, pattern, mass)),
    grab: () => (held = { limit: limit(), target: state().target }),
    release() {
      held = null;
      redraw();
    },
  };

  // A slider whose value can also be typed.
  function knob(label, value, range, toPart, right) {
    const onmove = (x) => change(toPart(byPointer && Math.abs(x) <= STICKY ? 0 : x));
    const ontype = ({ target: input }) => {
      if (input.value === format(value)) return;
      const fault = typingFault(input.value, range);
      const taken = fault ? value : typedNumber(input.value);
      [input.value, refused] = [format(taken), fault ? { label, fault, at: state() } : null];
      change(toPart(taken));
      redraw();
    };
    const isRefused = refused?.label === label && refused.at === state();
    return slider({
      label, shown: format(value), onmove, right, ...range, value,
      readout: field({ class: "rbm-number", "aria-label": `Type ${label}`, value: format(value), onchange: ontype }),
      under: h("div", { class: "rbm-refusal", role: "alert" }, isRefused && refused.fault),
      onpointerdown: () => (byPointer = true),
      onkeydown: () => (byPointer = false),
      onchange: () => (byPointer = false),
    });
  }

  function unitControl({ pattern, lam }) {
    const label = labelsOf(state().target)[pattern];
    const withHeight = (value) => {
      latest = pattern;
      return { units: state().units.map((unit) => (unit.pattern === pattern ? { pattern, lam: value } : unit)) };
    };
    const remove = (event) => {
      // The button is about to go, so leave the keyboard on the pattern's own.
      event.target.closest(".rbm-figure").querySelectorAll(".rbm-key")[pattern].focus({ preventScroll: true });
      act.toggle(pattern);
    };
    return knob(`λ for ${label}`, lam, LAM, withHeight,
      button("×", once(remove), { "aria-label": `Remove the unit for ${label}` }));
  }

  function targetMenu() {
    const presets = benchPresets(start.target, state().target.length);
    const preset = presets.findIndex(([, table]) => tableKey(table) === tableKey(state().target));
    const own = preset < 0 ? state().target : state().own;
    const names = [...presets.map(([name]) => name),
      ...(own ? [machines.current().isLinked ? "its own" : "your own"] : [])];
    const choose = (i) => (presets[i] ? change({ target: presets[i][1], own }) : setOwnTarget(own));
    return menu("target p₀", names, preset < 0 ? presets.length : preset, choose);
  }

  return {
    start: () => start,
    load() {
      latest = null;
      machines.reset();
      redraw();
    },
    visit: machines.visit,
    recall: machines.recall,
    follow: machines.follow,
    stop: machines.stop,
    hasWholeLink: true,
    toLink: () => benchToLink(state()),
    fromLink: benchFromLink,
    onkeydown(event) {
      const key = event.key?.toLowerCase();
      if (!["y", "z"].includes(key) || !(event.ctrlKey || event.metaKey) || event.target.type === "text") return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) machines.redo();
      else machines.undo();
    },
    draw(room) {
      const { target, units, a } = state();
      const labels = labelsOf(target);
      const logs = logProbabilities(state());
      const kl = divergence(target, logs);
      const split = room >= TWO_COLUMNS;
      const width = split ? Math.round(0.6 * room) : room;
      const names = { target: "target p₀", model: "RBM p" };
      const panel = { title: "Probability of each pattern", labels, target, model: logs.map(Math.exp),
        names, limits: [0, limit()] };
      const bars = benchBars(panel, units, width, act);
      const network = benchNetwork(state(), labels, latest, split ? room - width - GAP : room,
        split ? bars.height : 150 + 6 * labels.length);
      const meter = benchMeter(kl, room);
      return {
        above: [
          shelf(),
          h("p", { class: "rbm-hint" },
            `Click a pattern to give it a hidden unit, then move its λ. Can you bring KL below ${GOAL}?`),
        ],
        // On a narrow screen the bars come last, so that they stay in sight of the sliders.
        rows: split ? [[bars, network], [meter]] : [[network], [bars], [meter]],
        below: [
          h("div", { class: "rbm-controls rbm-bench" },
            targetMenu(), knob("sharpness a", a, SHARPNESS, (a) => ({ a })), units.map(unitControl)),
          h("div", { class: "rbm-spoken", role: "status" }, meter.title),
        ],
        // The sliders stand between the bars and the flow, in sight of both.
        lowerRows: [[benchFlow(state(), labels, room, pointer)]],
        folded: [typed(), benchCode(state())],
        tools: [
          button("Undo", machines.undo, { "aria-disabled": !machines.canUndo() }),
          button("Redo", machines.redo, { "aria-disabled": !machines.canRedo() }),
        ],
        held,
        values: [],
        settings: [
          `a = ${format(a)}`, ...units.map(({ pattern, lam }) => `λ for ${labels[pattern]} = ${format(lam)}`),
        ],
      };
    },
  };
}
