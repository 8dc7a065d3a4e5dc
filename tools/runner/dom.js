// Small things that the runner's parts share. All that they show is set as text.

export function element(tag, className, textContent = "", properties = {}) {
  return Object.assign(document.createElement(tag), { className, textContent, ...properties });
}

// The second click of a double click may land on whatever the first has put under the pointer.
export const button = (name, act) => element("button", "", name, { type: "button", onclick: (event) => event.detail > 1 || act() });

export const addressOf = (content) => URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));

export const save = (content, download) => element("a", "", "", { href: addressOf(content), download }).click();

export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

let notice = null;

// At the foot of the window, since the reader may be anywhere on the page.
export function announce(...lines) {
  notice ??= document.body.appendChild(element("div", "rbm-notice", "", { role: "alert" }));
  notice.replaceChildren(...lines.map((line) => element("p", "", line)), button("Close", () => notice.replaceChildren()));
}
