// Records in the browser's storage. What it will not take is held in memory, and offered again later.

// FNV-1a. Stored records and notebooks hold these hashes, so it must never change.
export function hash(content) {
  let state = 0x811c9dc5;
  for (const byte of typeof content === "string" ? new TextEncoder().encode(content) : content) state = Math.imul(state ^ byte, 0x01000193);
  return (state >>> 0).toString(16);
}

export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// To be called when work is stored. The first time, it returns a sentence for the reader, and then "".
export function askToPersist() {
  if (told.get("safe-copy")) return "";
  told.set("safe-copy", true);
  navigator.storage?.persist?.().catch(() => {}); // whatever the answer, the sentence holds
  return "A browser may clear what it keeps, so Download my work is the safe copy of your code.";
}

export class Store {
  #prefix;
  #unsaved = new Map();

  constructor(prefix) {
    this.#prefix = `${prefix} `;
  }

  get isLosing() {
    return [...this.#unsaved.values()].some((record) => record !== null);
  }

  get(name) {
    return this.#unsaved.has(name) ? this.#unsaved.get(name) : attempt(() => JSON.parse(localStorage.getItem(this.#prefix + name)));
  }

  // Pairs of a name and a record.
  all() {
    const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(this.#prefix)) ?? [];
    const names = new Set([...keys.map((key) => key.slice(this.#prefix.length)), ...this.#unsaved.keys()]);
    return [...names].map((name) => [name, this.get(name)]).filter(([, record]) => record !== null);
  }

  // null removes a record.
  set(name, record) {
    this.#unsaved.set(name, record);
    this.save();
  }

  save() {
    for (const [name, record] of this.#unsaved) {
      attempt(() => {
        if (record === null) localStorage.removeItem(this.#prefix + name);
        else localStorage.setItem(this.#prefix + name, JSON.stringify(record));
        this.#unsaved.delete(name);
      });
    }
  }
}

const told = new Store("rbm-told");
