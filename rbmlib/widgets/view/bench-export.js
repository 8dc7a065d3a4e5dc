// A page's machines outside the view: for its Python, and in the notebook that holds a reader's work.

function benchExport(store) {
  function toCell(machine, i) {
    const source = [
      `**A machine from the workbench:** ${benchSummary(machine)}. To see it, give this to **Paste link**:`,
      "",
      "```text", `?${linkQuery("workbench", benchToLink(machine.now))}`, "```",
      "",
      "```python", benchPython(machine.now), "```",
    ];
    const metadata = { rbm_bench: toRecord(machine) };
    return { cell_type: "markdown", id: `machine-${i + 1}`, metadata, source: source.join("\n").split(/(?<=\n)/) };
  }

  const recordsIn = (cell) => [cell?.metadata?.rbm_bench, ...Object.values(cell?.metadata?.[IN_CELL] ?? {})
    .map((written) => ({ ...withStorage(() => JSON.parse(written)), cell: cell.id }))];

  return {
    // By cell, what Workbench.resume takes: for each target what is on the screen, or else her latest.
    kept() {
      const shown = [...store.views].map(([home, { machine, since }]) => ({ ...home, now: machine.now, time: since }));
      const isShown = (one) =>
        shown.some(({ cell, start }) => cell === one.cell && tableKey(start) === tableKey(one.start));
      const all = [...shown, ...store.all().filter((one) => !one.isLinked && !isShown(one))]
        .sort((one, other) => other.time - one.time);
      const inCell = (id) => all.filter(({ cell }) => cell === id).map(({ start, now }) => ({ start, state: now }));
      return Object.fromEntries(all.map(({ cell }) => [cell, inCell(cell)]));
    },
    // For a workbench's cell, so that JupyterLab goes on from the page.
    metadata(id) {
      const own = store.all().filter(({ cell }) => cell === id);
      const records = own.map((one) => [one.id, JSON.stringify(toRecord({ ...one, cell: "" }))]);
      const shown = JSON.stringify(this.kept()[id]);
      return own.length ? { [IN_CELL]: { ...Object.fromEntries(records), shown } } : {};
    },
    cells: () => store.all().map(toCell),
    // Returns how many machines were new here.
    take: (cells) => [cells].flat().flatMap(recordsIn).filter((record) => store.add(record)).length,
  };
}
