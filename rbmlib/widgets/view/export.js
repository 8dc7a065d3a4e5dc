// A figure as one standalone SVG or PNG file, in the colours it now has.

const PAINT = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-opacity", "stroke-linejoin",
  "font-size", "font-weight", "text-decoration", "paint-order", "stop-color", "stop-opacity",
];

function paintedCopy(panel) {
  const copy = panel.cloneNode(true);
  const fleeting = copy.querySelectorAll(".rbm-tip, .rbm-pointing"); // these are for the reader's hand
  copy.removeAttribute("class");
  const originals = panel.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((node, i) => {
    const style = getComputedStyle(originals[i]);
    for (const name of PAINT) node.setAttribute(name, style.getPropertyValue(name));
    for (const name of ["class", "tabindex", "role"]) node.removeAttribute(name);
  });
  for (const node of fleeting) node.remove();
  return copy;
}

function standalone(root, spec, caption) {
  const margin = 16;
  const area = root.querySelector(".rbm-panels").getBoundingClientRect();
  const { color, backgroundColor } = getComputedStyle(root);
  const title = wrap(spec.title, area.width, 16, 600);
  const lines = caption.filter(Boolean).flatMap((part) => wrap(part, area.width, 12));

  let foot = margin + 22 * title.length;
  const panels = [...root.querySelectorAll(".rbm-row")].flatMap((row) => {
    const top = foot + 12;
    foot = top + row.getBoundingClientRect().height;
    return [...row.children].map((panel) => {
      const copy = paintedCopy(panel);
      copy.setAttribute("x", margin + panel.getBoundingClientRect().left - area.left);
      copy.setAttribute("y", top);
      copy.setAttribute("overflow", "visible");
      return copy;
    });
  });

  const [width, height] = [area.width + 2 * margin, foot + 18 * lines.length + 8 + margin].map(Math.ceil);
  const holder = document.createElement("div");
  patch(holder, [h("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, fill: color },
    h("title", {}, spec.title),
    h("desc", {}, spec.description),
    h("rect", { width, height, fill: backgroundColor }),
    title.map((words, i) => h("text", { x: margin, y: margin + 15 + 22 * i, "font-size": 16, "font-weight": 600 }, words)),
    lines.map((words, i) => h("text", { x: margin, y: foot + 20 + 18 * i, "font-size": 12 }, words)))]);
  holder.firstChild.append(...panels);
  return new XMLSerializer().serializeToString(holder.firstChild);
}

// The chapter's file name and the figure's title, numbered if the chapter has several of that title.
function fileName(root, title) {
  const chapter = location.pathname.match(/([^/]+)\.(html|ipynb)$/)?.[1] ?? "";
  const namesakes = [...document.querySelectorAll(".rbm-figure")].filter((other) => other.getAttribute("aria-label") === title);
  const words = [decodeURIComponent(chapter), title, namesakes.length > 1 ? namesakes.indexOf(root) + 1 : ""];
  return words.join(" ").toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "figure";
}

function download(file, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function saveSvg(root, spec, caption) {
  download(new Blob([standalone(root, spec, caption)], { type: "image/svg+xml" }), `${fileName(root, spec.title)}.svg`);
}

function savePng(root, spec, caption) {
  const zoom = 3; // sharp on a full slide
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(standalone(root, spec, caption))}` });
  image.onload = () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: zoom * image.width, height: zoom * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((file) => download(file, `${fileName(root, spec.title)}.png`));
  };
}
