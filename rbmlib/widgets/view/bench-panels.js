// The workbench's drawings: bars to click and drag, the network, the KL meter, and the flow.

const GOAL = 0.01;

// `act` has toggle(pattern), setMass(pattern, mass), grab() and release().
function benchBars(panel, units, width, act) {
  const plot = barPlot(panel, width, 176);
  const { band, span, centre, y, top, bottom } = plot;
  const level = textWidth(panel.labels[0], 12, 700) < band - 8;
  const tall = level ? 40 : 58;

  const handle = (mass, v) => {
    const set = (value) => act.setMass(v, clamp(Math.round(100 * value) / 100, 0, 1));
    const drag = (event) => {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM().inverse());
      // Stop short of 1, where every other bar would be gone.
      set(Math.min((panel.limits[1] * (bottom - at.y)) / (bottom - top), panel.limits[1], 0.95));
    };
    const keys = { ArrowUp: 0.01, ArrowRight: 0.01, ArrowDown: -0.01, ArrowLeft: -0.01, PageUp: 0.1, PageDown: -0.1, Home: -1, End: 1 };
    return h("g", {
      class: "rbm-handle rbm-tip", role: "slider", tabindex: 0, "aria-label": `Target probability of ${panel.labels[v]}`,
      "aria-orientation": "vertical", "aria-valuemin": 0, "aria-valuemax": 1, "aria-valuenow": mass.toFixed(3),
      onpointerdown: (event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        act.grab();
      },
      onpointermove: drag,
      onlostpointercapture: act.release,
      ontouchstart: (event) => event.preventDefault(), // or the page scrolls under the finger
      onkeydown: (event) => {
        if (!(event.key in keys)) return;
        event.preventDefault();
        set(mass + keys[event.key]);
      },
    },
    rect(centre(v) - band / 2, y(mass) - 16, band, 26, "rbm-reach"),
    rect(centre(v) - span / 4, y(mass) - 3.5, span / 2, 7, "rbm-grip rbm-bar", 3.5));
  };

  const key = (label, v) => {
    const used = units.some(({ pattern }) => pattern === v);
    return h("g", {
      class: "rbm-key", role: "button", tabindex: 0, "aria-label": `Hidden unit for ${label}`, "aria-pressed": used,
      onclick: once(() => act.toggle(v)),
      onkeydown: (event) => {
        if ((event.key !== "Enter" && event.key !== " ") || isForHost(event)) return;
        event.preventDefault();
        if (!event.repeat) act.toggle(v);
      },
    },
    rect(centre(v) - band / 2 + 1.5, bottom + 11, band - 3, tall, "", 5),
    level ? text(centre(v), bottom + 27, label, "rbm-label") : upright(centre(v), bottom + 15, label, "rbm-label", "end"),
    text(centre(v), bottom + tall + 5, used ? "✓" : "+", "rbm-sign rbm-tip"));
  };

  return {
    title: panel.title,
    width,
    height: bottom + tall + 30,
    interactive: true,
    legend: barLegend(panel),
    tip: "drag an outline",
    body: [
      plot.body,
      ["add", "unit"].map((word, i) => text(LEFT - 6, bottom + 28 + 14 * i, word, "rbm-tick rbm-tip", "end")),
      h("g", {}, panel.labels.map(key)),
      h("g", {}, panel.target.map(handle)),
      plot.values(bottom + tall + 26),
    ],
    table: barTable(panel),
  };
}

function benchNetwork({ units, a }, labels, latest, width, height) {
  const n = labels[0].length;
  const tiers = Math.ceil((units.length * (textWidth(labels[0]) + 20)) / (width - 64));
  const visible = Array.from({ length: n }, (_, j) => ({ label: `v${subscript(j + 1)}`, x: (j + 0.5) / n, y: 1 }));
  const hidden = units.map(({ pattern }, i) => ({
    label: labels[pattern],
    x: (i + 0.5) / units.length,
    y: ((i % tiers) * 31 - 10) / (height - 74),
    highlight: pattern === latest,
  }));
  const edges = hidden.flatMap(({ label, highlight }, i) =>
    visible.map((_, j) => ({ start: n + i, end: j, weight: a * (label[j] - 0.5), highlight })));
  const panel = { nodes: [...visible, ...hidden], edges, signed: true };
  const title = `The RBM: ${counted(units.length, "hidden unit")}`;
  return { title, width, ...drawNetwork(panel, width, { height }) };
}

function benchMeter(kl, width) {
  const limits = [1e-4, 100];
  const x = scale(limits, 14, width - 14, { log: true });
  return {
    title: `KL(p₀ ‖ p) = ${format(kl)}${kl < GOAL ? " ✓ matched" : ""}`,
    width,
    height: 44,
    legend: [],
    body: [
      rect(14, 12, width - 28, 9, "rbm-cell", 4.5),
      rect(14, 12, clamp(x(kl), 18, width - 14) - 14, 9, "rbm-model rbm-bar", 4.5),
      line(x(GOAL), 7, x(GOAL), 26, "rbm-target"),
      ticks(limits, true, width < 400 ? 2 : 5).map((tick) =>
        text(x(tick), 39, tick === GOAL ? `goal ${GOAL}` : format(tick), tick === GOAL ? "rbm-label" : "rbm-tick")),
    ],
    table: () => [["measure", "nats"], ["KL(p₀ ‖ p)", kl], ["goal", GOAL]],
  };
}

// As in mass_flow.py, with the patterns off the support at the bottom.
function benchFlow(state, labels, width, pointer) {
  const { target, units } = state;
  const order = labels.map((_, v) => v).sort((u, v) => (target[u] > 0) - (target[v] > 0));
  const stages = stagesOf(state);
  const panel = {
    labels: order.map((v) => labels[v]),
    shares: stages.map((logs) => order.map((v) => Math.exp(logs[v]))),
    goal: order.map((v) => target[v]),
    lifted: units.map(({ pattern }) => order.indexOf(pattern)),
    reached: units.length,
    divergences: stages.map((logs) => divergence(target, logs)),
  };
  return { title: "Where the mass goes", width, ...drawFlow(panel, width, { pointer }) };
}
