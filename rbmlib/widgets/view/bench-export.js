// A page's machines outside the view: for its Python, and in the notebook that holds a reader's work.

function benchExport(store) {
  function toCell(machine, i) {
    const source = [
      `**A machine from the workbench:** ${benchSummary(machine)}. To see it, give this to a workbench's **Paste link**:`,
      "",
      "```text", `?${linkQuery("workbench", benchToLink(machine.now))}`, "```",
      "",
      "```python", benchPython(machine.now), "```",
    ];
    return { cell_type: "markdown", id: `machine-${i + 1}`, metadata: { rbm_bench: toRecord(machine) }, source: source.join("\n").split(/(?<=\n)/) };
  }

  return {
    // By cell, what Workbench.resume takes: for each target what is on the screen, or else her latest.
    kept() {
      const shown = [...store.views].map(([home, { machine, since }]) => ({ ...home, now: machine.now, time: since }));
      const isShown = (one) => shown.some(({ cell, start }) => cell === one.cell && tableKey(start) === tableKey(one.start));
      const all = [...shown, ...store.all().filter((one) => !one.isLinked && !isShown(one))].sort((one, other) => other.time - one.time);
      const inCell = (id) => all.filter(({ cell }) => cell === id).map(({ start, now }) => ({ start, state: now }));
      return Object.fromEntries(all.map(({ cell }) => [cell, inCell(cell)]));
    },
    metadata: () => ({}),
    cells: () => store.all().map(toCell),
    // Returns how many machines were new here.
    take: (cells) => [cells].flat().filter((cell) => store.add(cell?.metadata?.rbm_bench)).length,
  };
}
