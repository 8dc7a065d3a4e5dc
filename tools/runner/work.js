// A reader's work on one chapter. No change to it discards code: what is replaced is set aside.
//
// Each cell has its own record, under its id in the notebook, so that tabs do not overwrite one another.
// An edit is { source, base }, where base is the hash of the book's code at the time. An added cell is
// { source, after, rank }: it stands below the book's cell `after`, among any others by rank.

import { Folder } from "./folder.js";
import { Store, hash } from "./store.js";
import { Verdicts } from "./verdicts.js";

export class Work {
  #edits;
  #aside;
  #onchange;

  constructor(chapter, onchange) {
    const store = (kind) => new Store(`rbm-work ${chapter} ${kind}`);
    [this.#edits, this.#aside, this.#onchange] = [store("edit"), store("aside"), onchange];
    [this.verdicts, this.folder] = [new Verdicts(store("verdict")), new Folder(chapter, store("file"), onchange)];
    [this.lastRuns, this.unfinished, this.migrated] = ["ran", "unfinished", "migrated"].map(store);
    addEventListener("storage", onchange);
    addEventListener("pageshow", (event) => event.persisted && onchange());
    addEventListener("beforeunload", (event) => (this.isLosing || this.folder.isLosing) && event.preventDefault());
  }

  get isLosing() {
    return this.#edits.isLosing || this.#aside.isLosing;
  }

  edits() {
    return new Map(this.#edits.all().filter(([, edit]) => typeof edit.source === "string"));
  }

  // Newest first. Each is an edit, with its cell's id, why it was set aside, and when.
  aside() {
    return this.#aside.all().map(([name, item]) => ({ ...item, name })).sort((a, b) => b.time - a.time);
  }

  // Go on from the code `from`. If another tab has stored something else meanwhile, that is kept too.
  type(id, edit, from) {
    if (this.#edits.get(id)?.source === from) this.#put(id, edit);
    else this.replace(id, edit, "Written in another tab");
  }

  replace(id, edit, why) {
    const old = this.#edits.get(id);
    if (old?.source?.trim() && old.source !== edit?.source) this.setAside(id, old, why);
    this.#put(id, edit);
  }

  setAside(id, edit, why) {
    this.#aside.set(`${id} ${hash(edit.source)}`, { id, edit, why, time: Date.now() });
    this.#onchange();
  }

  // `id` and `edit` say where it is to go.
  bringBack(item, id = item.id, edit = item.edit) {
    this.replace(id, edit, "Replaced by earlier code");
    if (!this.#edits.isLosing) this.discard(item);
  }

  discard({ name, id }) {
    if (name) this.#aside.set(name, null);
    else this.#edits.set(id, null);
    this.#edits.save();
    this.#onchange();
  }

  #put(id, edit) {
    this.#edits.set(id, edit);
    this.#aside.save(); // there may be room now
    this.#onchange();
  }
}
