// A figure's state as a link: to copy, to paste, and to arrive by.

const DAMAGED = "The link is damaged or cut short, so this figure does not show its settings.";
const arrived = new Set(); // a figure that is mounted again must not follow the address again

// A link that opens with _v must close with _end, so one that was cut short shows it. Links from
// releases 1.0 and 1.1 have neither.
const linkQuery = (name, pairs) => new URLSearchParams([["_v", 2], ["_figure", name], ...pairs, ["_end", 1]]);
const isCut = (asked) => asked.has("_v") && !/^1[^\p{L}\p{N}]*$/u.test(asked.get("_end"));

// Only the part after "?" counts, so a link to a file on someone else's disk will do. The sentence
// around a link, and its punctuation, are no part of it.
function queryIn(written) {
  const query = written.match(/[^?\s]*_(v|figure)=[^?#\s]*/)?.[0] ?? "";
  return new URLSearchParams(query.replace(/[.,;:!)\]>"'”’]+$/, ""));
}

// `isInBook` says that the page's address leads to a figure of this name.
function links(name, figure, redraw, isInBook) {
  let box = null; // what is open under the title: a link to copy, a field to paste in, or a fault

  const query = () => linkQuery(name, figure.toLink());
  // The cut may even fall within the figure's name.
  const isForUs = (asked) => (isCut(asked) && [...asked].length <= 2 ? name.startsWith(asked.get("_figure") ?? "") : asked.get("_figure") === name);

  // Returns { fault } if the figure has to stay as it is, and otherwise null.
  function open(asked) {
    if (!isForUs(asked)) {
      return { fault: asked.has("_figure") ? "That link is for another figure." : "That is not a link to a figure. Paste the whole of it." };
    }
    const state = !isCut(asked) && figure.fromLink(asked);
    if (!state) return { fault: DAMAGED };
    (figure.visit ?? figure.load)(state);
    return null;
  }

  const show = (next) => {
    box = next;
    redraw();
  };

  async function copy() {
    const url = new URL(location.href);
    [url.search, url.hash] = [query(), ""];
    const href = isInBook ? url.href : url.search;
    const copied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
    show({ href, label: `${copied ? "Copied" : "Copy this link"}${isInBook ? "" : ", for Paste link"}` });
  }

  function paste(event) {
    event.preventDefault();
    const { draft } = box;
    const answer = open(queryIn(draft));
    show(answer && { draft, ...answer });
  }

  function startPasting(event) {
    const root = event.target.closest(".rbm-figure");
    show(box?.draft === undefined ? { draft: "" } : null);
    root.querySelector(".rbm-link input")?.focus();
  }

  return {
    close: () => (box = null),
    tools: (canCopy) => [canCopy && button("Copy link", copy), figure.toLink().length > 0 && button("Paste link", startPasting)],
    query,
    open,

    // What the reader last did in this tab wins over the address, unless they have just followed a
    // link. Returns whether they have.
    arrive(isRemembered) {
      const asked = queryIn(location.search);
      if (!isForUs(asked) || arrived.has(name) || (isRemembered && !isNewVisit())) return false;
      arrived.add(name);
      box = open(asked);
      return true;
    },

    draw: () => h("div", { role: "status" },
      box?.href && h("label", { class: "rbm-link" }, box.label,
        field({ readonly: "", value: box.href, onfocus: (event) => event.target.select() })),
      box?.draft !== undefined && h("form", { class: "rbm-link", onsubmit: paste },
        field({ "aria-label": "A link to this figure", value: box.draft, oninput: (event) => (box.draft = event.target.value) }),
        h("button", { type: "submit" }, "Open")),
      box?.fault && h("p", { class: "rbm-error" }, box.fault)),
  };
}
