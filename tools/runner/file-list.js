// The reader's files, under the chapter's title.

import { button, element, save } from "./dom.js";
import { FLEETING } from "./folder.js";

const sized = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

function entry(folder, name, { size, isLost }) {
  const download = async () => {
    const file = await folder.read(name);
    if (file) save(file.bytes, name.split("/").at(-1));
  };
  const remove = () => confirm(`Remove ${name} from this browser? Your disk is not touched.`) && folder.remove(name);
  const about = `${name}, ${sized(size)}${isLost ? `. It ${FLEETING}` : ""}`;
  const root = element("div", "rbm-code-bar rbm-aside-item");
  root.append(button("Download", download), button("Remove", remove), element("span", "", about));
  return root;
}

export function fileList(chapter) {
  const { folder } = chapter.work;
  const root = element("details", "rbm-file-list", "", { hidden: true });
  let shown = "[]";
  chapter.addEventListener("change", () => {
    const files = [...folder.list()].map(([name, { size, isLost }]) => [name, { size, isLost }]);
    if (shown === (shown = JSON.stringify(files))) return;
    root.replaceChildren(element("summary", "", `Your files (${files.length})`));
    root.append(...files.map((file) => entry(folder, ...file)));
    root.hidden = !files.length;
    root.open ||= files.some(([, { isLost }]) => isLost);
  });
  return root;
}
