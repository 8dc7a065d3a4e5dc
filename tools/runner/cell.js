// What every code cell of the notebook has on the page, whether or not its code is shown.

import { button, element } from "./dom.js";
import { OutdatedNote } from "./outdated.js";
import { Result } from "./result.js";

export class Cell {
  place = null; // of an added cell
  booksRun = null; // what the book's output rests on; see runs.js
  ranIn = null; // the last Python to have run it
  #unfinished = null;
  removed = null; // the cell that the reader last removed from below this one

  // `original` is the book's code, or null for a cell that the reader has added.
  constructor(chapter, root, { id, original, tags }) {
    Object.assign(this, { chapter, root, id, original, source: original ?? "", solution: tags.includes("solution") });
    this.bar = element("div", "rbm-code-bar");
    this.addButton = button("Add cell", () => chapter.addBelow(this));
    this.undoRemoval = button("Undo remove", () => chapter.work.bringBack(this.removed)); // show() hides it
    this.result = new Result(this);
    this.note = new OutdatedNote(() => chapter.runner.update(this));
  }

  get isReaders() {
    return this.source !== this.original;
  }

  // It was begun, and has not ended. For her code, that outlasts an edit and a reload.
  get isStopped() {
    return this.isReaders ? Boolean(this.chapter.work.unfinished.get(this.id)) : this.#unfinished === this.source;
  }

  // Her code ran before a Stop. What it did to other names cannot be told, so only she runs it again.
  isForgottenBy(python) {
    return this.isReaders && Boolean(this.ranIn) && this.ranIn !== python;
  }

  // `source` is the code that Python has begun, or null once that has ended.
  markUnfinished(source) {
    this.#unfinished = source;
    this.chapter.work.unfinished.set(this.id, source === null ? null : true);
  }

  // The run behind what is on the screen.
  get shownRun() {
    return this.booksRun;
  }

  // Called with the cell's stored edit, and all that is set aside, whenever either may have changed.
  show(edit, aside) {
    this.undoRemoval.hidden = !aside.some(({ name }) => name === this.removed?.name);
  }

  // Called once every cell has been shown. `faults` says why a run is out of date.
  review(faults, verdicts, subject = "This output") {
    const found = this.shownRun && !this.result.isEmpty ? faults(this.shownRun) : [];
    this.root.classList.toggle("rbm-outdated", found.length > 0);
    this.note.show(found, subject);
  }
}
