// Shares of a whole, step by step: stacked columns, joined by a ribbon for each label.

const FLOW_HEIGHT = 250;

// Which ribbon the reader is looking at. The pointer wins over the keyboard while it is on one.
function flowPointer(redraw) {
  const on = { pointer: null, focus: null };
  return {
    gradient: `rbm-lift-${String(Math.random()).slice(2)}`, // an id of its own in the page
    label: () => on.pointer ?? on.focus,
    move(part) {
      Object.assign(on, part);
      queueMicrotask(redraw); // a redraw may itself take the focus away, and so end up here
    },
  };
}

// Where each label's share lies in each column, the goal's last, and the paths between them.
function flowShapes({ labels, shares, goal }, width, top) {
  const columns = [...shares, goal];
  const pitch = (width - LEFT) / columns.length;
  const labelled = textWidth(labels[0], 10.5, 600) + 5;
  const wide = labelled < 0.66 * pitch ? clamp(0.36 * pitch, labelled, 42) : 0.42 * pitch;
  const goalWide = Math.max(wide, labelled + 4); // it keeps its labels when the others have no room
  const step = (width - LEFT - goalWide - 1) / shares.length;
  const x = (j) => LEFT + j * step;
  const y = (share) => top + FLOW_HEIGHT * (1 - share);
  const feet = columns.map((column) => column.map((_, v) => sum(column.slice(0, v))));
  // A hairline parts the neighbours. It narrows with the share, so that the thinnest still show.
  const edges = columns.map((column, j) => column.map((share, v) => {
    const gap = j < shares.length ? Math.min(0.6, (FLOW_HEIGHT * share) / 6) : 0;
    return [y(feet[j][v] + share) + gap, y(feet[j][v]) - gap].map((level) => level.toFixed(2));
  }));
  const across = (j) => (j < shares.length ? wide : goalWide);
  const [left, right] = [(j) => x(j).toFixed(1), (j) => (x(j) + across(j)).toFixed(1)];
  const bend = (j) => (x(j) + (wide - step) / 2).toFixed(1);
  // Along the upper edge (0) into column j, and along the lower edge (1) back out of it.
  const into = (j, v, side = 0) => `C${bend(j)} ${edges[j - 1][v][side]} ${bend(j)} ${edges[j][v][side]} ${left(j)} ${edges[j][v][side]}`;
  const back = (j, v) => `C${bend(j)} ${edges[j][v][1]} ${bend(j)} ${edges[j - 1][v][1]} ${right(j - 1)} ${edges[j - 1][v][1]}`;
  return {
    wide, step, x, y, across,
    centre: (j) => x(j) + across(j) / 2,
    hasLabels: (j) => across(j) >= labelled,
    middle: (j, v) => y(feet[j][v] + columns[j][v] / 2),
    block: (j, v) => `M${left(j)} ${edges[j][v][0]}H${right(j)}V${edges[j][v][1]}H${left(j)}z`,
    ribbon: (j, v) => `M${right(j - 1)} ${edges[j - 1][v][0]}${into(j, v)}V${edges[j][v][1]}${back(j, v)}z`,
    guide: (j, v) => `M${right(j - 1)} ${edges[j - 1][v][1]}${into(j, v, 1)}`,
    trace(steps, v) {
      const there = steps.map((j) => `${into(j, v)}H${right(j)}`).join("");
      const home = steps.map((j) => `H${left(j)}${back(j, v)}`).reverse().join("");
      return `M${left(0)} ${edges[0][v][0]}H${right(0)}${there}V${edges[steps.length][v][1]}${home}H${left(0)}z`;
    },
  };
}

const twoDigits = (value) => (value >= 1e-3 && value < 99 ? nudged(value).toPrecision(2) : format(value, 1));

