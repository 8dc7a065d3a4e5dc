// What surrounds every figure: its title, tools and description, and the redrawing loop.
//
// A figure is { start, load, draw, toLink, fromLink }, and may add { onkeydown, stop }. draw(room) returns
// the figure's parts, from the top down: `above`, `rows` of panels, `below`, `lowerRows` and `folded`. It also
// returns any `tools` of its own, the `values` of its read-outs, and its `settings` in words.
//
// A figure that keeps its own work adds recall(), to begin with; follow(), for a change of the model's state;
// and visit(state), for a link. It `hasWholeLink` if its links need none of the code that made it.
//
// `where` has the figure's `cell`, the `store` of machines, whether it `isInBook` by name, and for
// the book's own figure a `storageKey`. mount() returns a function that takes the figure away, after
// which the host can be used again.

const SLIDING_MS = 100; // a slider that moves again so soon is being dragged

function mount(host, model, where) {
  const { storageKey } = where;
  const root = host.appendChild(document.createElement("div"));
  const { kind, name, title } = model.get("spec");
  root.className = "rbm-figure";
  root.setAttribute("role", "figure");
  root.setAttribute("aria-label", title);
  root.dataset.figure = name;

  let [room, tablesOpen] = [0, false];
  const setState = (state) => {
    model.set("state", state);
    memory?.save();
    model.save_changes();
  };
  const figure = { Explorer: explorer, Workbench: workbench }[kind](model, setState, redraw, where);
  const link = links(name, figure, redraw, where.isInBook);
  const memory = storageKey && !figure.recall ? tabMemory(storageKey, link) : null;
  root.addEventListener("keydown", (event) => figure.onkeydown?.(event));
  // JupyterLab takes every key for its own shortcuts, unless the focused element says not to.
  function claimKey(event) {
    if (!root.contains(event.target)) return;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isForHost(event));
    // What she has typed must reach Python ahead of the cell that this key runs.
    if (event.key === "Enter" && isForHost(event) && event.target.type === "text") event.target.dispatchEvent(new Event("change"));
  }
  addEventListener("keydown", claimKey, true);

  let [lastInput, slidesUntil] = [-Infinity, 0];
  root.addEventListener("input", () => {
    const now = performance.now();
    if (now - lastInput < SLIDING_MS) slidesUntil = now + SLIDING_MS;
    lastInput = now;
  }, true);

  function redraw() {
    if (!room) return;
    const spec = model.get("spec");
    const { above, rows, below, lowerRows = [], folded, tools, values, settings, stale, held } = figure.draw(room);
    const caption = [settings, values.map(([name, value]) => `${name}: ${format(value)}`)].map((part) => part.join("; "));
    const toggle = (event) => {
      tablesOpen = event.target.open;
      redraw();
    };
    root.classList.toggle("rbm-stale", Boolean(stale));
    // A single step glides, but what is being dragged must not lag behind.
    root.classList.toggle("rbm-held", Boolean(held) || performance.now() < slidesUntil);
    patch(root, [
      h("div", { class: "rbm-top" },
        h("div", { class: "rbm-title" }, spec.title),
        h("div", { class: "rbm-tools" },
          tools,
          settings.length > 0 && button("Reset", () => figure.load(figure.start())),
          button("Save SVG", () => saveSvg(root, spec, caption)),
          button("Save PNG", () => savePng(root, spec, caption)),
          link.tools(Boolean(storageKey || figure.hasWholeLink)))),
      link.draw(),
      above,
      h("div", { class: "rbm-panels" }, rows.map(panelRow)),
      below,
      h("div", {}, lowerRows.map(panelRow)),
      folded,
      h("details", { class: "rbm-details", ontoggle: toggle },
        h("summary", {}, "Description and numbers"),
        h("p", {}, spec.description),
        tablesOpen && h("div", { class: "rbm-tables" }, [...rows, ...lowerRows].flat().map(numberTable))),
    ]);
  }

  function resize() {
    const style = getComputedStyle(root);
    const width = Math.floor(root.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight));
    if (!(width > 100) || width === room) return; // hidden for now
    room = width;
    root.classList.add("rbm-still");
    redraw();
    root.getBoundingClientRect(); // apply the new geometry before bars may glide again
    root.classList.remove("rbm-still");
  }

  const isRemembered = (memory ?? figure).recall?.();
  if (storageKey && link.arrive(isRemembered)) {
    addEventListener("load", async () => {
      await window.MathJax?.startup?.promise; // typesetting moves the figure down the page
      root.scrollIntoView(); // its top, where it says what came of the link
    });
  }
  const listeners = [
    ["change:state", link.close],
    ["change:state", () => figure.follow?.()],
    ...["state", "spec", "scene", "drawn", "error"].map((trait) => [`change:${trait}`, redraw]),
  ];
  for (const listener of listeners) model.on(...listener);
  // Redrawing inside the observer would change the height it watches, which browsers report.
  const observer = new ResizeObserver(() => requestAnimationFrame(resize));
  observer.observe(root);
  resize();
  return () => {
    room = 0;
    root.remove();
    observer.disconnect();
    figure.stop?.();
    removeEventListener("keydown", claimKey, true);
    for (const listener of listeners) model.off(...listener);
  };
}
