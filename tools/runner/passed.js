// Which exercises this browser has passed.

import { element } from "./dom.js";
import { HOME } from "./python.js";
import { Store } from "./store.js";

const PATIENCE = 20_000; // milliseconds, lest a copy of the book without passed.html wait for ever
const passed = new Store("rbm-passed");
let told = Promise.resolve();

// See passed.html. Returns the exercises that it knows of, once it has noted these.
function askFrame(exercises = []) {
  if (location.protocol !== "file:") return [];
  const list = new URLSearchParams(exercises.map((exercise) => ["passed", exercise]));
  const frame = element("iframe", "", "", { hidden: true, src: new URL(`passed.html#${list}`, HOME) });
  return new Promise((resolve) => {
    addEventListener("message", function hear({ source, data }) {
      if (source !== frame.contentWindow) return;
      removeEventListener("message", hear);
      frame.remove();
      resolve(data);
    });
    document.body.append(frame);
  });
}

// All of them each time, since the page may have been left before an earlier frame had loaded.
export function tellPassed() {
  const exercises = passed.all().map(([exercise]) => exercise);
  if (exercises.length) told = Promise.race([askFrame(exercises), new Promise((resume) => setTimeout(resume, PATIENCE))]);
}

export function notePassed(exercise) {
  passed.set(exercise, true);
  tellPassed();
}

// From then on, leaving the page keeps no pass from the introduction.
export const whenTold = () => told;

// `exercises` has the number and the address of each one that has a check.
export function showPassed(root, exercises) {
  function draw(others) {
    const links = exercises.map(([number, href]) => {
      const isPassed = passed.get(number) || others.includes(number);
      return element("a", isPassed ? "rbm-is-passed" : "", isPassed ? `✓ ${number}` : number, { href, ariaLabel: `Exercise ${number}, ${isPassed ? "passed" : "not passed yet"}` });
    });
    const done = links.filter((link) => link.className).length;
    root.replaceChildren(element("p", "", `In this browser you have passed ${done} of the ${links.length} code exercises.`), ...links);
  }
  const refresh = async () => draw(await askFrame());
  draw([]);
  addEventListener("storage", ({ key }) => key?.startsWith("rbm-passed") && refresh());
  addEventListener("pageshow", refresh);
  document.addEventListener("visibilitychange", refresh);
}
