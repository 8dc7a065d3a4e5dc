// The workbench in text: numbers to type, and its state as lines of Python.

// Typing may use a decimal comma, the figure's own minus sign, a fraction such as 1/3, or a natural
// logarithm such as ln 2 or −ln(1/3). Anything else is NaN.
function typedNumber(written) {
  const plain = (part) => {
    const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/.test(part) && !/^[-+]?[1-9]\d*,\d{3}$/.test(part); // 1,000 may be one or a thousand
    return isNumber ? Number(part.replace(",", ".")) : NaN;
  };
  const fraction = (part) => {
    const parts = part.split("/").map((side) => plain(side.trim()));
    return parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
  };
  const tidy = written.trim().toLowerCase().replaceAll("−", "-");
  const log = tidy.match(/^(-?)\s*(?:ln|log)\s*(?:\((.*)\)|([^/]*))$/);
  return log ? (log[1] ? -1 : 1) * Math.log(fraction(log[2] ?? log[3])) : fraction(tidy);
}

// Why a slider cannot take what was typed, or "" if it can.
function typingFault(written, range) {
  const x = typedNumber(written);
  if (Number.isNaN(x)) return "Not taken: type a number, such as 2.5, 1/3 or ln 2.";
  return isWithin(x, range) ? "" : `Not taken: ${format(x)} is outside ${format(range.min)} to ${format(range.max)}.`;
}

function typedTarget(target, use, redraw) {
  let [draft, fault, basis] = [null, "", null];

  function submit(event) {
    event.preventDefault();
    const weights = draft.map((written) => (written.trim() ? typedNumber(written) : 0));
    const [bad, total] = [weights.findIndex((weight) => !(weight >= 0 && weight < 1e300)), sum(weights)];
    if (bad >= 0) fault = `The entry for ${labelsOf(target())[bad]} must be a number, 0 or more, such as 0.25, 1/4 or 250.`;
    else fault = total ? "" : "Give at least one pattern some mass.";
    if (!fault) use(weights.map((weight) => (Math.abs(total - 1) < 1e-12 ? weight : weight / total)));
    redraw();
  }

  return () => {
    if (String(target()) !== basis) [draft, fault, basis] = [target().map((p) => String(Number(p.toPrecision(6)))), "", String(target())];
    return h("details", { class: "rbm-details" },
      h("summary", {}, "Type the target"),
      h("form", { class: "rbm-typed", onsubmit: submit },
        labelsOf(target()).map((label, v) => h("label", {}, label, field({ value: draft[v], oninput: (event) => (draft[v] = event.target.value) }))),
        h("button", { type: "submit" }, "Use these")),
      h("p", { role: "status", class: fault ? "rbm-error" : "rbm-hint" }, fault || "Probabilities or counts: they are scaled to sum to one."));
  };
}

function benchPython({ target, units, a }) {
  const labels = labelsOf(target);
  const masses = target.flatMap((p, v) => (p > 0 ? [`    "${labels[v]}": ${Number(p.toPrecision(12))},`] : []));
  return [
    "from rbmlib import RBM, Distribution, kl, pattern_unit",
    "",
    "target = Distribution.from_dict({", ...masses, "})",
    `rbm = RBM.uniform(${labels[0].length})`,
    ...units.map(({ pattern, lam }) => `rbm = rbm.add_unit(*pattern_unit("${labels[pattern]}", a=${a}, lam=${lam}))`),
    "print(kl(target, rbm))",
  ].join("\n");
}

const benchCode = (state) =>
  h("details", { class: "rbm-details" },
    h("summary", {}, "As rbmlib code"),
    h("pre", { class: "rbm-python", tabindex: 0 }, benchPython(state)));
