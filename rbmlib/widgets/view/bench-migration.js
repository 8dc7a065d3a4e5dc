// Take up the machines that earlier releases stored for a chapter. Their lasting records stay where they are.
//
// Release 1.1 kept a link in the tab, under "rbm-figure INDEX PATH". Release 1.2 kept { past, now, future } in the tab and in the
// browser, under that key and " history TARGET"; the browser's also had the states of `others` tabs. For a workbench that
// the page's Python had made, it kept { spec, state } under "rbm-work CHAPTER figure CELL".

// The book's workbench is figure number `index` of its page, and stands in `cell`.
function takeUpBooksBench(store, { index, cell, start }) {
  const key = `rbm-figure ${index} ${location.pathname}`;
  const file = location.pathname.split("/").at(-1);
  const startOf = (name) => name.split(" ").at(-1).split(",").map(Number);
  // These had no time. The numbers put first the one that the release would have opened.
  for (const [name, record] of storedUnder("localStorage", `rbm-figure ${index} `)) {
    if (!name.includes(`/${file} history `)) continue;
    const home = { cell, start: startOf(name) };
    store.add({ ...record, ...home, time: name.startsWith(`${key} `) ? 3 : 2 }, name);
    for (const [i, now] of [record?.others ?? []].flat().entries()) store.add({ ...home, now, time: 1 }, `${name} ${i}`);
  }
  const link = withStorage(() => sessionStorage.getItem(key));
  const inTab = storedUnder("sessionStorage", `${key} history `).map(([name, record]) => [name, { ...record, start: startOf(name), time: 5 }]);
  if (link) inTab.push([key, { now: benchFromLink(new URLSearchParams(link)), start, time: 4 }]);
  for (const [name, record] of inTab) {
    const id = newId();
    store.add({ ...record, cell }, id);
    if (store.isSafe(id)) sessionStorage.removeItem(name);
  }
}

function takeUpPythonsBenches(store, chapter) {
  for (const [name, record] of storedUnder("localStorage", `rbm-work ${chapter} figure `)) {
    store.add({ cell: name.split(" ").at(-1), start: record?.spec?.start?.target, now: record?.state, time: 3 }, name);
  }
}

// Pairs of a key and its JSON.
function storedUnder(storage, prefix) {
  const entries = withStorage(() => Object.entries(window[storage])) ?? [];
  return entries.filter(([name]) => name.startsWith(prefix)).map(([name, written]) => [name, withStorage(() => JSON.parse(written))]);
}
