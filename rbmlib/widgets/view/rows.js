// Two panels with a named row for each column of a table. Side by side, their rows line up.

const [ROW, ROW_LINE, FIRST_ROW] = [18, 14, 26];

// A word that is too long loses its middle, since names often differ only at their ends.
function shortened(name, room) {
  const letters = [...name];
  const cut = (kept) => `${letters.slice(0, kept).join("")}…${letters.slice(letters.length - kept).join("")}`;
  if (textWidth(name) <= room) return name;
  let kept = Math.min(letters.length >> 1, 40);
  while (kept > 1 && textWidth(cut(kept)) > room) kept -= 1;
  return cut(kept);
}

function rowNames(rows, width) {
  const names = rows.map((name) => wrap(name, 0.6 * width).map((part) => shortened(part, 0.6 * width)));
  const left = 8 + Math.max(0, ...names.flat().map((part) => textWidth(part)));
  const down = ROW + (ROW_LINE + 2) * (Math.max(...names.map((parts) => parts.length)) - 1);
  const middle = (i) => FIRST_ROW + down * (i + 0.5);
  const label = (parts, i) => parts.map((part, k) =>
    text(left - 7, middle(i) + 4 + ROW_LINE * (k - (parts.length - 1) / 2), part, "rbm-label", "end"));
  return { left, down, middle, foot: FIRST_ROW + down * rows.length, nodes: h("g", {}, names.map(label)) };
}

function drawWeights({ rows, columns, weights }, width) {
  const { left, down, foot, nodes } = rowNames(rows, width);
  const across = Math.min(56, (width - left) / columns.length);
  const [values, gap] = [weights.flat(), across > 8 ? 1 : 0];
  const corner = (i) => [left + (i % columns.length) * across, FIRST_ROW + Math.floor(i / columns.length) * down];
  const cell = (i) => `M${corner(i).join(" ")}h${across - gap}v${down - 1}h${gap - across}z`;
  const every = Math.ceil((textWidth(columns.at(-1), 11) + 3) / across);
  const largest = largestOf(values);
  const entry = (value, i) => text(corner(i)[0] + across / 2, corner(i)[1] + down / 2 + 3.5, brief(value),
    value > 0.75 * largest ? "rbm-entry rbm-on-fill" : "rbm-entry");
  const heading = (name, j) => j % every === 0 && text(left + (j + 0.5) * across, FIRST_ROW - 7, name, "rbm-tick");
  return {
    height: foot + SCALE_HEIGHT,
    legend: [],
    body: [
      nodes,
      h("g", {}, columns.map(heading)),
      h("path", { d: values.map((_, i) => cell(i)).join(""), class: "rbm-cell" }),
      h("g", {}, shadedCells(values, largest, cell)),
      h("g", {}, across >= 40 && values.map(entry)),
      colourScale(Math.min(left, width - 220), foot, largest),
    ],
    table: () => [["column", ...columns], ...rows.map((name, i) => [name, ...weights[i]])],
  };
}

function drawTallies(panel, width) {
  const { left, middle, foot, nodes } = rowNames(panel.rows, width);
  const x = scale([0, panel.maximum], left, width - 14);
  const bar = (role, i, thick) =>
    rect(left, middle(i) - (thick + 1) / 2, x(panel[role][i]) - left, thick, `rbm-${role} rbm-bar`);
  return {
    height: foot + 4,
    legend: barLegend(panel),
    body: [
      nodes,
      h("g", {}, ticks([0, panel.maximum], false, Math.max(2, Math.floor((width - left) / 48))).map((tick) => [
        line(x(tick), FIRST_ROW - 3, x(tick), foot, tick ? "rbm-gridline" : "rbm-axis"),
        text(x(tick), FIRST_ROW - 7, format(tick), "rbm-tick"),
      ])),
      h("g", {}, panel.rows.map((_, i) => [bar("model", i, 7), bar("target", i, 13)])),
    ],
    table: barTable({ ...panel, labels: panel.rows }),
  };
}
