// The cells that a reader cannot edit.

import { Cell } from "./cell.js";
import { element } from "./dom.js";

const READERS = "Drawn from your code. Reset that code to get the book’s figure back.";

// Its code is hidden. It shows the book's figure while that is up to date, and otherwise Python's latest.
export class FigureCell extends Cell {
  isHidden = true;
  #made = null; // { run, figures }, unless Python made it from the book's code
  #isMade = false; // whether that is on the screen
  #failure = "";

  constructor(...given) {
    super(...given);
    this.bar.classList.add("rbm-figure-bar");
    this.bar.append(this.undoRemoval, this.addButton);
    this.root.prepend(this.note.root, this.result.root);
    this.root.append(this.bar);
  }

  get shownRun() {
    return this.#isMade ? this.#made.run : this.booksRun;
  }

  begin() {
    this.result.clear();
  }

  // Python also runs this cell for others that use its names.
  end(run, source, error, figures) {
    this.#made = !error && this.chapter.faults(this.booksRun).length ? { run, figures } : null;
    this.fail(error && (error.trim().split("\n").findLast((line) => /^\w+(Error|Exception)\b/.test(line)) ?? "Its code ended in an error."));
  }

  // Why the latest try to draw it failed, or "".
  fail(cause) {
    this.#failure = cause && `Your figure could not be drawn. ${cause}`;
  }

  review(faults, verdicts) {
    const isBooksTrue = !faults(this.booksRun).length;
    if (isBooksTrue) this.#failure = "";
    this.#isMade = Boolean(this.#made) && !isBooksTrue;
    this.result.showFigures(this.#isMade ? this.#made.figures : [], this.#failure || (this.#isMade ? READERS : ""));
    this.result.replaceBooks(this.#isMade);
    super.review(faults, verdicts, this.#isMade ? "This figure" : "This is the book’s figure, and it");
  }
}

// It is tagged with a package that the page's Python lacks, as in "needs-scikit-learn".
export class NotebookOnlyCell extends Cell {
  constructor(chapter, root, about) {
    super(chapter, root, about);
    const need = about.tags.find((tag) => tag.startsWith("needs-")).slice("needs-".length);
    this.bar.append(this.addButton, this.undoRemoval, element("span", "rbm-code-status", `This cell needs ${need}, so it runs only in the notebook.`));
    root.querySelector(".cell_input")?.append(this.bar);
    root.querySelector(".cell_output")?.before(this.note.root);
    this.note.root.lastChild.remove(); // the page cannot update it
  }
}
