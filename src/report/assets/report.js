"use strict";

function sortBy(head) {
  const sign = head.ariaSort === "ascending" ? -1 : 1;
  for (const other of head.parentNode.cells) other.ariaSort = null;
  head.ariaSort = sign > 0 ? "ascending" : "descending";
  const compare = (first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[head.cellIndex]);
    // Blanks go last either way.
    if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
    if (a.dataset.value && b.dataset.value) return sign * (a.dataset.value - b.dataset.value);
    return sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
  };
  // Each variant has a body of its own, so that its rows stay together.
  for (const body of head.closest("table").tBodies) body.append(...[...body.rows].sort(compare));
}

async function savePng(figure) {
  const svg = figure.querySelector("svg");
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(svg));
  await image.decode();
  const { width, height } = svg.viewBox.baseVal;
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * width, height: 2 * height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const link = { href: canvas.toDataURL("image/png"), download: figure.dataset.name + ".png" };
  Object.assign(document.createElement("a"), link).click();
}

for (const button of document.querySelectorAll("th button")) {
  button.onclick = () => sortBy(button.parentNode);
}
for (const figure of document.querySelectorAll("figure")) {
  const button = { textContent: "Save as PNG", onclick: () => savePng(figure) };
  figure.append(Object.assign(document.createElement("button"), button));
}

// Paper cannot unfold anything.
let folded = [];
addEventListener("beforeprint", () => {
  folded = document.querySelectorAll("details:not([open])");
  folded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
