// Which cells to run when the reader asks, and keeping the figures in step with them.

import { CodeCell } from "./code-cell.js";
import { announce, counted } from "./dom.js";
import { Executor } from "./executor.js";
import { whenTold } from "./passed.js";
import { STOPPED } from "./python.js";
import { Queue } from "./queue.js";
import { suppliedWords } from "./supplied.js";

const [MOVE, RUN, FOLLOW] = [0, 1, 2];
const RESTARTED = "Python has restarted since it drew this figure. Run the cell to make it move again.";
const PATIENCE = 300; // milliseconds of work before the figures say that Python is busy

export class Runner {
  #chapter;
  #executor;
  #queue = new Queue(() => this.#watch());
  #patience = null;

  constructor(chapter) {
    this.#chapter = chapter;
    this.#executor = new Executor(chapter, (cell, figure) => this.#move(cell, figure));
  }

  stop = () => this.#queue.stop();

  // For a Stop that has no line of its own in which to say what it has done.
  stopAndSay = () => {
    if (this.#queue.current) announce(STOPPED);
    this.stop();
  };

  // Whether Python's names still come from code that this cell no longer has.
  remembers(cell) {
    const run = this.#queue.python?.latest(cell.id);
    return Boolean(run?.isAsked) && this.#chapter.faults(run).some(({ why }) => why === "edited");
  }

  run(...cells) {
    this.#runInTurn(cells.at(-1), () => cells);
  }

  // `shows` is where to show how far it has come. A solution is run only if she has changed it.
  runAll(shows) {
    const isDue = (cell) => cell.isHidden || (cell instanceof CodeCell && (cell.isReaders || !cell.solution));
    this.#runInTurn(shows, () => this.#chapter.cells.filter(isDue), (ran) => `Ran ${counted(ran, "cell")}.`);
  }

  // Run those cells behind an output that are themselves out of date, and then its own.
  update(cell) {
    const chapter = this.#chapter;
    function* due(python) {
      const { shownRun } = cell;
      const blamed = new Set(chapter.faults(shownRun).map((fault) => fault.cell));
      const behind = new Set([...blamed, ...shownRun.facts.map((fact) => fact.cell)]);
      for (const other of chapter.cells.filter((x) => behind.has(x.id) && x !== cell && x instanceof CodeCell)) {
        const run = python.latest(other.id);
        if (other.isStopped ? !other.isReaders : run ? chapter.faults(run).length : blamed.has(other.id)) yield other;
      }
      yield cell;
    }
    this.#runInTurn(cell.isHidden ? this.#figureShows(cell) : cell, due);
  }

  // `shows` has status(text), progress(text) and showBusy(isBusy). `due` takes Python, and gives the cells.
  #runInTurn(shows, due, summary = () => "Done.") {
    if (shows.isBusy) return;
    let current = null;
    const finish = async (text) => {
      await whenTold();
      shows.status(text);
      shows.showBusy(false);
    };
    const work = async (python) => {
      const [asked, ran] = [new Set(), new Set()];
      for (current of due(python)) {
        if (current.isHidden && !this.#isBehind(current) && !current.isStopped) continue;
        shows.status(current === shows ? "Running…" : "Running the cells in turn…");
        const failed = current.isHidden ? await this.#draw(python, current, true)
          : await this.#runOne(python, current, shows, ran);
        if (failed) {
          if (failed === shows) return finish("It ended in an error.");
          failed.root.scrollIntoView({ block: "center" });
          return finish(`A cell${shows instanceof CodeCell ? " above" : ""} ended in an error. Mend it, or reset it.`);
        }
        if (!current.isHidden) asked.add(current.id);
      }
      finish(summary(asked.size));
      this.#follow(asked, ran);
    };
    const failed = ({ message }) => {
      if (current instanceof CodeCell && current !== shows) {
        current.status(message);
        current.showBusy(false);
      }
      finish(message);
    };
    shows.showBusy(true);
    shows.status("Waiting for Python to finish other work…");
    this.#queue.add({ key: shows, rank: RUN, work, status: (text) => shows.status(text), failed });
  }

  // Returns the cell that ended in an error, if one did. Adds the ids of the cells that ran to `ran`.
  async #runOne(python, cell, shows, ran) {
    const [isOther, { cells }] = [cell !== shows && !cell.isBusy, this.#chapter];
    if (isOther) cell.showBusy(true);
    cell.explain([]);
    const each = (method) => (text) => [shows, ...(isOther ? [cell] : [])].forEach((one) => one[method](text));
    const status = isOther ? (text) => cell.status(text) : each("status");
    const { failed, events } = await this.#executor.run(python, cell, false, status, each("progress"));
    for (const id of [...events.filter(({ whole }) => whole).map(({ supplying }) => supplying), cell.id]) ran.add(id);
    const runBoth = (id) => this.run(cells.find((one) => one.id === id), cell);
    cell.explain(suppliedWords(events, this.#skips(python, cell), failed ? [] : this.#takenFromBelow(cell), runBoth));
    if (isOther) {
      cell.status(!failed ? "Done." : failed === cell ? "It ended in an error." : "A cell above ended in an error.");
      cell.showBusy(false);
    }
    return failed;
  }

  // Whether cells of hers above have not run: since a Stop, or below one whose names this cell was supplied with.
  #skips(python, cell) {
    const above = this.#chapter.cells.slice(0, this.#chapter.cells.indexOf(cell));
    const used = cell.shownRun?.facts.map(({ from }) => from) ?? [];
    const first = above.findIndex(({ id }) => used.includes(id) && python.latest(id)?.isAsked === false);
    const isDue = (one) => one.isReaders && one.source.trim() && !one.isStopped && !python.latest(one.id);
    return above.some((one, i) => one.isForgottenBy(python) || (first >= 0 && i > first && isDue(one)));
  }

  // The book uses some names twice, so one of its cells may find the value that a later one has left.
  #takenFromBelow(cell) {
    const { cells } = this.#chapter;
    const below = cells.slice(cells.indexOf(cell) + 1);
    const own = (run) => run?.facts.filter((fact) => fact.cell === cell.id && fact.name) ?? [];
    const wasSet = ({ from, name }) => below.some((x) => x.id === from && Object.hasOwn(x.shownRun?.sets ?? {}, name));
    return own(cell.shownRun).filter((fact) => wasSet(fact) && own(cell.booksRun).some((x) => x.name === fact.name));
  }

  // Draw the figures that the cells which have just run have left behind.
  #follow(asked, ran) {
    for (const cell of this.#chapter.cells.filter(({ isHidden }) => isHidden)) {
      const causes = cell.isStopped ? asked : ran;
      if (this.#chapter.faults(cell.shownRun).some((fault) => causes.has(fault.cell))) this.#drawLater(cell);
    }
  }

  #drawLater(cell, isWanted = false) {
    const shows = this.#figureShows(cell);
    const work = async (python) => {
      if (this.#isBehind(cell) || (isWanted && cell.shownRun !== cell.booksRun)) await this.#draw(python, cell);
      shows.showBusy(false);
    };
    shows.showBusy(true);
    this.#queue.add({ key: cell, rank: FOLLOW, work, failed: () => shows.showBusy(false) });
  }

  #isBehind(cell) {
    return this.#chapter.faults(cell.shownRun).length > 0;
  }

