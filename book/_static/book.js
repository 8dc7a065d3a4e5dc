// What the theme lacks: for phones, print, and pages opened from disk.
/* global MathJax */

(() => {
  "use strict";
  const onDisk = location.protocol === "file:";

  // On a phone the page's contents are a drawer, which would stay open over the chosen section.
  addEventListener("click", (event) => {
    const link = event.target.closest?.("dialog[open] a[href^='#']");
    if (!link) return;
    link.closest("dialog").close();
    requestAnimationFrame(() => document.getElementById(link.hash.slice(1))?.scrollIntoView());
  });

  // A link opens the fold that it points into, and a link to a theorem its proof. A search opens no solution.
  const unfold = (box) => box?.querySelector(":scope.toggle-hidden > .admonition-title")?.click();
  function unfoldTarget() {
    const isSearch = new URLSearchParams(location.search).has("found");
    unfold(document.querySelector(":target")?.closest(isSearch ? ".admonition:not(.solution)" : ".admonition"));
    unfold(document.querySelector(".theorem:target ~ .proof"));
  }
  addEventListener("load", unfoldTarget);
  addEventListener("hashchange", unfoldTarget);

  // Typesetting moves everything down the page after the browser has gone to the anchor.
  addEventListener("load", async () => {
    if (!location.hash || performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    document.getElementById(location.hash.slice(1))?.scrollIntoView({ behavior: "instant" });
  });

  // Paper is white, whatever the screen is.
  let screenTheme = null;
  function printing(on) {
    if (on) document.querySelectorAll(".proof").forEach(unfold); // a fold would be left out
    const { dataset } = document.documentElement;
    if (on) [screenTheme, dataset.theme] = [screenTheme ?? dataset.theme, "light"];
    else if (screenTheme) [dataset.theme, screenTheme] = [screenTheme, null];
  }
  addEventListener("beforeprint", () => printing(true));
  addEventListener("afterprint", () => printing(false));
  matchMedia("print").addEventListener("change", (event) => printing(event.matches));

  if (!onDisk) return;

  // A link to a notebook on disk would open it as raw JSON.
  window.saveNotebook = (name, text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  };
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href$='.ipynb']");
    if (!link) return;
    event.preventDefault();
    document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js` }));
  });

  // MathJax's speech and folding must fetch files, which a page on disk may not. Once switched on
  // they are remembered, and no later page would be typeset. Screen readers still get MathML.
  try {
    const settings = JSON.parse(localStorage.getItem("MathJax-Menu-Settings")) ?? {};
    for (const name of ["explorer", "collapsible", "autocollapse", "renderer"]) delete settings[name];
    localStorage.setItem("MathJax-Menu-Settings", JSON.stringify(settings));
  } catch {
    // Without storage, nothing was remembered either.
  }
  addEventListener("load", async () => {
    if (!(await window.MathJax?.startup?.promise?.then(() => true))) return;
    const { menu } = MathJax.startup.document.menu;
    for (const item of ["Activate", "Collapsible", "AutoCollapse"]) menu.findID("Accessibility", item)?.disable();
  });
})();
