// The chapter's own buttons, under its title.

import { asideList } from "./aside.js";
import { button, element, save } from "./dom.js";
import { fileList } from "./file-list.js";
import { openFiles } from "./files.js";
import { MAX_MEGABYTES } from "./limits.js";
import { toNotebook } from "./notebook.js";
import { RunControls } from "./run-controls.js";

export function toolbar(chapter) {
  const picker = element("input", "", "", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    openFiles(chapter, picker.files);
    picker.value = ""; // or the same file could not be chosen again
  };
  const all = new RunControls("Run all", () => chapter.runner.runAll(all), chapter.runner.stop);
  const bar = element("div", "rbm-code-bar");
  bar.append(all.run, button("Open file", () => picker.click()), button("Download my work", () => save(toNotebook(chapter), `${chapter.name}.ipynb`)),
    picker, ...all.rest, element("span", "rbm-toolbar-hint", `You can also drop a file on the page, up to ${MAX_MEGABYTES} MB.`));
  const root = element("div", "rbm-toolbar");
  root.append(bar, fileList(chapter), asideList(chapter));
  return root;
}
