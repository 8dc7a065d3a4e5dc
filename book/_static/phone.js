// What a narrow screen needs to show outputs and tables without scrolling sideways. See phone.css.

(() => {
  "use strict";

  // The Run buttons call this too, for what a cell prints.
  window.rbmFitOutput = (pre) => {
    pre.style.setProperty("--columns", Math.max(1, ...pre.textContent.split("\n").map((line) => line.length)));
  };

  // A table that is too wide becomes a list of its rows, each value beside its column's heading.
  function fitTable(table) {
    table.classList.remove("rbm-stacked");
    table.classList.toggle("rbm-stacked", table.offsetWidth > table.parentElement.clientWidth + 1);
  }

  function label(table) {
    const headings = [...table.tHead.rows[0].cells];
    for (const row of table.tBodies[0].rows) {
      for (const [i, cell] of [...row.cells].entries()) {
        const heading = Object.assign(document.createElement("div"), { className: "rbm-column-name" });
        heading.append(...headings[i].cloneNode(true).childNodes);
        cell.prepend(heading);
      }
    }
  }

  addEventListener("DOMContentLoaded", () => {
    for (const pre of document.querySelectorAll(".cell_output .highlight pre")) window.rbmFitOutput(pre);
    const tables = [...document.querySelectorAll(".bd-article table.table:has(thead)")];
    const narrow = matchMedia("(max-width: 480px)");
    async function fitTables() {
      if (!narrow.matches) return;
      await window.MathJax?.startup?.promise; // formulas have no width until then
      for (const table of tables) {
        fitTable(table);
        if (table.matches(".rbm-stacked:not(:has(.rbm-column-name))")) label(table);
      }
    }
    addEventListener("load", fitTables);
    let width = innerWidth; // a phone changes the height as it scrolls, which needs nothing
    addEventListener("resize", () => {
      if (innerWidth !== width) fitTables();
      width = innerWidth;
    });
  });
})();
