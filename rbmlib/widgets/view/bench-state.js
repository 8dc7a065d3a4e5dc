// The workbench's state, { target, units: [{ pattern, lam }], a, own }, and its arithmetic. `own` is
// the reader's target, kept while a preset is shown. This is the only RBM mathematics outside
// Python, and a browser test holds it to rbmlib.

const LAM = { min: -4, max: 10, step: 0.05 };
const SHARPNESS = { min: 0, max: 40, step: 0.5 };
const SIZES = [2, 4, 8, 16]; // of a table

const softplus = (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
const ones = (bits) => (bits ? (bits & 1) + ones(bits >> 1) : 0);
const distance = (u, v) => ones(u ^ v);

function logProbabilities({ target, units, a }) {
  const logs = target.map((_, v) => sum(units.map(({ pattern, lam }) => softplus(lam - (a * distance(pattern, v)) / 2))));
  const peak = Math.max(...logs);
  const logZ = peak + Math.log(sum(logs.map((x) => Math.exp(x - peak))));
  return logs.map((x) => x - logZ);
}

// The log-probabilities with no unit, and after each.
const stagesOf = (state) => [0, ...state.units].map((_, m) => logProbabilities({ ...state, units: state.units.slice(0, m) }));

function divergence(target, logs) {
  const total = sum(target.map((p, v) => (p > 0 ? p * (Math.log(p) - logs[v]) : 0)));
  return total < 1e-12 ? 0 : total; // anything smaller is rounding
}

// Give one pattern this mass, and let the others share the rest in their present proportions.
function withMass(target, pattern, mass) {
  const others = sum(target.filter((_, v) => v !== pattern));
  return target.map((p, v) => (v === pattern ? mass : (1 - mass) * (others ? p / others : 1 / (target.length - 1))));
}

// A state has its own number of bits, so a link to any machine opens in any workbench.
const labelsOf = (table) => table.map((_, v) => v.toString(2).padStart(Math.log2(table.length), "0"));

function benchPresets(start, size) {
  const preset = (weigh) => {
    const weights = Array.from({ length: size }, (_, v) => Number(weigh(v)));
    return weights.map((weight) => weight / sum(weights));
  };
  return [
    ...(start.length === size ? [["starting target", start]] : []),
    ["even parity", preset((v) => ones(v) % 2 === 0)],
    ["two corners", preset((v) => v === 0 || v === size - 1)],
    ["ramp", preset((v) => v + 1)],
  ];
}

function benchToLink({ target, units, a, own }) {
  const labels = labelsOf(target);
  const written = units.map(({ pattern, lam }) => `${labels[pattern]}*${lam}`);
  return [...(own ? [["own", own.join("_")]] : []), ["target", target.join("_")], ["units", written.join("_")], ["a", a]];
}

function benchFromLink(asked) {
  const number = (written) => (written?.trim() ? Number(written) : NaN);
  const [target, own] = ["target", "own"].map((name) => asked.get(name)?.split("_").map(number));
  if (!isTable(target)) return null;
  const units = (asked.get("units") ?? "?").split("_").filter(Boolean).map((unit) => {
    const [label, lam] = unit.split("*");
    return { pattern: labelsOf(target).indexOf(label), lam: number(lam) };
  });
  const state = { target, units, a: number(asked.get("a")), ...(own && { own }) };
  return isBenchState(state) ? state : null;
}

const isWithin = (x, { min, max }) => Number.isFinite(x) && x >= min && x <= max;
const isTable = (table) =>
  Array.isArray(table) && SIZES.includes(table.length) && table.every((p) => Number.isFinite(p) && p >= 0) && Math.abs(sum(table) - 1) < 1e-9;

function isBenchState(state) {
  const { target, units, a, own } = state ?? {};
  return isTable(target) && (!own || (isTable(own) && own.length === target.length)) && isWithin(a, SHARPNESS) &&
    Array.isArray(units) && units.every((unit) => Number.isInteger(unit?.pattern) && unit.pattern in target && isWithin(unit.lam, LAM)) &&
    new Set(units.map(({ pattern }) => pattern)).size === units.length;
}

// The book's target was computed on another machine, and may differ from Python's in a last digit.
const tableKey = (table) => String(table.map((p) => Number(p.toPrecision(10))));
const stateKey = ({ target, units, a, own }) => JSON.stringify([tableKey(target), units.map(({ pattern, lam }) => [pattern, lam]), a, own && tableKey(own)]);
const isSameState = (one, other) => stateKey(one) === stateKey(other);
