// The chapter's cells in their order, kept in line with the reader's stored work.

import { CodeCell } from "./code-cell.js";
import { element } from "./dom.js";
import { FigureCell, NotebookOnlyCell } from "./fixed-cells.js";
import { sourceOf } from "./notebook.js";
import { notePassed } from "./passed.js";
import { booksRuns, judge } from "./runs.js";
import { standings } from "./verdicts.js";
import { Work } from "./work.js";

const newId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");

export class Chapter extends EventTarget {
  cells = [];
  faults = null; // says why a run is out of date; see runs.js
  #books = [];
  #added = new Map();

  // `runner` is set by whoever runs the cells.
  constructor(name, notebook, inputs) {
    super();
    Object.assign(this, { name, notebook, work: new Work(name, () => this.sync()) });
    for (const cell of notebook.cells) {
      const root = document.getElementById(`cell-${cell.id}`);
      if (cell.cell_type !== "code") continue;
      const tags = cell.metadata.tags ?? [];
      const kind = tags.some((tag) => tag.startsWith("needs-")) ? NotebookOnlyCell
        : root?.querySelector(".cell_input") ? CodeCell : FigureCell;
      this.#books.push(new kind(this, root ?? element("div", ""), { id: cell.id, original: sourceOf(cell), tags }));
    }
    const runs = booksRuns(this.#books, inputs);
    for (const cell of this.#books) cell.booksRun = runs.get(cell.id);
  }

  // Whether an edit has a place on this page.
  fits(id, edit) {
    const books = this.#books.find((cell) => cell.id === (edit.after ?? id));
    return edit.after ? Boolean(books) : books instanceof CodeCell;
  }

  sync() {
    const edits = this.work.edits();
    const added = [...edits].filter(([id, edit]) => edit.after && this.fits(id, edit))
      .sort(([i, a], [j, b]) => a.rank - b.rank || i.localeCompare(j));
    for (const [id, cell] of this.#added) {
      if (added.some(([other]) => other === id)) continue;
      cell.root.remove();
      this.#added.delete(id);
    }
    const below = ({ id }) => added.filter(([, edit]) => edit.after === id).map(([own]) => this.#addedCell(own));
    this.cells = this.#books.flatMap((books) => [books, ...below(books)]);
    const aside = this.work.aside();
    this.#placeAdded();
    for (const cell of this.cells) cell.show(edits.get(cell.id), aside);
    this.review();
    this.dispatchEvent(new Event("change"));
  }

  noteRun({ cell, own, time, sets }) {
    this.work.lastRuns.set(cell, { own, time, sets });
    this.#judge();
  }

  // Mark all that is out of date.
  review() {
    this.#judge();
    const verdicts = this.work.verdicts.all();
    for (const cell of this.cells) cell.review(this.faults, verdicts.filter(({ run }) => run.cell === cell.id));
    notePassed(standings(verdicts, this.faults));
  }

  // The id and the record for a new cell directly below this one.
  placeBelow(cell, source) {
    const next = this.cells[this.cells.indexOf(cell) + 1];
    const above = cell.place?.rank ?? 0;
    const rank = next?.place ? (above + next.place.rank) / 2 : above + 1;
    return [newId(), { source, after: cell.place?.after ?? cell.id, rank }];
  }

  addBelow(cell) {
    const [id, edit] = this.placeBelow(cell, "");
    this.work.replace(id, edit);
    this.#added.get(id).edit();
  }

  // For Python.
  describe(python) {
    return this.cells.filter((cell) => !(cell instanceof NotebookOnlyCell)).map((cell) => {
      const { id, source, original, solution, isHidden: hidden = false } = cell;
      return { id, source, original, solution, hidden, stopped: cell.isStopped || cell.isForgottenBy(python) };
    });
  }

  #addedCell(id) {
    if (!this.#added.has(id)) {
      const root = element("div", "cell rbm-code rbm-added docutils container", "", { id: `cell-${id}` });
      root.append(element("div", "cell_input docutils container"));
      this.#added.set(id, new CodeCell(this, root, { id, original: null, tags: [] }));
    }
    return this.#added.get(id);
  }

  // Below a solution's fold, which is shut when the page opens, and not inside it.
  #placeAdded() {
    let [block, last] = [null, null];
    for (const { root, original } of this.cells) {
      if (original === null) {
        if (last.nextElementSibling !== root) last.after(root);
        last = root;
      } else if (block !== (block = root.closest(".admonition.solution") ?? root)) last = block;
    }
  }

  #judge() {
    const about = ({ id, source, original }) => ({ id, source, original, last: this.work.lastRuns.get(id) });
    this.faults = judge(this.cells.map(about), this.work.folder.hashOf);
  }
}
