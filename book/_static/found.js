// Opens a search hit at its words, and marks them. The words come in the address, as ?found=...
// Sphinx's own marking neither scrolls nor ignores accents, and under this theme it never runs.
/* global rbmWords */

addEventListener("load", async () => {
  "use strict";
  const query = new URLSearchParams(location.search).get("found");
  const scope = document.querySelector(":target") ?? document.querySelector("article.bd-article");
  if (!query || !scope) return;

  // Every word that can be marked. A figure, a formula and an editor draw their own text.
  function* wordsIn(root) {
    const stemOf = new Map();
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      if (node.parentElement.closest(".rbm-mount, .math, .cm-editor, button, script, style")) continue;
      for (const { 0: word, index } of node.data.matchAll(/\d+(?:\.\d+)*|[\p{L}\p{M}\p{N}_]+/gu)) {
        if (!stemOf.has(word)) stemOf.set(word, [...rbmWords.stems(word)].join());
        yield { node, index, length: word.length, stem: stemOf.get(word) };
      }
    }
  }

  // As in the search, a word that the page lacks may be part of a longer one.
  const words = [...wordsIn(scope)];
  for (const wanted of rbmWords.stems(query)) {
    const whole = words.filter(({ stem }) => stem === wanted);
    const hits = whole.length || wanted.length < 3 ? whole : words.filter(({ stem }) => stem.includes(wanted));
    for (const word of hits) word.wanted = wanted;
  }

  // From the end, so that a mark leaves the earlier words' places as they are. Escape clears this class.
  const marked = words.filter(({ wanted }) => wanted);
  for (const word of [...marked].reverse()) {
    const range = new Range();
    range.setStart(word.node, word.index);
    range.setEnd(word.node, word.index + word.length);
    range.surroundContents((word.mark = Object.assign(document.createElement("span"), { className: "highlighted" })));
  }
  if (location.hash || performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;

  // The first passage with the most of the words, and one that is not folded away if there is a choice.
  const passages = new Map();
  for (const { mark, wanted } of marked) {
    const block = mark.closest("p, li, dt, pre, h1, h2, h3, h4") ?? mark;
    if (!passages.has(block)) passages.set(block, { mark, has: new Set() });
    passages.get(block).has.add(wanted);
  }
  const isFolded = ({ mark }) => Boolean(mark.closest(".toggle-hidden, details:not([open])"));
  const [best] = [...passages.values()].sort((a, b) => b.has.size - a.has.size || isFolded(a) - isFolded(b));
  if (!best) return;
  const solution = best.mark.closest(".solution"); // which she may not want to see yet
  if (!solution) best.mark.closest("details")?.setAttribute("open", "");
  const fold = solution ? null : best.mark.closest(".toggle-hidden");
  fold?.querySelector(":scope > .admonition-title").click();
  await window.MathJax?.startup?.promise; // typesetting moves everything down the page
  await document.fonts.ready;
  await Promise.allSettled(fold?.getAnimations({ subtree: true }).map(({ finished }) => finished) ?? []);
  (solution ?? best.mark).scrollIntoView({ behavior: "instant", block: "center" });
});
