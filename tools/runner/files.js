// Files that the reader opens or drops. They go to Python's folder, in this browser, and nowhere else.

import { announce } from "./dom.js";
import { FLEETING } from "./folder.js";
import { MAX_MEGABYTES } from "./limits.js";
import { fromNotebook } from "./notebook.js";
import { askToPersist } from "./store.js";

// A line of Python that runs as it stands, in any chapter.
function useOf(name) {
  const [, module] = name.match(/^([A-Za-z_]\w*)\.py$/) ?? [];
  const reader = /\.npz$/i.test(name) ? "load" : /\.(csv|tsv|txt)$/i.test(name) && "read_patterns";
  const quoted = JSON.stringify(name);
  return module ? `import ${module}` : reader ? `import rbmlib; rbmlib.${reader}(${quoted})` : `open(${quoted}, "rb")`;
}

async function open(chapter, file) {
  const name = file.name.normalize(); // macOS spells an accent otherwise than a keyboard does
  try {
    const size = Math.ceil(file.size / 1e6);
    if (size > MAX_MEGABYTES) throw new Error(`it has ${size} MB, and the page takes ${MAX_MEGABYTES} MB`);
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error("it is a folder, or cannot be read")));
    if (/\.ipynb$/i.test(name)) return `${name} ${fromNotebook(chapter, new TextDecoder().decode(bytes))}`;
    const isKept = await chapter.work.folder.put(name, new Uint8Array(bytes));
    const fate = isKept ? `stays on your machine, under Your files. ${askToPersist()}` : FLEETING;
    return `Python now has ${name}, as in ${useOf(name)}. It ${fate}`.trim();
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
