// The files of Python's folder, kept in the browser with the chapter's edits.
//
// The bytes are in IndexedDB. Each file's { hash, size } is in a Store, which can be read at once and
// tells other tabs. A file that the browser will not take is held in memory.

import { announce } from "./dom.js";
import { hash } from "./store.js";

export const FLEETING = "will be gone after a reload: this browser’s storage is full or forbidden.";
const aboutFile = (bytes) => ({ hash: hash(bytes), size: bytes.length });
let database = null;

async function transact(mode, use) {
  database ??= new Promise((resolve, reject) => Object.assign(indexedDB.open("rbm-files", 1), {
    onupgradeneeded: ({ target }) => target.result.createObjectStore("files"),
    onsuccess: ({ target }) => resolve(target.result),
    onerror: reject,
  }));
  const transaction = (await database).transaction("files", mode);
  const request = use(transaction.objectStore("files"));
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  return request.result;
}

// Safari closes the connection of a tab in the background, so after a failure it is opened once more.
const inDatabase = (mode, use) => transact(mode, use).catch(() => {
  database = null;
  return transact(mode, use);
});

export class Folder {
  #chapter;
  #index;
  #held = new Map();
  #storing = new Set();
  #onchange;
  #isChanged = false;

  constructor(chapter, index, onchange) {
    [this.#chapter, this.#index, this.#onchange] = [chapter, index, onchange];
  }

  // By name: { hash, size, isLost }, where isLost says that it will not outlast the page.
  list() {
    const kept = this.#index.all().map(([name, about]) => [name, { ...about, isLost: this.#index.isLosing }]);
    return new Map([...kept, ...this.#held].sort(([a], [b]) => a.localeCompare(b)));
  }

  hashOf = (name) => (this.#held.get(name) ?? this.#index.get(name))?.hash ?? null;

  // Whether leaving the page now would lose a file.
  get isLosing() {
    return this.#held.size > 0 || this.#index.isLosing;
  }

  get isStoring() {
    return this.#storing.size > 0;
  }

  whenStored() {
    return Promise.all(this.#storing);
  }

  // The file is there at once. Returns whether the browser has kept it.
  put(name, bytes) {
    const stored = this.#store(name, bytes).finally(() => this.#storing.delete(stored));
    this.#storing.add(stored);
    return stored;
  }

  async #store(name, bytes) {
    const [about, key] = [aboutFile(bytes), [this.#chapter, name]];
    const held = { ...about, bytes };
    this.#held.set(name, held);
    const isKept = await inDatabase("readwrite", (files) => files.put(bytes, key)).then(() => true, () => false);
    if (this.#held.get(name) !== held) return isKept;
    this.#index.set(name, isKept ? about : null); // an older version must not come back in its place
    if (isKept) this.#held.delete(name);
    else held.isLost = true;
    this.#changed();
    return isKept && !this.#index.isLosing;
  }

  // Returns { bytes, hash }, or null if the file is gone or cannot be read.
  async read(name) {
    if (this.#held.has(name)) return this.#held.get(name);
    const bytes = await inDatabase("readonly", (files) => files.get([this.#chapter, name])).catch(() => null);
    if (bytes === null) announce(`The browser could not read ${name}, but still has it. Try again, or reload.`);
    if (bytes === undefined) {
      announce(`The browser no longer has ${name}. Please open it again.`);
      this.remove(name);
    }
    if (!bytes) return null;
    const about = aboutFile(bytes);
    if (this.#index.get(name) && this.#index.get(name).hash !== about.hash) { // a page was left between two stores
      this.#index.set(name, about);
      this.#changed();
    }
    return { ...about, bytes };
  }

  remove(name) {
    this.#held.delete(name);
    this.#index.set(name, null);
    inDatabase("readwrite", (files) => files.delete([this.#chapter, name])).catch(() => {}); // then it holds none
    this.#changed();
  }

  // Once for them all, since a cell may write thousands.
  async #changed() {
    if (this.#isChanged) return;
    this.#isChanged = true;
    await this.whenStored();
    this.#isChanged = false;
    this.#onchange();
  }
}
