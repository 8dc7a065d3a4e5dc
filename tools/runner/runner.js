// Runs cells, and keeps the figures in step with them.

import { LiveFigure } from "./live-figure.js";
import { whenTold } from "./passed.js";
import { Queue } from "./queue.js";

const [MOVE, RUN, FOLLOW] = [0, 1, 2];
const STOPPED = "Python was stopped, so this figure may not show your latest code.";
const BOOKS = "the book's"; // the lineage of a figure with nothing of the reader's behind it
const PATIENCE = 300; // milliseconds of work before the figures say that Python is busy

export class Runner {
  #chapter;
  #files = new Map(); // what Python's folder holds, for it to have again after a stop
  #queue = new Queue(this.#files, () => this.#watch());
  #figures = new Map(); // by number
  #patience = null;

  constructor(chapter) {
    this.#chapter = chapter;
  }

  stop = () => this.#queue.stop();

  run(cell) {
    const status = (text) => cell.status(text);
    const finish = async (text) => {
      await whenTold();
      status(text);
      cell.showBusy(false);
    };
    const work = async (python) => {
      const failed = await this.#execute(python, cell, true, status, (text) => cell.progress(text));
      finish(!failed ? "Done." : failed === cell ? "It ended in an error." : "A cell above ended in an error. Mend it, or reset it.");
      if (!failed) this.#follow();
      else if (failed !== cell) failed.root.scrollIntoView({ block: "center" });
    };
    cell.showBusy(true);
    status("Waiting for Python to finish other work…");
    this.#queue.add({ key: `run ${cell.id}`, rank: RUN, work, status, failed: ({ message }) => finish(message) });
  }

  afterReset() {
    const { cells } = this.#chapter;
    const first = cells.findIndex(({ source, original }) => source !== original);
    for (const cell of cells.slice(0, first < 0 ? undefined : first).filter(({ follows }) => follows)) {
      cell.lineage = BOOKS;
      if (cell.returnToBooks() && this.#queue.current?.key === `remake ${cell.id}`) this.stop(); // it may take minutes
    }
    if (this.#queue.python || cells.some(({ result }) => result.figures.length)) this.#follow();
  }

  addFile(name, bytes) {
    this.#files.set(name, bytes);
    for (const cell of this.#chapter.cells) cell.lineage = null;
    if (this.#queue.python) this.#queue.add({ key: `file ${name}`, rank: MOVE, work: (python) => python.put(name, this.#files.get(name)) });
  }

  #follow() {
    const work = async (python) => {
      const readers = await python.ask("readers", { cells: this.#chapter.describe() });
      for (const cell of this.#chapter.cells.filter(({ follows }) => follows)) {
        const lineage = readers[cell.id] ?? BOOKS;
        // Work that was stopped, or lost to a stop, is not begun again unasked.
        const wasLost = cell.lineage === lineage && cell.madeBy !== python;
        cell.lineage = lineage;
        if (this.#isDue(cell) && !wasLost) this.#remake(cell);
      }
    };
    this.#queue.add({ key: "follow", rank: RUN, work });
  }

  #isDue(cell) {
    return cell.lineage !== BOOKS || !cell.returnToBooks();
  }

  #remake(cell) {
    const { result } = cell;
    const status = () => result.say("Python is drawing this figure from your code…", "Stop", this.stop);
    const work = async (python) => {
      if (!this.#isDue(cell)) return; // the reader has reset her code meanwhile
      cell.madeBy = python;
      const failed = await this.#execute(python, cell, false, status, (text) => result.progress(text));
      result.rest();
      cell.followed(failed);
    };
    const failed = () => this.#isDue(cell) && result.say(STOPPED, "Draw it", () => this.#remake(cell));
    if (!result.figures.length || cell.madeBy !== this.#queue.python) status();
    this.#queue.add({ key: `remake ${cell.id}`, rank: FOLLOW, work, status, failed });
  }

  #move(cell, figure) {
    const { chapter } = cell;
    if (figure.get("spec").kind === "Workbench") chapter.work.figures.set(cell.id, { spec: figure.get("spec"), state: figure.get("state") });
    if (figure.python !== this.#queue.python) {
      if (!this.#queue.has(`remake ${cell.id}`)) this.#remake(cell);
      return;
    }
    const work = (python) => python.ask("move", { number: figure.number, state: figure.takeState() }, (event) => this.#redraw(event));
    this.#queue.add({ key: figure, rank: MOVE, work });
  }

  #redraw({ redrawn, traits }) {
    this.#figures.get(redrawn)?.receive(traits);
  }

  // Returns the cell that ended in an error, if one did.
  async #execute(python, cell, afresh, status, progress) {
    const { cells } = this.#chapter;
    if (!cells.includes(cell)) return null; // removed while it waited
    const asked = new Map(cells.map((one) => [one.id, { cell: one, code: one.code, source: one.source }]));
    const settings = Object.fromEntries(cells.filter((one) => !afresh || one !== cell).map((one) => [one.id, one.result.settings()]));
    const started = Date.now();
    let [running, figures, bar] = [null, [], ""];
    const tick = () => progress(bar || `${Math.round((Date.now() - started) / 1000)} s`);
    const listen = (event) => {
      const owner = running;
      if ("begin" in event) {
        [running, figures, bar] = [asked.get(event.begin).cell, [], ""];
        running.begin(asked.get(event.begin));
        status(running === cell ? "Running…" : "Running a cell above that this one needs…");
      } else if ("text" in event) owner.result.print(event.text);
      else if ("progress" in event) bar = event.progress;
      else if ("figure" in event) {
        figures.push(new LiveFigure(python, event.figure, event.traits, (figure) => this.#move(owner, figure)));
        this.#figures.set(event.figure, figures.at(-1));
      } else if ("wrote" in event) {
        if (event.bytes) this.#files.set(event.wrote, event.bytes);
        owner.result.offer(event.wrote, event.bytes);
      } else if ("end" in event) owner.end(event.error, figures);
      else this.#redraw(event);
    };
    const clock = setInterval(tick, 1000);
    if (afresh) status("Running…");
    try {
      return asked.get(await python.ask("run", { cells: this.#chapter.describe(), id: cell.id, afresh, settings }, listen))?.cell;
    } finally {
      clearInterval(clock);
      progress("");
    }
  }

  // A figure that Python draws cannot move while Python does something else.
  #watch() {
    const tell = (isBusy) => this.#chapter.cells.forEach(({ result }) => result.showBusy(isBusy, this.stop));
    clearTimeout(this.#patience);
    tell(false);
    if (this.#queue.current) this.#patience = setTimeout(tell, PATIENCE, true);
  }
}
