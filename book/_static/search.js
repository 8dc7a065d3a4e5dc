// Puts the book's own names first in a search. Sphinx alone finds a title only if the query is
// half of it, letter for letter, does not know where a term is defined, and minds accents.
/* global BOOK_NAMES, Scorer, Search, rbmWords */

(() => {
  "use strict";
  const { stems: words, unaccented } = rbmWords;

  const initials = (name) => name.replace(/^[\d. ]*(The )?/, "").split(" ").map(([letter]) => letter).join("").toUpperCase();

  // The names that hold every word of the query, each with its number of other words. "DBN" is all of a name.
  function matches(query) {
    const wanted = [...words(query)];
    return BOOK_NAMES.flatMap((entry) => {
      if (query.length > 1 && query === initials(entry.name)) return [{ ...entry, extra: 0 }];
      const has = words(entry.name);
      return wanted.length && wanted.every((word) => has.has(word)) ? [{ ...entry, extra: has.size - wanted.length }] : [];
    }).sort((a, b) => a.kind - b.kind || a.extra - b.extra);
  }

  // As Sphinx writes a hit: [page, title as HTML, anchor, description, score, file].
  function hit({ name, page, anchor }) {
    const { docnames, filenames, titles } = Search._index;
    const number = docnames.indexOf(page);
    const text = Object.assign(document.createElement("span"), { textContent: name }).innerHTML;
    const title = !anchor || text === titles[number] ? titles[number] : `${titles[number]} > ${text}`;
    return [page, title, anchor && `#${anchor}`, null, 0, filenames[number]];
  }

  // Of pages that merely use a word, the earliest is the likeliest to explain it.
  Scorer.score = ([page, , , , score]) => score - Search._index.docnames.indexOf(page) / 1000;

  // Accents go from the index, and from the query.
  for (const index of [Search._index.terms, Search._index.titleterms]) {
    for (const [term, pages] of Object.entries(index)) {
      const plain = unaccented(term);
      if (plain !== term) index[plain] = [...new Set([index[plain] ?? [], pages].flat())];
    }
    if (!Object.hasOwn(index, "constructor")) index.constructor = []; // or Sphinx finds Object's, and throws
  }
  const sphinxParse = Search._parseQuery;
  Search._parseQuery = (query) => sphinxParse(unaccented(query));

  const sphinxSearch = Search._performSearch;
  Search._performSearch = (query, ...rest) => {
    const names = matches(query.trim());
    const others = sphinxSearch(query, ...rest).reverse(); // Sphinx keeps its best hit last
    const ranked = [
      ...names.filter(({ extra, page }) => !extra && !page.includes("/appendix/")).map(hit),
      ...others.filter(([, title]) => title === `rbmlib.${query.trim()}`),
      ...names.map(hit),
      ...others,
    ];
    const first = ([page, , anchor], i) => ranked.findIndex((other) => other[0] === page && other[2] === anchor) === i;
    // found.js marks the words on the page. A chapter that was asked for by number opens at its top.
    const wholePages = new Set(names.filter(({ anchor }) => !anchor).map(({ page }) => page));
    const address = (page, anchor) => (!anchor && wholePages.has(page) ? "" : `?${new URLSearchParams({ found: query })}${anchor}`);
    return ranked.filter(first).map(([page, title, anchor, ...more]) => [page, title, address(page, anchor), ...more]).reverse();
  };
})();