  // Returns a cell of code that ended in an error, if one did. A figure says its own error.
  async #draw(python, cell, isAsked) {
    const shows = this.#figureShows(cell);
    shows.showBusy(true);
    try {
      const { failed, events } = await this.#executor.run(python, cell, true, () => {}, shows.progress);
      if (failed && failed !== cell) cell.fail("A cell above ended in an error.");
      const isLacking = events.some(({ waits }) => waits?.includes("stopped")) || (isAsked && this.#isBehind(cell));
      if (!failed && isLacking) cell.fail("It needs cells above that are out of date, or were stopped. Press Run all.");
      return failed === cell ? null : failed;
    } finally {
      shows.showBusy(false);
      this.#chapter.review();
    }
  }

  #figureShows({ result }) {
    const showBusy = (isBusy) => result.showDrawing(isBusy, this.stopAndSay);
    return { isBusy: result.isDrawing, status() {}, progress: (text) => result.progress(text), showBusy };
  }

  #move(cell, figure) {
    const work = (python) => this.#executor.move(python, figure);
    if (figure.python === this.#queue.python) this.#queue.add({ key: figure, rank: MOVE, work });
    else if (!cell.isHidden) cell.result.showFigures(cell.result.figures, RESTARTED);
    else if (!cell.result.isDrawing) this.#drawLater(cell, true);
  }

  // A figure that Python draws cannot move while Python does something else.
  #watch() {
    const tell = (isBusy) => this.#chapter.cells.forEach(({ result }) => result.showBusy(isBusy, this.stopAndSay));
    clearTimeout(this.#patience);
    tell(false);
    if (this.#queue.current) this.#patience = setTimeout(tell, PATIENCE, true);
  }
}
