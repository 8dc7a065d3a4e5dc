// What Python has made for one cell, in place of the book's output: text, figures and files.

import { addressOf, button, element } from "./dom.js";
import { MAX_MEGABYTES } from "./limits.js";

const BUSY = "Python is busy. This figure will move when it has finished.";

export class Result {
  root = element("div", "rbm-result");
  figures = [];
  #cell;
  #text = element("pre", "rbm-code-output", "", { tabIndex: 0 });
  #files = element("div", "rbm-code-files");
  #note = element("div", "rbm-figure-note");
  #words = element("span", "", "", { role: "status" });
  #progress = element("span", "rbm-code-progress");
  #action = element("span", "");
  #hosts = element("div", "");
  #atRest = "";
  #books;

  constructor(cell) {
    this.#cell = cell;
    this.#books = cell.root.querySelector(".cell_output");
    this.#note.append(this.#words, this.#progress, this.#action);
    this.root.append(this.#text, this.#files, this.#note, this.#hosts);
    this.say("");
  }

  get text() {
    return this.#text.textContent;
  }

  get hasFigures() {
    return this.figures.length > 0 || this.#booksMounts().length > 0;
  }

  clear() {
    for (const link of this.#files.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    this.#text.replaceChildren();
    this.#files.replaceChildren();
  }

  print(text) {
    this.#text.append(text);
    window.rbmFitOutput(this.#text);
  }

  printError(text) {
    this.print(element("span", "rbm-code-error", text));
  }

  offer(path, bytes) {
    this.#files.append(bytes
      ? element("a", "", `Download ${path}`, { href: addressOf(bytes), download: path.split("/").at(-1) })
      : element("span", "", `${path} is over ${MAX_MEGABYTES} MB, too large to download from the page.`));
  }

  // The book's output is taken out whole, so its figures come back as the reader left them.
  replaceBooks(isReplaced) {
    if (isReplaced) this.#books?.remove();
    else if (this.#books && !this.#books.isConnected) this.root.after(this.#books);
  }

  showFigures(figures, words = "") {
    this.#atRest = figures.length ? words : "";
    this.say(this.#atRest);
    if (figures.length === this.figures.length && figures.every((figure, i) => figure === this.figures[i])) return;
    for (const figure of this.figures) figure.unmount();
    this.figures = figures;
    for (const [i, figure] of figures.entries()) figure.mount(this.#hosts, this.#booksMounts()[i]);
  }

  // A line above the figures, with a button if `name` is given.
  say(words, name, act) {
    if (this.#words.textContent !== words) this.#words.textContent = words;
    if (this.#action.textContent !== (name ?? "")) this.#action.replaceChildren(...(name ? [button(name, act)] : []));
    this.#note.hidden = !words;
  }

  rest() {
    this.say(this.#atRest);
  }

  // Any other message says more than this one, and is left standing.
  showBusy(isBusy, stop) {
    const words = this.#words.textContent;
    if (isBusy && words && words === this.#atRest) this.say(BUSY, "Stop", stop);
    else if (!isBusy && words === BUSY) this.rest();
  }

  progress(text) {
    this.#progress.textContent = text;
  }

  // What the reader has done to this cell's figures, for Python to do to those that it makes.
  settings() {
    const setting = (model, isBooks) => ({ spec: model.get("spec"), state: model.get("state"), isBooks });
    const kept = this.#cell.chapter.work.figures.get(this.#cell.id);
    return [
      ...this.figures.map((figure) => setting(figure, false)),
      ...this.#booksMounts().map((host) => setting(host.rbmModel, this.#books.isConnected)),
      ...(kept ? [{ ...kept, isBooks: false }] : []),
    ];
  }

  #booksMounts() {
    return [...(this.#books?.querySelectorAll(".rbm-mount") ?? [])].filter((host) => host.rbmModel);
  }
}
