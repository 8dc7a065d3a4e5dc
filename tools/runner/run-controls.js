// A button that runs something, with its Stop and the words that say how far it has come.

import { button, element } from "./dom.js";

export class RunControls {
  isBusy = false;
  #stop;
  #line = element("span", "rbm-code-status", "", { role: "status" });
  #progress = element("span", "rbm-code-progress");

  constructor(name, run, stop) {
    this.run = button(name, run);
    this.#stop = Object.assign(button("Stop", stop), { hidden: true, title: "Stopping restarts Python, which then forgets every name." });
    this.rest = [this.#stop, this.#line, this.#progress];
  }

  status(text) {
    this.#line.textContent = text;
  }

  progress(text) {
    this.#progress.textContent = text;
  }

  showBusy(isBusy) {
    if (!isBusy && document.activeElement === this.#stop) this.run.focus({ preventScroll: true });
    this.run.ariaDisabled = this.isBusy = isBusy;
    this.#stop.hidden = !isBusy;
  }
}