// The rows of numbers under the columns.
function flowMargin({ labels, shares, goal, lifted, reached, divergences }, shapes, top) {
  const rows = [
    ["units", shares.map((_, j) => String(j)), "rbm-label"],
    lifted.length > 0 && ["lifted", ["", ...lifted.map((v) => labels[v])], "rbm-lifted"],
    goal.includes(0) && ["grey", shares.map((column) => twoDigits(sum(column.filter((_, v) => !goal[v])))), "rbm-tick"],
    ["KL", divergences.map(twoDigits), "rbm-tick"],
  ].filter(Boolean);
  const nodes = rows.map(([name, cells, kind], i) => {
    const every = Math.ceil(Math.max(...cells.map((cell) => textWidth(cell, 11, 600) + 3)) / shapes.step);
    return h("g", {},
      text(LEFT - 10, top + 16 * i, name, "rbm-tick", "end"),
      cells.map((cell, j) => (i === 0 || j <= reached) && Math.abs(reached - j) % every === 0 && text(shapes.centre(j), top + 16 * i, cell, kind)));
  });
  return { nodes, height: 16 * rows.length };
}

// One ribbon's outline, its share in each column, and the factor by which each step changes that.
function flowNumbers({ shares, goal, reached }, shapes, steps, v) {
  const { x, wide, step, middle } = shapes;
  const history = shares.slice(0, reached + 1).map((column) => column[v]);
  const digits = step > 70 ? 3 : 2;
  const room = Math.max(...history.map((share) => textWidth(format(share, digits), 10.5) + 9));
  const tag = (j, share) => {
    const half = textWidth(format(share, digits), 10.5) / 2 + 4;
    const centre = Math.min(shapes.centre(j), x(shares.length) + shapes.across(shares.length) - half);
    return [rect(centre - half, middle(j, v) - 8.5, 2 * half, 17, "rbm-node", 8.5), text(centre, middle(j, v) + 4, format(share, digits), "rbm-share")];
  };
  const factor = (j) => {
    const words = `× ${format(history[j] / history[j - 1], 3)}`;
    const fits = history[j - 1] > 0 && textWidth(words, 10.5, 600) + room < step;
    return fits && text(x(j) + (wide - step) / 2, (middle(j - 1, v) + middle(j, v)) / 2 + 4, words, "rbm-halo rbm-factor");
  };
  return [
    h("path", { d: shapes.trace(steps.slice(0, reached), v), class: "rbm-trace" }),
    steps.slice(0, reached).map(factor),
    history.map((share, j) => (reached - j) % Math.ceil(room / step) === 0 && tag(j, share)),
    (room < step || reached < steps.length) && tag(shares.length, goal[v]),
  ];
}

