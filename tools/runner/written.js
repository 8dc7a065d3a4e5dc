// The files that running code has changed, on their way to the reader's folder. See closed-files.js.
// A loop can write far faster than the browser stores, so only each file's latest content goes on.

export class Written {
  #parts = new Map(); // by name
  #due = new Set();

  note({ changed, bytes, isTail }) {
    if (!bytes) this.#parts.delete(changed);
    else if (isTail) this.#parts.get(changed).push(bytes);
    else this.#parts.set(changed, [bytes]);
    this.#due.add(changed);
  }

  get isDue() {
    return this.#due.size > 0;
  }

  bytes(name) {
    const parts = this.#parts.get(name);
    if (!parts) return null;
    const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    let end = 0;
    for (const part of parts) whole.set(part, (end += part.length) - part.length);
    this.#parts.set(name, [whole]);
    return whole;
  }

  handOn(python, folder) {
    for (const name of this.#due) python.noteFile(folder, name, this.bytes(name));
    this.#due.clear();
  }
}
