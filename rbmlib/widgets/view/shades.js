// Signed numbers as colour, and the scale that reads them back.

const SHADES = 8; // of each sign

// One path for each shade in use. outline(i) is the shape of the cell that holds values[i].
function shadedCells(values, largest, outline) {
  const layers = new Map();
  values.forEach((value, i) => {
    const shade = Math.sign(value) * Math.round((SHADES * Math.abs(value)) / largest);
    if (shade) layers.set(shade, (layers.get(shade) ?? "") + outline(i));
  });
  return [...layers].map(([shade, d]) => h("path", {
    d,
    class: shade > 0 ? "rbm-model" : "rbm-minus",
    "fill-opacity": (shade > 0 ? shade : -0.55 * shade) / SHADES, // two full colours would dazzle
  }));
}

// The scale has a floor, so that noise gets no colour.
const largestOf = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0.5);

const SCALE_HEIGHT = 36;

function colourScale(left, top, largest) {
  const [cell, steps] = [9, Array.from({ length: 2 * SHADES + 1 }, (_, i) => i - SHADES)];
  return h("g", { class: "rbm-scale", transform: `translate(${left + 14} ${top + 8})` },
    rect(0, 0, cell * steps.length, cell, "rbm-cell", 0),
    shadedCells(steps, SHADES, (i) => squarePath(cell * i, 0, cell)),
    [-1, 0, 1].map((end) => text(cell * (SHADES * (end + 1) + 0.5), 22, format(end * largest, 3), "rbm-tick")),
    text(cell * steps.length + 8, 8.5, "weight", "rbm-tick", "start"));
}
