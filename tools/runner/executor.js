// One request to Python: what it is told of the page, and what the page does with each event.

import { LiveFigure } from "./live-figure.js";
import { OLDER, makeRun } from "./runs.js";
import { Written } from "./written.js";

export class Executor {
  #chapter;
  #onmove;
  #figures = new Map(); // by number
  #time = 0;

  constructor(chapter, onmove) {
    [this.#chapter, this.#onmove] = [chapter, onmove];
  }

  move(python, figure) {
    return python.ask("move", { number: figure.number, state: figure.takeState() }, (event) => this.#redraw(event));
  }

  // Returns the cell that ended in an error, if one did, and the events that tell of other cells.
  async run(python, cell, unasked, status, progress) {
    const chapter = this.#chapter;
    const { folder } = chapter.work;
    if (!await python.takeFiles(folder)) return { failed: cell, events: [] };
    if (!chapter.cells.includes(cell)) return { events: [] }; // removed while it waited
    const asked = new Map(chapter.cells.map((one) => [one.id, { one, source: one.source }]));
    const [started, events, written] = [Date.now(), [], new Written()];
    let [running, figures, error, bar] = [null, [], "", ""];
    const changed = new Map(); // by the running cell: each file's name, and whether it is still there
    const listen = (event) => {
      const owner = running;
      if ("begin" in event) {
        [running, figures, error, bar] = [asked.get(event.begin).one, [], "", ""];
        running.markUnfinished(asked.get(event.begin).source);
        running.begin(asked.get(event.begin).source, running !== cell);
        status(running === cell ? "Running…" : "Running a cell above that this one needs…");
      } else if ("text" in event) owner.result.print(event.text);
      else if ("line" in event) owner.result.rewriteLine(event.line);
      else if ("progress" in event) bar = event.progress;
      else if ("figure" in event) {
        figures.push(new LiveFigure(python, event.figure, event.traits, (figure) => this.#onmove(owner, figure)));
        this.#figures.set(event.figure, figures.at(-1));
      } else if ("changed" in event) {
        written.note(event);
        changed.set(event.changed, event.isThere);
      } else if ("end" in event) error = event.error;
      else if ("ran" in event) {
        written.handOn(python, folder);
        const { source } = asked.get(event.ran);
        const files = event.files.filter((name) => !changed.has(name));
        const run = this.#record(python, { ...event, files }, source, event.ran === cell.id && !unasked);
        for (const [name, isThere] of changed) if (isThere) owner?.result.offer(name, written.bytes(name));
        changed.clear();
        running = null;
        if (event.whole) owner.ranIn = python;
        owner?.markUnfinished(null);
        owner?.end(run, source, error, figures);
        if (owner) chapter.review();
      } else if ("redrawn" in event) this.#redraw(event);
      else events.push(event);
    };
    const isOutdated = ([, run]) => chapter.faults(run).some(({ why }) => why !== "printing");
    const others = chapter.cells.filter((one) => unasked || one !== cell);
    const given = {
      cells: chapter.describe(python),
      id: cell.id,
      unasked,
      outdated: [...python.runs].filter(isOutdated).map(([number]) => number),
      machines: window.rbmBench.kept(),
      settings: Object.fromEntries(others.map((one) => [one.id, one.result.settings()])),
    };
    const clock = setInterval(() => {
      progress(bar || `${Math.round((Date.now() - started) / 1000)} s`);
      if (!folder.isStoring) written.handOn(python, folder);
    }, 1000);
    const askFirst = (event) => written.isDue && event.preventDefault();
    addEventListener("beforeunload", askFirst);
    try {
      const failed = await python.ask("run", given, listen);
      await python.unlessStopped(folder.whenStored()); // so that she may leave as soon as it says "Done."
      return { failed: asked.get(failed)?.one, events };
    } catch (cause) {
      written.handOn(python, folder);
      if (running !== cell) running?.status?.("Stopped.");
      throw cause;
    } finally {
      removeEventListener("beforeunload", askFirst);
      clearInterval(clock);
      progress("");
    }
  }

  #record(python, { ran, number, whole, inputs, sets, files, modules }, source, isAsked) {
    this.#time = Math.max(Date.now(), this.#time + 1);
    const hashOf = (name) => (modules[name] === false ? OLDER : python.files.get(name) ?? null);
    const run = makeRun(ran, source, {
      inputs: inputs.map(([name, from, kind]) => [name, python.runs.get(from), kind]),
      files: [...files, ...Object.keys(modules)].map((name) => [name, hashOf(name), Object.hasOwn(modules, name)]),
      time: this.#time,
      sets,
      isAsked,
    });
    python.runs.set(number, Object.assign(run, { whole }));
    if (whole) this.#chapter.noteRun(run);
    return run;
  }

  #redraw({ redrawn, traits }) {
    this.#figures.get(redrawn)?.receive(traits);
  }
}
