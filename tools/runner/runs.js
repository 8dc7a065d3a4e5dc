// What an output rests on, and whether that still stands. It needs neither Python nor the page.
//
// A run is { cell, own, effect, time, sets, facts }. `sets` has the names that it set, each with a digest
// of its value or null. A fact is one of these, and a run takes over the facts of the runs whose names it read:
//   { cell, effect }                       that cell had this code
//   { cell, name, from, time, digest }     it read this name, as the cell `from` had left it
//   { cell, file, hash, isImported }       it opened this file, or a module that it may import was made from it

import { hash } from "./store.js";

export const OLDER = "older"; // in place of a hash: Python had the module from before its file changed
const STRING_OR_COMMENT = /("""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#[^\n]*/gs;
const SETS_NOTHING = /^(import |from \S+ import |assert |print\()[^;]*$/;
const ASSIGNED = /^(?:def +|class +|(?=\w+ *=[^=]))(\w+)/gm;

const codeLines = (source) => source.replace(STRING_OR_COMMENT, (_, text) => (text ? JSON.stringify(text) : ""))
  .split("\n").map((line) => line.trimEnd()).filter(Boolean);

// `own` leaves out comments and blank lines. `effect`, for other cells, also leaves out imports, prints and asserts.
export function codeOf(source) {
  const lines = codeLines(source);
  return { own: hash(lines.join("\n")), effect: hash(lines.filter((line) => !SETS_NOTHING.test(line)).join("\n")) };
}

// `inputs` has a name, the run that set it, and whether that was by an "import", a "def" or as a "value".
export function makeRun(cell, source, { inputs = [], files = [], sets = {}, time = 0, isAsked = false } = {}) {
  // What this run has itself just replaced cannot outdate it, or no loop over two cells could be up to date.
  const taken = (from) => from.facts.filter((fact) => fact.cell !== cell && !Object.hasOwn(sets, fact.name))
    .map((fact) => (fact.digest && from.isAsked ? { ...fact, digest: null } : fact));
  const facts = inputs.flatMap(([name, from, kind]) => [
    ...taken(from).filter((fact) => kind === "value" || fact.isImported),
    ...(from.cell === cell ? [] : [{ cell, name, from: from.cell, time, digest: Object.hasOwn(sets, name) ? null : from.sets[name] ?? null }]),
    ...(from.cell === cell || kind === "import" ? [] : [{ cell: from.cell, effect: from.effect }]),
  ]).concat(files.map(([file, hash, isImported]) => ({ cell, file, hash, isImported })));
  const distinct = new Map(facts.map((fact) => [JSON.stringify({ ...fact, time: 0 }), fact]));
  return { cell, ...codeOf(source), time, sets, isAsked, facts: [...distinct.values()] };
}

// The runs behind the book's own outputs, by cell. `inputs` is from inputs_from_the_top in supply.py.
export function booksRuns(cells, inputs) {
  const runs = new Map();
  for (const { id, original } of cells) {
    runs.set(id, makeRun(id, original, { inputs: inputs[id].map(([name, from, kind]) => [name, runs.get(from), kind]) }));
  }
  return runs;
}

// What a cell last left in its names. Code of hers that has not been run is newer than any output.
function leftBy({ source, original, last }, own) {
  if (last?.own === own) return last;
  const names = source === original ? [] : [...Object.keys(last?.sets ?? {}), ...[...source.matchAll(ASSIGNED)].map((match) => match[1])];
  return { time: Infinity, sets: Object.fromEntries(names.map((name) => [name, null])) };
}

// `cells` are the page's, in order, each { id, source, original, last }, where `last` is its latest run.
// Returns a function that lists why a run is out of date: { cell, why, file }, with `cell` to blame.
export function judge(cells, hashOfFile) {
  const now = cells.map((cell) => ({ id: cell.id, ...codeOf(cell.source) })).map((one, i) => ({ ...one, left: leftBy(cells[i], one.own) }));
  const place = new Map(now.map(({ id }, i) => [id, i]));
  function faultsOf(fact) {
    const { cell, name, from, file } = fact;
    if (file) return hashOfFile(file) === fact.hash ? [] : [{ cell, why: fact.hash === OLDER ? "module" : "file", file }];
    if (!place.has(cell)) return [{ cell, why: "removed" }];
    if (!name) return now[place.get(cell)].effect === fact.effect ? [] : [{ cell, why: "code" }];
    if (!place.has(from)) return [];
    const digest = now[place.get(from)].left.sets[name];
    const between = now.slice(place.get(from) + 1, place.get(cell)).filter(({ left }) => Object.hasOwn(left.sets, name) && left.time > fact.time);
    return [...between.map(({ id }) => id), ...(fact.digest && digest && digest !== fact.digest ? [from] : [])].map((id) => ({ cell: id, why: "name", name }));
  }
  return (run) => {
    const own = now[place.get(run.cell)];
    const why = !own ? "removed" : own.own === run.own ? null : own.effect === run.effect ? "printing" : "edited";
    return [...(why ? [{ cell: run.cell, why }] : []), ...run.facts.flatMap(faultsOf)];
  };
}
