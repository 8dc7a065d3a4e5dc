// What stands under the workbench's title: whose machine this is, and the others that are kept.

const FORGETFUL = "This browser will not store your work. To keep it, use Copy link.";

// As in "4 units on 3 bits, KL 0.0123, from a link".
function benchSummary({ now, isLinked }) {
  const kl = divergence(now.target, logProbabilities(now));
  const bits = counted(Math.log2(now.target.length), "bit");
  return `${counted(now.units.length, "unit")} on ${bits}, KL ${format(kl)}${isLinked ? ", from a link" : ""}`;
}

function benchShelf(machines, { store, forgetful = FORGETFUL }, redraw) {
  let removed = []; // since the workbench appeared

  // The button is about to go, so leave the keyboard on one that stays.
  const leaving = (act) => once((event) => {
    const root = event.target.closest(".rbm-figure");
    act();
    (root.querySelector(".rbm-shelf summary") ??
      root.querySelector(".rbm-tools button")).focus({ preventScroll: true });
  });

  function remove(machine) {
    removed = [...removed, store.get(machine.id) ?? machine];
    store.remove(machine.id);
  }

  function putBack() {
    store.add(removed.pop());
    redraw();
  }

  function row(machine) {
    // Earlier releases kept no time, and their machines have only a small number, for their order.
    const when = machine.time > 1e6 &&
      new Date(machine.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const name = benchSummary(machine);
    return h("li", {},
      h("span", {}, name, " ", when && h("small", {}, when)),
      button("Open", leaving(() => machines.open(machine)), { "aria-label": `Open ${name}` }),
      button("Remove", leaving(() => remove(machine)), { "aria-label": `Remove ${name}` }));
  }

  return () => [
    h("div", { role: "status" },
      machines.current().isLinked && h("div", { class: "rbm-banner" },
        h("span", {}, "This machine came by a link. Yours is kept apart, unchanged."),
        button("Back to mine", leaving(machines.leaveLink)),
        button("Make it mine", leaving(machines.keepLinked))),
      Boolean(machines.note()) && h("div", { class: "rbm-banner" }, h("span", {}, machines.note())),
      !machines.isSafe() && h("p", { class: "rbm-error" }, forgetful)),
    h("div", {}, machines.kept().length + removed.length > 0 && h("details", { class: "rbm-details rbm-shelf" },
      h("summary", {}, `Other machines (${machines.kept().length})`),
      h("ul", {}, machines.kept().map(row)),
      removed.length > 0 && button("Undo remove", leaving(putBack)))),
  ];
}
