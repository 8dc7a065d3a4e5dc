// What a figure in a page remembers.

// Storage may be forbidden or full. The figure then works as ever, but forgets.
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// Otherwise the reader has reloaded the page, or come Back to it.
const isNewVisit = () => performance.getEntriesByType("navigation")[0]?.type === "navigate";

// The settings, written as a link, for Back and reload. recall() says whether this tab has shown the figure before.
const tabMemory = (key, link) => ({
  save: () => withStorage(() => sessionStorage.setItem(key, link.query())),
  recall() {
    const kept = withStorage(() => sessionStorage.getItem(key));
    if (kept) link.open(new URLSearchParams(kept));
    return Boolean(kept);
  },
});
