// Python's tables, as HTML.
import { element, fromTemplate, one, showParagraphs } from "../dom.js";
import { stackIfTooWide } from "./stacking.js";

const LINGER_MS = 300;
/** @type {WeakMap<Element, number>} */
const fading = new WeakMap();

/** @param {HTMLElement} place @param {Cell} cell */
export function showCell(place, { text, stat, value }) {
  place.textContent = text;
  if (stat) Object.assign(place.dataset, { stat, value: value ?? "" });
  return place;
}

/** @param {string} name */
export function columnHeading(name) {
  return name ? Object.assign(element("th", name), { scope: "col" }) : element("td");
}

/** @param {Block} block */
export function blockElement({ title, columns, rows, notes }) {
  const block = fromTemplate("block", { title });
  one(".scroller", block).ariaLabel = title;
  if (columns.length) one("thead tr", block).append(...columns.map(columnHeading));
  else one("thead", block).remove();
  for (const [name, ...cells] of rows) {
    const row = one("tbody", block).appendChild(element("tr"));
    row.append(Object.assign(showCell(element("th"), name), { scope: "row" }));
    row.append(...cells.map((cell) => showCell(element("td"), cell)));
  }
  showParagraphs(one(".notes", block), notes);
  stackIfTooWide(block, columns);
  return block;
}

/** It fades soon. A delay in CSS would have it painted anew at each edit. @param {HTMLElement} place */
export function outdate(place) {
  if (place.classList.contains("stale")) return;
  place.classList.add("stale");
  const fade = () => place.classList.add("faded");
  fading.set(place, window.setTimeout(fade, LINGER_MS));
}

/** Mark an output as belonging to the current data. @param {HTMLElement} place */
export function fresh(place) {
  clearTimeout(fading.get(place));
  place.classList.remove("stale", "faded");
  return place;
}

/** @param {string} selector @param {Block[]} blocks */
export function showBlocks(selector, blocks) {
  fresh(one(selector)).replaceChildren(...blocks.map(blockElement));
}

/** @param {string} selector @param {{ blocks: Block[], problem: string }} part */
export function showBlocksOrProblem(selector, { blocks, problem }) {
  showBlocks(selector, blocks);
  one(selector).append(Object.assign(element("p", problem), { className: "notice" }));
}
