// Each panel type turns (panel, width) into { height, legend, body, table }.

const ROLES = ["target", "model", "before", "marks"];

const rolesOf = (panel) => ROLES.filter((role) => panel[role]);
const nameOf = (panel, role) => panel.names?.[role] ?? role;

function barLegend(panel) {
  const roles = rolesOf(panel);
  if (roles.length === 1) return [];
  const swatch = (role) => (role === "marks" ? diamond(8, -4) : rect(2, -10, 12, 12, `rbm-${role}`));
  return roles.map((role) => ({ name: nameOf(panel, role), swatch: swatch(role) }));
}

// The bars without their labels, and the geometry that the workbench hangs its handles on.
function barPlot(panel, width, height) {
  const [top, bottom] = [18, 18 + height];
  const band = (width - LEFT) / panel.labels.length;
  const centre = (i) => LEFT + band * (i + 0.5);
  const axis = scale(panel.limits, bottom, top, panel);
  const y = (value) => clamp(axis(value), top, bottom);
  const [isAbove, isBelow] = [(value) => axis(value) < top - 0.5, (value) => axis(value) > bottom + 0.5];
  const hasLeft = (value) => isAbove(value) || isBelow(value);
  const span = Math.min(0.8 * band, 56);
  const bar = (role, i, from, to) => {
    const [end, base] = [y(panel[role][i]), y(panel.base ?? 0)];
    return rect(centre(i) + from * span, Math.min(end, base), (to - from) * span, Math.abs(end - base), `rbm-${role} rbm-bar`);
  };
  const columns = panel.labels.map((_, i) => {
    const middle = centre(i) + (panel.before ? 0.14 * span : 0);
    const column = ["model", "marks", "target", "before"].filter((role) => panel[role]).map((role) => panel[role][i]);
    const gone = [column.find(isAbove), column.find(isBelow)].filter((value) => value !== undefined);
    return h("g", {},
      panel.before && bar("before", i, -0.4, -0.16),
      bar("model", i, panel.before ? -0.12 : -0.36, panel.before ? 0.4 : 0.36),
      panel.target && bar("target", i, -0.5, 0.5),
      panel.marks && !hasLeft(panel.marks[i]) && diamond(middle, y(panel.marks[i])),
      gone.map((value) => beyond(middle, y(value), isAbove(value), value)),
    );
  });
  // The model's values get a row of their own: on the bars they would collide with the outlines.
  const tiny = panel.log && panel.limits[0] < 0.005;
  const values = (level) => band >= (tiny ? 48 : 30) && h("g", {},
    rect(LEFT - 15, level - 8, 8, 8, "rbm-model"),
    panel.model.map((value, i) => text(centre(i), level, tiny ? format(value, 1) : brief(value), "rbm-value")));
  const body = [verticalAxis(panel, axis, width), line(LEFT, y(0), width, y(0), "rbm-axis"), h("g", {}, columns)];
  return { body, values, band, span, centre, y, top, bottom };
}

const barTable = (panel) => () => [
  ["bar", ...rolesOf(panel).map((role) => nameOf(panel, role))],
  ...panel.labels.map((label, i) => [label, ...rolesOf(panel).map((role) => panel[role][i])]),
];

const upright = (x, y, label, kind, anchor) =>
  h("g", { transform: `translate(${x + 4} ${y}) rotate(-90)` }, text(0, 0, label, kind, anchor));

function drawBars(panel, width) {
  const { body, values, band, centre, bottom } = barPlot(panel, width, PLOT_HEIGHT);
  const longest = Math.max(...panel.labels.map((label) => textWidth(label, 12, 700)));
  const level = longest < band - 2;
  const every = level ? 1 : Math.ceil(12 / band);
  const labels = panel.labels.map((label, i) => {
    const kind = panel.highlight.includes(label) ? "rbm-label rbm-chosen" : "rbm-label";
    if (level) return text(centre(i), bottom + 17, label, kind);
    return i % every === 0 && upright(centre(i), bottom + 6, label, kind, "end");
  });
  const under = bottom + (level ? 33 : longest + 22);
  return {
    height: under + 5,
    legend: barLegend(panel),
    body: [body, h("g", {}, labels), values(under)],
    table: barTable(panel),
  };
}
