// The chapter's own buttons, under its title.

import { asideList } from "./aside.js";
import { button, element } from "./dom.js";
import { fileList } from "./file-list.js";
import { openFiles } from "./files.js";
import { MAX_MEGABYTES } from "./limits.js";
import { downloadWork } from "./notebook.js";
import { RunControls } from "./run-controls.js";

export function toolbar(chapter) {
  const picker = element("input", "", "", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    openFiles(chapter, picker.files);
    picker.value = ""; // or the same file could not be chosen again
  };
  const all = new RunControls("Run all", () => chapter.runner.runAll(all), chapter.runner.stop);
  const bar = element("div", "rbm-code-bar");
  const [open, download] = [() => picker.click(), () => downloadWork(chapter)];
  bar.append(all.run, button("Open file", open), button("Download my work", download), picker, ...all.rest,
    element("span", "rbm-toolbar-hint", `You can also drop a file on the page, up to ${MAX_MEGABYTES} MB.`));
  // The header's own link would give the blank notebook, under the same name.
  addEventListener("click", (event) => {
    const hasWork = () => chapter.cells.some(({ isReaders }) => isReaders) || window.rbmBench.cells().length;
    if (!event.target.closest?.("a.btn-download-source-button") || !hasWork()) return;
    event.preventDefault();
    event.stopPropagation();
    download();
  }, { capture: true });
  const root = element("div", "rbm-toolbar");
  root.append(bar, fileList(chapter), asideList(chapter));
  return root;
}
