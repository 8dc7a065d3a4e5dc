// What the checks have said, kept for each version of a cell's code that the reader still has.
//
// A record is { source, text, run }, under the cell's id and the hash of that code. Release 1.2 kept
// { source, text }, under the id alone.

import { codeOf, makeRun } from "./runs.js";

const VERDICT = /^Exercise (\S+): (passed)?/gm;

export class Verdicts {
  #store;

  constructor(store) {
    this.#store = store;
  }

  // Newest first.
  all() {
    return this.#store.all().filter(([, { source, text }]) => typeof source === "string" && typeof text === "string")
      .map(([name, record]) => ({ ...record, name, run: record.run ?? makeRun(name, record.source) }))
      .sort((a, b) => b.run.time - a.run.time);
  }

  // Those of the cell's other versions go, but for the `wanted` sources.
  keep(source, text, run, wanted) {
    if (!text.match(VERDICT)) return;
    const codes = wanted.map((one) => codeOf(one).own).filter((own) => own !== run.own);
    for (const old of this.all()) if (old.run.cell === run.cell && !codes.includes(old.run.own)) this.#store.set(old.name, null);
    this.#store.set(`${run.cell} ${run.own}`, { source, text, run });
  }
}

// By exercise: true if it passes, false if it fails, and "changed" if it passed with code that has changed.
export function standings(records, faults) {
  const said = records.flatMap(({ text, run }) => [...text.matchAll(VERDICT)].map(([, exercise, passed]) => ({ exercise, passed, holds: !faults(run).length })));
  return new Map(said.map(({ exercise }) => {
    const own = said.filter((one) => one.exercise === exercise);
    const holding = own.filter(({ holds }) => holds);
    return [exercise, holding.length ? holding.some(({ passed }) => passed) : own.some(({ passed }) => passed) && "changed"];
  }));
}
