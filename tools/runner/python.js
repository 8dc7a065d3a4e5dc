// The page's side of the worker. Ending the worker is the only way to stop an endless loop.

import { announce, element } from "./dom.js";
import { FLEETING } from "./folder.js";
import { unpack } from "./unpack.js";

export const HOME = document.currentScript.src;
export const STOPPED = "Stopped. Python has restarted, and has forgotten every name. Your code and files are kept.";
const loading = {};

export function loadScript(name) {
  return (loading[name] ??= new Promise((onload, reject) => {
    const onerror = () => {
      delete loading[name];
      reject(new Error(`The file _static/python/${name} is missing from this copy of the book.`));
    };
    document.head.append(element("script", "", "", { src: new URL(name, HOME), onload, onerror }));
  }));
}

export class Python {
  files = new Map(); // the hash of each file in its folder
  runs = new Map(); // by number; see runs.js
  #worker = null;
  #interrupt = null;
  #stopped = new Promise((_, reject) => (this.#interrupt = reject));

  async start(status = () => {}) {
    status("Reading Python (step 1 of 3)…");
    await this.unlessStopped(loadScript("files.js"));
    status("Starting Python (step 2 of 3)…");
    const parts = window.rbmPythonFiles;
    const source = await this.unlessStopped(unpack(parts["worker.js"]).text());
    this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
    await this.#post({ parts }, () => status("Loading numpy and rbmlib (step 3 of 3)…"));
  }

  // The last time that this Python ran the whole of a cell.
  latest(id) {
    return [...this.runs.values()].findLast(({ cell, whole }) => cell === id && whole);
  }

  // Make its folder like the reader's. Returns whether it could: a cell would write over a file that it lacked.
  async takeFiles(folder) {
    for (const name of new Set([...this.files.keys(), ...folder.list().keys()])) {
      if (folder.hashOf(name) === (this.files.get(name) ?? null)) continue;
      const file = folder.hashOf(name) && await folder.read(name);
      if (!file && folder.hashOf(name)) return false;
      await this.#post({ name, bytes: file && file.bytes });
      this.files.set(name, file && file.hash);
    }
    return true;
  }

  // A cell has written a file. With no `bytes`, it has removed it, or made it too large to keep.
  noteFile(folder, name, bytes) {
    if (bytes) folder.put(name, bytes).then((isKept) => isKept || announce(`${name} ${FLEETING}`));
    else if (folder.hashOf(name)) folder.remove(name);
    if (bytes) this.files.set(name, folder.hashOf(name));
    else this.files.delete(name);
  }

  // Call a method of in_page/entry.py. `listen` hears of all that happens before it returns.
  ask(method, given, listen) {
    return this.#post({ method, given }, listen);
  }

  unlessStopped(promise) {
    return Promise.race([this.#stopped, promise]);
  }

  stop() {
    this.#worker?.terminate();
    this.#interrupt(new Error(STOPPED));
  }

  #post(message, listen) {
    return this.unlessStopped(new Promise((resolve, reject) => {
      const crash = (cause) => reject(new Error(`Python could not go on, and has forgotten every name: ${cause}`));
      this.#worker.onerror = (event) => crash(event.message ?? "this browser would not start it.");
      this.#worker.onmessage = ({ data }) => {
        if ("event" in data) listen(data.event);
        else if ("answer" in data) resolve(data.answer);
        else crash(data.crash);
      };
      this.#worker.postMessage(message);
    }));
  }
}
