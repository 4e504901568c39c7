// A short table that is too wide for its place gives each row a block of labelled figures.
import { all, one } from "../dom.js";

// A longer table is read down its columns, and is better scrolled.
const MOST_ROWS = 12;

/** @type {WeakMap<Element, number>} */
const widths = new WeakMap();

const observer = new ResizeObserver((entries) => {
  for (const { target: scroller } of entries) {
    if (!scroller.isConnected) observer.unobserve(scroller);
    if (widths.get(scroller) === scroller.clientWidth) continue;
    widths.set(scroller, scroller.clientWidth);
    // A frame later, since an observer may not resize what it is observing.
    requestAnimationFrame(() => arrange(scroller));
  }
});

/** The working's tables of sums are added up by column, so they always scroll. @param {Element} scroller */
function arrange(scroller) {
  if (scroller.closest("#working")) return;
  scroller.classList.remove("stacked");
  scroller.classList.toggle("stacked", scroller.scrollWidth > scroller.clientWidth);
}

/** @param {HTMLElement} block @param {string[]} columns */
export function stackIfTooWide(block, columns) {
  const rows = all("tbody tr", block);
  if (!columns.length || rows.length > MOST_ROWS) return;
  for (const row of rows) {
    for (const [index, cell] of all("th, td", row).entries())
      cell.dataset.label = columns[index] ?? "";
  }
  observer.observe(one(".scroller", block));
}
