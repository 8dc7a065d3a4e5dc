// A reader's work as a Jupyter notebook, and back.

import { announce, counted, save } from "./dom.js";
import { wasBooksCode } from "./migration.js";
import { hash } from "./store.js";

const LASTING_ID = /^[\w-]{1,64}$/;

export const sourceOf = ({ source }) => [source].flat().join("").replaceAll("\r\n", "\n");

const lines = (text) => text.split(/(?<=\n)/);

function toNotebook({ name, notebook, cells, work, faults }) {
  const verdicts = work.verdicts.all().filter(({ run }) => !faults(run).length);
  function written(cell, metadata) {
    const { id, source, shownRun, result } = cell;
    const isCurrent = shownRun && !faults(shownRun).length;
    const text = verdicts.find(({ run }) => run.cell === id)?.text ?? (isCurrent && result.text);
    const outputs = text ? [{ output_type: "stream", name: "stdout", text: lines(text) }] : [];
    metadata = { ...metadata, ...window.rbmBench.metadata(id) };
    return { cell_type: "code", id, metadata, source: lines(source), execution_count: null, outputs };
  }
  const hers = notebook.cells.flatMap((cell) => (cell.cell_type !== "code" ? [cell] : cells
    .filter(({ id, place }) => (place?.after ?? id) === cell.id)
    .map((one) => written(one, one.place ? {} : cell.metadata))));
  // By these, a later edition tells the reader's edits from its own changes.
  const books = Object.fromEntries(cells.filter(({ place }) => !place).map(({ id, original }) => [id, hash(original)]));
  const metadata = { ...notebook.metadata, rbm_book: { chapter: name, books } };
  return `${JSON.stringify({ ...notebook, metadata, cells: [...hers, ...window.rbmBench.cells()] }, null, 1)}\n`;
}

export function downloadWork(chapter) {
  save(toNotebook(chapter), `${chapter.name}.ipynb`);
  const uses = (name) => ({ isReaders, source, shownRun }) =>
    isReaders && (source.includes(name) || shownRun?.facts.some(({ file }) => file === name));
  const used = [...chapter.work.folder.list().keys()].filter((name) => chapter.cells.some(uses(name))).join(", ");
  if (used) announce(`Your code uses ${used}, which the notebook does not hold. Hand that in too, from Your files.`);
}

// A cell without an id, as some editors save them, is known by its text or else is taken as added.
function parse(text, books) {
  try {
    const { cells, metadata } = JSON.parse(text);
    const taken = new Set();
    const read = cells.map((cell, i) => {
      const source = sourceOf(cell);
      const claimed = cell.id ?? [...books.values()].find((one) => sourceOf(one) === source)?.id;
      const isSound = LASTING_ID.test(claimed ?? "") && !taken.has(claimed) &&
        (books.get(claimed) ?? cell).cell_type === cell.cell_type;
      taken.add(claimed);
      const id = isSound ? String(claimed) : hash(`${i} ${source}`);
      return { id, isCode: cell.cell_type === "code", isMachine: Boolean(cell.metadata?.rbm_bench), source };
    });
    return { cells: read, raw: cells, about: metadata?.rbm_book };
  } catch {
    throw new Error("it is damaged, or is not a Jupyter notebook in UTF-8");
  }
}

// Adds the notebook's work to the chapter's, and says what came of it.
export function fromNotebook(chapter, text) {
  const books = new Map(chapter.notebook.cells.map((cell) => [cell.id, cell]));
  const { cells, raw, about } = parse(text, books);
  const code = cells.filter(({ isCode }) => isCode);
  if (about && about.chapter !== chapter.name) throw new Error(`it belongs to ${about.chapter}, so open it there`);
  if (!about && !code.some(({ id }) => books.has(id))) throw new Error("none of its cells is from this chapter");
  const [tally, asideBefore] = [{ edited: 0, added: 0, aside: 0 }, chapter.work.aside().length];
  let [after, rank] = [chapter.cells[0].id, 0];
  for (const { id, source } of code) {
    const original = books.has(id) ? sourceOf(books.get(id)) : null;
    const base = about?.books?.[id] ?? (original === null ? null : hash(original));
    if (original !== null) [after, rank] = [id, 0];
    const isBooks = source === original || hash(source) === base || (!about && wasBooksCode(chapter.name, id, source));
    if (isBooks || (!base && !source.trim())) continue;
    const edit = base ? { source, base } : { source, after, rank: ++rank };
    if (chapter.fits(id, edit)) chapter.work.replace(id, edit, "Replaced from a notebook");
    else chapter.work.setAside(id, edit, "From a cell that this page cannot edit");
    tally[!chapter.fits(id, edit) ? "aside" : base ? "edited" : "added"]++;
  }
  const machines = window.rbmBench.take(raw);
  const notes = cells.filter((one) => !one.isCode && !one.isMachine && !books.has(one.id) && one.source.trim()).length;
  const isAside = tally.aside || chapter.work.aside().length > asideBefore;
  return [
    `brought ${counted(tally.edited, "edited cell")} and ${counted(tally.added, "added cell")}.`,
    machines && `It also had ${counted(machines, "machine")} for the workbench.`,
    tally.aside && `This page has no place for ${tally.aside} more.`,
    isAside && "No code is lost: see Code set aside, under the chapter’s title.",
    notes && `The page cannot show ${counted(notes, "cell")} of text that the notebook has.`,
  ].filter(Boolean).join(" ");
}