function drawFlow(panel, width, { pointer }) {
  const { labels, shares, goal, lifted, reached } = panel;
  const [top, end] = [26, shares.length];
  const shapes = flowShapes(panel, width, top);
  const { x, y, wide, middle } = shapes;
  const steps = lifted.map((_, i) => i + 1);
  const chosen = labels.indexOf(pointer.label());
  const support = labels.map((_, v) => v).filter((v) => goal[v] > 0);
  const path = (parts, attributes) => h("path", { d: parts.join(""), ...attributes, class: `${attributes.class ?? ""} rbm-glide` });

  // A block has room for its label, or for its share too, or for neither.
  const caption = (j, v, share, kind) => {
    const room = shapes.hasLabels(j) && (j <= reached || j === end) ? FLOW_HEIGHT * share : 0;
    if (room < 12) return h("g"); // it holds its place, so that the others keep theirs
    const both = room >= (j === end ? 24.5 : 36) && shapes.across(j) > 28;
    return h("g", { transform: `translate(${shapes.centre(j).toFixed(1)} ${middle(j, v).toFixed(1)})`, class: "rbm-glide" },
      text(0, both ? -2 : 3.8, labels[v], `rbm-share ${kind}`),
      both && text(0, 9.5, nudged(share).toFixed(2), `rbm-share rbm-plain ${kind}`));
  };

  const walk = (event) => {
    const ribbons = [...event.currentTarget.parentNode.children];
    const at = ribbons.indexOf(event.currentTarget);
    const next = { ArrowUp: at + 1, ArrowRight: at + 1, ArrowDown: at - 1, ArrowLeft: at - 1, Home: 0, End: Infinity }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    pointer.move({ pointer: null });
    ribbons[clamp(next, 0, ribbons.length - 1)].focus({ preventScroll: true });
  };

  const ribbon = (label, v) => {
    const isLifted = (j) => lifted[j - 1] === v;
    const [own, others] = [steps.filter(isLifted), steps.filter((j) => !isLifted(j))];
    const kind = goal[v] > 0 ? "rbm-model" : "rbm-grey";
    // The shades deepen upwards, which helps the eye to follow one ribbon.
    const strength = goal[v] > 0 ? 0.2 + (0.24 * support.indexOf(v)) / Math.max(1, support.length - 1) : 0.38;
    const story = shares.slice(0, reached + 1).map((column) => format(column[v], 3)).join(", then ");
    return h("g", {
      class: `rbm-ribbon${chosen < 0 ? "" : v === chosen ? " rbm-traced" : " rbm-dim"}`,
      role: "img",
      "aria-label": `${label}: ${story}. Target: ${format(goal[v], 3)}.`,
      tabindex: v === (chosen < 0 ? labels.length - 1 : chosen) ? 0 : -1,
      onpointerenter: () => pointer.move({ pointer: label }),
      onfocus: () => pointer.move({ focus: label }),
      onblur: () => pointer.move({ focus: null }),
      onkeydown: walk,
    },
    path(others.map((j) => shapes.ribbon(j, v)), { class: kind, "fill-opacity": strength }),
    path([0, ...others].map((j) => shapes.block(j, v)), { class: `${kind} rbm-block` }),
    path(own.map((j) => shapes.block(j, v)), { class: "rbm-minus rbm-block" }),
    path(goal[v] > 0 ? [shapes.block(end, v)] : [], { class: "rbm-target rbm-goal" }),
    h("g", {}, own.map((j) => path([shapes.ribbon(j, v)], { fill: `url(#${pointer.gradient})` }))),
    shares.map((column, j) => caption(j, v, column[v], goal[v] > 0 || isLifted(j) ? "rbm-on-fill" : "")),
    caption(end, v, goal[v], ""));
  };

  const foot = top + FLOW_HEIGHT;
  const margin = flowMargin(panel, shapes, foot + 17);
  const tip = chosen < 0 ? "Point at a ribbon for its numbers." : `${labels[chosen]} has ${format(shares[reached][chosen], 3)}; the target is ${format(goal[chosen], 3)}.`;
  return {
    height: foot + margin.height + 8,
    interactive: true,
    legend: [
      squareKey("lifted", "rbm-minus"),
      squareKey("support", "rbm-model"),
      goal.includes(0) && squareKey("off support", "rbm-grey"),
      squareKey("target", "rbm-target"),
    ].filter(Boolean),
    body: [
      h("defs", {}, h("linearGradient", { id: pointer.gradient },
        [[0, 0.16], [1, 0.62]].map(([offset, opacity]) => h("stop", { offset, class: "rbm-lift", "stop-opacity": opacity })))),
      text(LEFT, top - 9, tip, `${chosen < 0 ? "rbm-tick" : "rbm-label"} rbm-tip`, "start"),
      h("g", {}, [0, 0.25, 0.5, 0.75, 1].map((tick) => [
        line(LEFT - 7, y(tick), LEFT - 3, y(tick), "rbm-axis"),
        tick % 0.5 === 0 && text(LEFT - 10, y(tick) + 4, format(tick), "rbm-tick", "end"),
      ])),
      path(reached === end - 1 ? support.map((v) => shapes.guide(end, v)) : [], { class: "rbm-guide" }),
      h("g", { onpointerleave: () => pointer.move({ pointer: null }) },
        rect(LEFT, top, x(end - 1) + wide - LEFT, FLOW_HEIGHT, "rbm-reach"),
        h("g", {}, labels.map(ribbon))),
      path([`M${x(reached) + wide} ${top - 1}H${x(end - 1) + wide + (reached < end - 1)}V${foot + 1}H${x(reached) + wide}z`], { class: "rbm-veil" }),
      h("g", {}, margin.nodes),
      text(Math.min(shapes.centre(end), width - 16), foot + 17, "target", shapes.step > 30 ? "rbm-label" : "rbm-tick"),
      h("g", { class: "rbm-pointing" }, chosen >= 0 && flowNumbers(panel, shapes, steps, chosen)),
    ],
    table: () => [
      ["pattern", ...shares.map((_, j) => counted(j, "unit")), "target"],
      ...labels.map((label, v) => [label, ...shares.map((column) => column[v]), goal[v]]),
    ],
  };
}
