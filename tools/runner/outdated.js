// The line that marks an output, a figure or a verdict as out of date.

import { button, element } from "./dom.js";

const REASONS = {
  edited: () => "it is from before your edit.",
  printing: () => "it is from before your edit.",
  removed: () => "it used a cell that you have removed. Python forgets that cell when you reload the page.",
  module: ({ file }) => `Python read an older ${file} when it imported your module. Use importlib.reload and then Update, or reload the page.`,
  file: ({ file }) => `the file ${file} has changed.`,
  code: () => "code that it uses has changed.",
  name: ({ name }) => `another cell has since set ${name}.`,
};

export class OutdatedNote {
  root = element("div", "rbm-outdated-note", "", { hidden: true });
  #words = element("span", "");
  #button;

  constructor(update) {
    this.#button = button("Update", update);
    this.root.append(this.#words, this.#button);
  }

  // `faults` are from runs.js. The cell's own Run button is at hand where she is typing.
  show(faults, subject) {
    const fault = Object.keys(REASONS).map((why) => faults.find((one) => one.why === why)).find(Boolean);
    const words = fault ? `${subject} is out of date: ${REASONS[fault.why](fault)}` : "";
    if (this.#words.textContent !== words) this.#words.textContent = words;
    this.#button.hidden = !faults.some(({ why }) => ["module", "file", "code", "name"].includes(why));
    this.root.hidden = !fault;
  }
}
