// How each exercise stands in this browser: true, false or "changed", as in verdicts.js.

import { element } from "./dom.js";
import { HOME } from "./python.js";
import { Store } from "./store.js";

const PATIENCE = 20_000; // milliseconds, lest a copy of the book without passed.html wait for ever
const LOOKS = {
  true: ["rbm-is-passed", "✓ ", "passed"],
  changed: ["rbm-is-changed", "? ", "changed since it passed"],
  false: ["", "", "not passed yet"],
};
const passed = new Store("rbm-passed");
let told = Promise.resolve();

// See passed.html. Returns the pairs of an exercise and its standing that it knows of, once it has noted these.
function askFrame(standings = []) {
  if (location.protocol !== "file:") return [];
  const list = new URLSearchParams(standings.map(([exercise, standing]) => [exercise, JSON.stringify(standing)]));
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
  const standings = passed.all();
  if (standings.length) told = Promise.race([askFrame(standings), new Promise((resume) => setTimeout(resume, PATIENCE))]);
}

export function notePassed(standings) {
  const news = [...standings].filter(([exercise, standing]) => passed.get(exercise) !== standing);
  for (const [exercise, standing] of news) passed.set(exercise, standing);
  if (news.length) tellPassed();
}

// From then on, leaving the page keeps no pass from the introduction.
export const whenTold = () => told;

// `exercises` has the number and the address of each one that has a check.
export function showPassed(root, exercises) {
  function draw(others) {
    const links = exercises.map(([number, href]) => {
      const [className, sign, words] = LOOKS[passed.get(number) ?? new Map(others).get(number)] ?? LOOKS.false;
      return element("a", className, `${sign}${number}`, { href, ariaLabel: `Exercise ${number}, ${words}` });
    });
    const count = (standing) => links.filter(({ className }) => className === LOOKS[standing][0]).length;
    const changed = count("changed") ? " A ? marks one whose code has changed since it passed." : "";
    root.replaceChildren(element("p", "", `In this browser you have passed ${count(true)} of the ${links.length} code exercises.${changed}`), ...links);
  }
  const refresh = async () => draw(await askFrame());
  draw([]);
  addEventListener("storage", ({ key }) => key?.startsWith("rbm-passed") && refresh());
  addEventListener("pageshow", refresh);
  document.addEventListener("visibilitychange", refresh);
}
