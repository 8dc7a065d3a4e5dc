// What counts as the same word, for the search page and for the page that a hit opens.
/* global Stemmer, stopwords */

window.rbmWords = (() => {
  "use strict";

  // "Montúfar" and "Montufar" are one word, and so are "p₁" and "p1".
  const unaccented = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "");

  // So are "Lindsey’s", "lindseys" and "Lindsey". "2.4" stays whole. The theme loads the stemmer late.
  function stems(text) {
    const plain = unaccented(text).toLowerCase().replace(/['’]s\b/g, "");
    const all = plain.match(/\d+(?:\.\d+)*|[\p{L}\d_]+/gu) ?? [];
    const stemmer = new Stemmer();
    return new Set(all.filter((word) => !stopwords.includes(word)).map((word) => stemmer.stemWord(word)));
  }

  return { unaccented, stems };
})();
