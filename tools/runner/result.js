// What Python has made for one cell, in place of the book's output: text, figures and files.

import { addressOf, button, element } from "./dom.js";
import { MAX_MEGABYTES } from "./limits.js";

const DRAWING = "Python is drawing this figure…";
const BUSY = "Python is busy. This figure will move when it has finished.";

export class Result {
  root = element("div", "rbm-result");
  figures = [];
  #text = element("pre", "rbm-code-output", "", { tabIndex: 0 });
  #files = element("div", "rbm-code-files");
  #note = element("div", "rbm-figure-note");
  #words = element("span", "", "", { role: "status" });
  #progress = element("span", "rbm-code-progress");
  #action = element("span", "");
  #hosts = element("div", "");
  #atRest = "";
  #busyStop = null;
  #drawingStop = null;
  #books;

  constructor(cell) {
    this.#books = cell.root.querySelector(".cell_output");
    this.#note.append(this.#words, this.#progress, this.#action);
    this.root.append(this.#text, this.#files, this.#note, this.#hosts);
    this.#say();
  }

  get text() {
    return this.#text.textContent;
  }

  get isDrawing() {
    return Boolean(this.#drawingStop);
  }

  get isEmpty() {
    return !this.#books?.isConnected && !this.figures.length && !this.#text.hasChildNodes() && !this.#files.hasChildNodes();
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

  rewriteLine(line) {
    this.#text.textContent = this.text.slice(0, this.text.lastIndexOf("\n") + 1);
    this.print(line);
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
    this.#atRest = words;
    this.#say();
    if (figures.length === this.figures.length && figures.every((figure, i) => figure === this.figures[i])) return;
    for (const figure of this.figures) figure.unmount();
    this.figures = figures;
    for (const [i, figure] of figures.entries()) figure.mount(this.#hosts, this.#booksMounts()[i]);
  }

  showDrawing(isDrawing, stop) {
    this.#drawingStop = isDrawing ? stop : null;
    this.#say();
  }

  showBusy(isBusy, stop) {
    this.#busyStop = isBusy ? stop : null;
    this.#say();
  }

  progress(text) {
    this.#progress.textContent = text;
  }

  // What the reader has done to this cell's figures, for Python to do to those that it makes.
  settings() {
    const setting = (model, isBooks) => ({ spec: model.get("spec"), state: model.get("state"), isBooks });
    return [
      ...this.figures.map((figure) => setting(figure, false)),
      ...this.#booksMounts().map((host) => setting(host.rbmModel, this.#books.isConnected)),
    ];
  }

  // The line above the figures.
  #say() {
    const stop = this.#drawingStop ?? (this.figures.length ? this.#busyStop : null);
    const words = this.isDrawing ? DRAWING : stop ? BUSY : this.#atRest;
    if (this.#words.textContent !== words) this.#words.textContent = words;
    if (this.#action.hasChildNodes() !== Boolean(stop)) this.#action.replaceChildren(...(stop ? [button("Stop", stop)] : []));
    this.#note.hidden = !words;
    this.root.classList.toggle("rbm-drawing", this.isDrawing);
  }

  #booksMounts() {
    return [...(this.#books?.querySelectorAll(".rbm-mount") ?? [])].filter((host) => host.rbmModel);
  }
}
