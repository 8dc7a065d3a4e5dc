// Python does one job at a time. This starts it when one is due, and starts it afresh after a stop.
//
// A job is { key, rank, work(python), status(text), failed(error) }. A lower rank goes first, and a job
// whose key is waiting already is dropped.

import { Python } from "./python.js";

export class Queue {
  python = null;
  current = null;
  #waiting = [];
  #onchange;

  constructor(onchange) {
    this.#onchange = onchange;
  }

  add(job) {
    if (this.#waiting.some(({ key }) => key === job.key)) return;
    this.#waiting.push(job);
    this.#waiting.sort((a, b) => a.rank - b.rank);
    if (!this.current) this.#drain();
  }

  stop() {
    if (this.current) this.python.stop();
  }

  async #drain() {
    while ((this.current = this.#waiting.shift())) {
      this.#onchange();
      try {
        if (!this.python) await (this.python = new Python()).start(this.current.status);
        await this.current.work(this.python);
      } catch (error) {
        this.python.stop();
        this.python = null;
        for (const job of [this.current, ...this.#waiting.splice(0)]) job.failed?.(error);
      }
    }
    this.#onchange();
  }
}
