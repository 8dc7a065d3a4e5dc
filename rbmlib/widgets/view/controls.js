// Native buttons, sliders and menus. The figure keeps their state, so the browser must not.

const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

// The second click of a double click may land on whatever has moved under the pointer.
const once = (act) => (event) => event.detail > 1 || act(event);

const flag = (on) => (on ? "" : undefined);

// `left` and `right` are buttons at the ends of the track. `readout` stands in for the shown value.
function slider({ label, shown, onmove, left, right, readout, under, continuous = true, ...range }) {
  const report = (event) => onmove(Number(event.target.value));
  const listener = { [continuous ? "oninput" : "onchange"]: report };
  return h("div", { class: "rbm-control" },
    h("span", { class: "rbm-name" }, label),
    readout ?? h("output", { "aria-live": "off" }, shown),
    h("div", { class: "rbm-track" },
      left,
      h("input", { type: "range", autocomplete: "off", "aria-label": label, "aria-valuetext": shown, ...listener, ...range }),
      right),
    under);
}

function menu(label, options, chosen, onchange, disabled) {
  return h("label", { class: "rbm-control" },
    h("span", { class: "rbm-name" }, label),
    h("select", { autocomplete: "off", disabled: flag(disabled), value: chosen, onchange: (event) => onchange(Number(event.target.value)) },
      options.map((option, i) => h("option", { value: i }, option))));
}

// JupyterLab stops what Enter would do by itself, so a field does it by hand.
function field(attributes) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || isForHost(event)) return;
    event.preventDefault();
    if (event.target.form) event.target.form.requestSubmit();
    else attributes.onchange?.(event);
  };
  return h("input", { type: "text", autocomplete: "off", spellcheck: "false", onkeydown, ...attributes });
}

// Keys such as Ctrl+S and Shift+Enter belong to the notebook. A figure keeps those that edit.
function isForHost({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (key === "Enter") return ctrlKey || metaKey || shiftKey || altKey;
  return (ctrlKey || metaKey) && key.length === 1 && !"acvxyz".includes(key.toLowerCase());
}
