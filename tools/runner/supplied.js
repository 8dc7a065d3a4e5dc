// What a cell says, after a run, of the cells that were run for it and of those that were not.

import { button, element } from "./dom.js";

const WITHHELD = {
  stopped: " was not run, because you stopped Python. ",
  below: " is further down, and has not been run. ",
  ran: " was not run again for you. Run it yourself. ",
  changes: " was not run, because it would change something of yours. ",
};

const listed = (parts) => parts.flatMap((part, i) => (i ? [i < parts.length - 1 ? ", " : " and ", part] : [part]));
const link = (id, before, names) => {
  const root = element("a", "", before, { href: `#cell-${id}` });
  root.append(...listed(names.map((name) => element("code", "", name === "*" ? "import *" : name))));
  return root;
};

// `events` are Python's. `skips` says that cells of hers above have not been run. `fromBelow` has
// facts, as in runs.js. `runBoth` takes a cell's id.
export function suppliedWords(events, skips, fromBelow, runBoth) {
  const supplied = (whole) => events.filter((event) => event.supplying && event.whole === whole);
  const cells = supplied(true).map(({ supplying, names }) => link(supplying, "the cell that sets ", names));
  const lines = supplied(false).map(({ supplying, names }) => link(supplying, "", names));
  const late = fromBelow.map(({ from, name }) => link(from, "", [name]));
  return [
    ...(cells.length ? ["Python first ran ", ...listed(cells), ". "] : []),
    ...(lines.length ? [cells.length ? "It also" : "Python", " ran the lines that give ", ...listed(lines), ". "] : []),
    ...(skips ? ["Python has not run all your cells above; Run all does. "] : []),
    ...(fromBelow.length ? ["It used ", ...listed(late), " as a cell below left it. "] : []),
    ...events.filter(({ withheld }) => withheld).flatMap(({ withheld, name, why }) => [
      link(withheld, "The cell that sets ", [name]), WITHHELD[why],
      ...(why === "below" ? [button("Run both", () => runBoth(withheld)), " "] : []),
    ]),
  ];
}
