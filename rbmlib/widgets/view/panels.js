// Lay panels out in rows, each under its title and legend.

const DRAW = {
  Bars: drawBars, Curves: drawCurves, Flow: drawFlow, Grid: drawGrid, Images: drawImages, Network: drawNetwork,
  Signs: drawSigns, Solid: drawSolid, Tallies: drawTallies, Weights: drawWeights,
};
const GAP = 24;
const TWO_COLUMNS = 600;

// A `tip` says what the reader can do, and is left out of saved pictures.
function heading({ title, legend, tip }, width) {
  const lines = wrap(title, width, 13, 600);
  const places = flow([...legend.map(({ name }) => 22 + textWidth(name)), ...(tip ? [textWidth(tip, 11)] : [])], width, 14);
  const top = 17 * lines.length;
  return {
    height: top + (places.length ? 18 * (places.at(-1).row + 1) : 0),
    nodes: [
      lines.map((words, i) => text(0, 13 + 17 * i, words, "rbm-heading", "start")),
      legend.map(({ name, swatch }, i) =>
        h("g", { transform: `translate(${places[i].x} ${top + 14 + 18 * places[i].row})` },
          swatch, text(22, 0, name, "rbm-legend", "start"))),
      tip && text(places.at(-1).x, top + 14 + 18 * places.at(-1).row, tip, "rbm-tick rbm-tip", "start"),
    ],
  };
}

// Drawings side by side. Their headings get equal room, so that their axes line up.
function panelRow(drawings) {
  const headings = drawings.map((drawing) => heading(drawing, drawing.width));
  const top = Math.max(...headings.map(({ height }) => height));
  return h("div", { class: "rbm-row" }, drawings.map(({ width, height, title, body, interactive }, i) =>
    h("svg", {
      class: "rbm-panel",
      width,
      height: top + height,
      viewBox: `0 0 ${width} ${top + height}`,
      role: interactive ? "group" : "img",
      "aria-label": title,
    }, h("g", {}, headings[i].nodes), h("g", { transform: `translate(0 ${top})` }, body))));
}

// In twos where there is room, but a flow has a row to itself.
function drawPanels(panels, room, pointer) {
  const rows = [];
  for (const panel of panels) {
    const last = rows.at(-1);
    if (room >= TWO_COLUMNS && last?.length === 1 && ![panel.kind, last[0].kind].includes("Flow")) last.push(panel);
    else rows.push([panel]);
  }
  return rows.map((row) => {
    const width = Math.floor((room - GAP * (row.length - 1)) / row.length);
    return row.map((panel) => ({ title: panel.title, width, ...DRAW[panel.kind](panel, width, { pointer }) }));
  });
}

const readouts = (pairs) =>
  h("div", { class: "rbm-readouts", role: "status" }, pairs.map(([name, value]) =>
    h("div", {}, h("span", {}, name), h("b", {}, format(value)))));

function numberTable({ title, table }) {
  const [header, ...rows] = table();
  return h("div", { class: "rbm-table", tabindex: 0, role: "group", "aria-label": title },
    h("table", {},
      h("caption", {}, title),
      h("thead", {}, h("tr", {}, header.map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, rows.map(([name, ...cells]) =>
        h("tr", {}, h("th", { scope: "row" }, format(name)), cells.map((cell) => h("td", {}, format(cell))))))));
}
