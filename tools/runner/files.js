// Files that the reader opens or drops. They go to Python's folder, in this browser, and nowhere else.

import { announce } from "./dom.js";
import { MAX_MEGABYTES } from "./limits.js";
import { fromNotebook } from "./notebook.js";
import { askToPersist } from "./store.js";

async function open(chapter, file) {
  const name = file.name.normalize(); // macOS spells an accent otherwise than a keyboard does
  try {
    if (file.size > MAX_MEGABYTES * 1e6) {
      throw new Error(`it has ${Math.ceil(file.size / 1e6)} MB, and the page takes ${MAX_MEGABYTES} MB. Use fewer rows, or the notebook`);
    }
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error("it is a folder, or cannot be read")));
    if (/\.ipynb$/i.test(name)) return `${name} ${fromNotebook(chapter, new TextDecoder().decode(bytes))}`;
    const isKept = await chapter.work.folder.put(name, new Uint8Array(bytes));
    const fate = isKept ? `and this browser keeps it under Your files. ${askToPersist()}` : "until a reload: this browser’s storage is full or forbidden.";
    const use = `${/\.npz$/i.test(name) ? "load" : "read_patterns"}(${JSON.stringify(name)})`;
    return `${name} is now there for this page’s Python, as in rbmlib.${use}. It stays on your machine, ${fate}`.trim();
  } catch (error) {
    return `${name} was not opened: ${error.message}.`;
  }
}

export async function openFiles(chapter, files) {
  const lines = [];
  for (const file of [...files]) lines.push(await open(chapter, file));
  if (lines.length) announce(...lines);
}

// Ahead of the editor, which would paste the file's content, and of the browser, which would leave the page.
export function takeDrops(chapter) {
  for (const kind of ["dragover", "drop"]) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (kind === "drop") openFiles(chapter, event.dataTransfer.files);
    }, { capture: true });
  }
}
