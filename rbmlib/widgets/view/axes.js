// Numbers as text, scales and the vertical axis.

const LEFT = 42; // room for tick labels, the same in every panel so that columns line up
const PLOT_HEIGHT = 170;

const clamp = (x, low, high) => Math.min(high, Math.max(low, x));
const sum = (values) => values.reduce((total, x) => total + x, 0);
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const superscript = (n) => String(n).replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻");
const subscript = (n) => String(n).replace(/./g, (c) => "₀₁₂₃₄₅₆₇₈₉"[c]);

// So that a half rounds away from zero, even one that arithmetic has left a hair short.
const nudged = (value) => value * (1 + 1e-12);

function format(value, digits = 4) {
  if (typeof value === "string" && !value.endsWith("Infinity")) return value;
  const x = Number(value);
  const size = Math.abs(x);
  const sign = x < 0 ? "−" : "";
  if (size === Infinity) return `${sign}∞`;
  if (size === 0 || (size >= 1e-3 && size < 1e6)) {
    return sign + (Number.isInteger(size) ? size : Number(nudged(size).toPrecision(digits)));
  }
  const [mantissa, power] = nudged(size).toExponential(digits - 1).split("e").map(Number);
  return `${sign}${mantissa === 1 ? "" : `${mantissa}×`}10${superscript(power)}`;
}

// Short enough to fit under a bar.
function brief(value) {
  const size = Math.abs(value);
  if (size >= 1000) return format(value, 2);
  const digits = nudged(size).toFixed(size < 9.995 ? 2 : size < 99.95 ? 1 : 0);
  return (value < 0 && Number(digits) ? "−" : "") + digits;
}

// A control's value for a caption: "λ₁ = 4", but "target: D = 3".
const setting = (label, shown) => (/^[−\d.,∞]+$/.test(shown) ? `${label} = ${shown}` : `${label}: ${shown}`);

// A value far outside the limits lands far outside the plot, but still at a finite place.
function scale([low, high], from, to, { log, root } = {}) {
  const f = log ? (x) => Math.log(Math.max(x, 0)) : root ? (x) => Math.sign(x) * Math.sqrt(Math.abs(x)) : Number;
  return (x) => from + (to - from) * clamp((f(x) - f(low)) / (f(high) - f(low)), -50, 50);
}

function ticks([low, high], log = false, most = 5) {
  if (log && high / low >= 100) {
    const powers = ticks([Math.log10(low), Math.log10(high)], false, most + 1);
    return powers.filter(Number.isInteger).map((power) => Number(`1e${power}`));
  }
  if (log) {
    const decades = [0, 1, 2].map((i) => 10 ** (Math.floor(Math.log10(low)) + i));
    return decades.flatMap((d) => [d, 2 * d, 5 * d]).filter((x) => x >= low && x <= high);
  }
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = unit * [1, 2, 5, 10].find((m) => (high - low) / (m * unit) <= most + 1e-9);
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

// Round numbers, from the ends inwards, that a square-root axis has room for.
function rootTicks([low, high], y) {
  const power = Math.floor(Math.log10(Math.max(-low, high)));
  const sizes = [0, 1, 2].flatMap((i) => [5, 2, 1].map((digit) => Number(`${digit}e${power - i}`)));
  const chosen = [0];
  for (const tick of sizes.flatMap((size) => [size, -size])) {
    if (tick >= low && tick <= high && chosen.every((other) => Math.abs(y(other) - y(tick)) > 15)) chosen.push(tick);
  }
  return chosen;
}

function verticalAxis({ limits, log, root }, y, width) {
  return h("g", {}, (root ? rootTicks(limits, y) : ticks(limits, log, 6)).map((tick) => [
    line(LEFT, y(tick), width, y(tick), tick === 0 ? "rbm-axis" : "rbm-gridline"),
    text(LEFT - 6, y(tick) + 4, format(tick), "rbm-tick", "end"),
  ]));
}

// A value that has left the axis: a triangle that points to it from the edge, and its number.
// The number stands beside the triangle if there is a `side`, and otherwise inside the plot.
function beyond(x, edge, up, value, side = 0) {
  const [base, rise] = up ? [edge + 1, -7] : [edge - 7, 7];
  const [tx, ty] = side ? [x + 8 * side, up ? edge - 2 : edge - 3] : [x, up ? edge + 13 : edge - 11];
  return h("g", { class: "rbm-beyond" },
    h("path", { d: `M${x - 5} ${base}h10l-5 ${rise}z`, class: "rbm-mark" }),
    text(tx, ty, format(value, 3), "rbm-halo", ["end", "middle", "start"][side + 1]));
}

const diamond = (x, y) => h("path", { d: `M${x} ${y - 5}l5 5l-5 5l-5 -5z`, class: "rbm-mark" });
const squarePath = (x, y, side) => `M${x} ${y}h${side}v${side}h${-side}z`;
const squareKey = (name, kind, opacity = 1) => ({ name, swatch: h("g", { opacity }, rect(2, -10, 12, 12, kind)) });
