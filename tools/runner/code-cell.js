// A cell whose code the reader can edit and run.

import { Cell } from "./cell.js";
import { announce, button, element } from "./dom.js";
import { loadScript } from "./python.js";
import { RunControls } from "./run-controls.js";
import { codeOf, makeRun } from "./runs.js";
import { askToPersist, hash } from "./store.js";

const HINT = "Shift+Enter runs. Escape, then Tab, leaves the editor. Here numpy’s default integers have 32 bits: " +
  "for numbers past 2 billion, ask for dtype=np.int64.";
const LOSING = "Your edits will not last: this browser’s storage is full or forbidden. Press Download my work to keep them.";
const NEWER = "The book has changed this cell since you edited it. Reset shows its new code, and can be undone.";
const REMEMBERED = "Python still has the names from your code. Run the cell to give it the book’s.";

export class CodeCell extends Cell {
  #editor = null;
  #input = this.root.querySelector(".cell_input");
  #supplied = element("p", "rbm-code-supplied");
  #warning = element("p", "rbm-code-warning", "", { role: "status" });
  #lastReset = null;
  #aside = []; // the code that this cell has had, and that is set aside
  #advice = "";
  #run = null; // behind the output that stands in place of the book's
  #isKept = false; // that output is a verdict from the browser's storage

  // No button moves or changes its meaning under the pointer: those that come and go stand last.
  #controls = new RunControls("Run", () => this.run(), () => this.chapter.runner.stop());
  #undoReset = button("Undo reset", () => this.#undo());

  constructor(...given) {
    super(...given);
    const away = this.original === null ? button("Remove", () => this.#remove()) : button("Reset", () => this.#reset());
    this.bar.append(button("Edit", () => this.edit()), this.#controls.run, away, this.addButton, this.#undoReset, this.undoRemoval, ...this.#controls.rest);
    this.#input.append(this.bar, this.#warning, this.#supplied);
    const output = this.root.querySelector(":scope > .cell_output");
    this.root.insertBefore(this.note.root, output);
    this.root.insertBefore(this.result.root, output);
  }

  get isBusy() {
    return this.#controls.isBusy;
  }

  get shownRun() {
    return this.#run ?? this.booksRun;
  }

  show(edit, aside) {
    super.show(edit, aside);
    this.place = edit?.after ? { after: edit.after, rank: edit.rank } : null;
    this.source = edit?.source ?? this.original;
    this.#editor?.setSource(this.source);
    if (edit && !this.#editor) this.#open();
    this.#aside = aside.filter(({ id }) => id === this.id).map((item) => item.edit.source);
    this.#lastReset = aside.find(({ id, why }) => id === this.id && why === "Reset");
    this.#undoReset.hidden = Boolean(edit) || !this.#lastReset;
    const isOlder = edit?.base && edit.base !== hash(this.original ?? "");
    const warning = edit && this.chapter.work.isLosing ? LOSING : isOlder ? NEWER : edit ? this.#advice : "";
    if (this.#warning.textContent !== warning) this.#warning.textContent = warning;
  }

  review(faults, verdicts) {
    const { own } = codeOf(this.source);
    const kept = verdicts.find(({ run }) => run.own === own) ?? (this.#run ? null : verdicts.find(({ source }) => !this.#aside.includes(source)));
    const isBetter = kept && (this.#run?.own !== own || kept.run.time > this.#run.time);
    if (!this.isReaders && this.#isKept) this.#showBooks();
    else if (this.isReaders && isBetter && !this.isBusy) this.#showKept(kept);
    super.review(faults, verdicts, verdicts.length && this.#run ? "This verdict" : "This output");
  }

  async edit() {
    await this.#open();
    this.#editor?.focus();
  }

  run() {
    this.chapter.runner.run(this);
  }

  status(text) {
    this.#controls.status(text);
  }

  progress(text) {
    this.#controls.progress(text);
  }

  showBusy(isBusy) {
    this.#controls.showBusy(isBusy);
  }

  // Say which other cells were run for this one.
  explain(parts) {
    this.#supplied.replaceChildren(...parts);
  }

  // Python has begun this cell, with the code that it had when the job began.
  begin(source, isSupplied) {
    this.#replaceOutput(makeRun(this.id, source, { time: Date.now() }));
    if (isSupplied) this.explain([]);
    if (isSupplied && !this.isBusy) this.status("It was run for a cell below.");
  }

  end(run, source, error, figures) {
    this.#run = run;
    this.result.replaceBooks(true); // again, in case she has pressed Reset meanwhile
    this.result.showFigures(figures, figures.length ? "Drawn by this page’s Python." : "");
    if (error) {
      this.result.printError(error);
      this.status("It ended in an error.");
    }
    if (!this.solution && source !== this.original) this.chapter.work.verdicts.keep(source, this.result.text, run, this.#aside);
  }

  #replaceOutput(run) {
    [this.#run, this.#isKept] = [run, false];
    this.result.clear();
    this.result.replaceBooks(Boolean(run));
  }

  #showKept({ run, text }) {
    this.#showBooks();
    this.#replaceOutput(run);
    this.#isKept = true;
    this.result.print(text);
    this.status("From your last run.");
  }

  #showBooks() {
    this.#replaceOutput(null);
    this.result.showFigures([]);
    this.explain([]);
    this.status("");
  }

  async #open() {
    try {
      await loadScript("editor.js");
    } catch (error) {
      this.status(error.message);
      return;
    }
    if (this.#editor) return;
    const parent = element("div", "rbm-code-editor");
    this.#input.prepend(parent);
    this.#input.closest("details")?.setAttribute("open", "");
    this.#editor = window.rbmEditor({ parent, doc: this.source, onchange: (text) => this.#typed(text), onrun: () => this.run() });
    parent.append(element("p", "rbm-code-hint", HINT));
  }

  #typed(source) {
    if (source === this.source) return;
    const edit = source === this.original ? null : { source, ...(this.place ?? { base: hash(this.original) }) };
    this.#advice ||= askToPersist();
    this.chapter.work.type(this.id, edit, this.source);
  }

  #reset() {
    this.chapter.work.replace(this.id, null, "Reset");
    this.#input.querySelector(".rbm-code-editor")?.remove();
    this.#editor?.destroy();
    this.#editor = null;
    this.#showBooks();
    this.chapter.review();
    if (this.chapter.runner.remembers(this)) this.status(REMEMBERED);
  }

  #undo() {
    this.status("");
    this.chapter.work.bringBack(this.#lastReset);
    this.edit();
  }

  #remove() {
    const { cells, work } = this.chapter;
    const above = cells[cells.indexOf(this) - 1];
    if (this.isBusy && this.isStopped) this.chapter.runner.stopAndSay(); // it is running
    above.removed = { id: this.id, name: `${this.id} ${hash(this.source)}`, edit: { source: this.source, ...this.place } };
    work.replace(this.id, null, "Removed");
    above.addButton.focus({ preventScroll: true });
    if (work.isLosing) announce(LOSING);
  }
}
