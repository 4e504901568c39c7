// The table of points, a page at a time. Rows are updated in place, which keeps the focus.
import { all, element, fromTemplate, onClick, one } from "../dom.js";
import { tryEdit } from "../edits.js";
import { ask } from "../python.js";
import { columnHeading, fresh, showCell } from "./blocks.js";

const FIXED_CELLS = 5;
/** @type {HTMLTableSectionElement} */
const body = one("#points-body");
/** @type {HTMLInputElement} */
const pageBox = one("#page");
let page = 1;

function newRow() {
  const row = fromTemplate("point");
  const number = () => ({ row: Number(row.dataset.row) });
  one("[type=checkbox]", row).addEventListener("change", () => tryEdit("toggle", number()));
  one("button", row).addEventListener("click", () => tryEdit("remove", number()));
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-axis]", row))) {
    box.addEventListener("change", () => {
      box.defaultValue = box.value;
      tryEdit("set", { ...number(), axis: box.dataset.axis, cell: box.value });
    });
  }
  return row;
}

/** @param {HTMLTableRowElement} row @param {PointRow} point @param {PointsView} view */
function fillRow(row, point, view) {
  Object.assign(row, { className: point.used ? "" : "unused" }).dataset.row = String(point.row);
  one("th", row).textContent = String(point.line);
  const { used: checked, switchable } = point;
  Object.assign(one("[type=checkbox]", row), {
    checked,
    disabled: !switchable,
    ariaLabel: `Use row ${point.row}`,
  });
  one("button", row).ariaLabel = `Remove row ${point.row}`;
  for (const axis of /** @type {const} */ (["x", "y"])) {
    /** @type {HTMLInputElement} */
    const box = one(`[data-axis=${axis}]`, row);
    const beingTyped = box === document.activeElement && box.value !== box.defaultValue;
    if (!beingTyped && box.value !== point[axis]) box.value = point[axis];
    box.defaultValue = point[axis];
    box.size = Math.max(6, point[axis].length);
    Object.assign(box, {
      ariaLabel: `${axis} of row ${point.row}`,
      readOnly: axis === "x" && !view.x_editable,
    });
  }
  while (row.cells.length > FIXED_CELLS) row.deleteCell(-1);
  row.append(...point.measures.map((cell) => showCell(element("td"), cell)));
  if (point.reason) {
    row.append(
      Object.assign(element("td", point.reason), {
        className: "reason",
        colSpan: view.measures.length || 1,
      }),
    );
  }
}

/** @param {AbortSignal} signal */
export async function showPoints(signal) {
  /** @type {PointsView} */
  const view = await ask("points", { page }, signal);
  const headings = ["Line", "Use", view.x_label, view.y_label, "", ...view.measures];
  one("#points-head").replaceChildren(...headings.map(columnHeading));
  while (body.rows.length > view.rows.length) body.deleteRow(-1);
  while (body.rows.length < view.rows.length) body.append(newRow());
  for (const [index, point] of view.rows.entries()) fillRow(body.rows[index], point, view);
  page = view.page;
  Object.assign(pageBox, { value: String(page), max: String(view.pages) });
  one("#pages").textContent = `of ${view.pages.toLocaleString("en")}`;
  one("#pager").hidden = view.pages < 2;
  fresh(one("#points .scroller"));
}

/** @param {() => unknown} refresh */
export function startPointsTab(refresh) {
  /** @param {number} wanted */
  const turnTo = (wanted) => {
    page = Math.round(wanted) || 1;
    refresh();
  };
  onClick("#previous-page", () => turnTo(page - 1));
  onClick("#next-page", () => turnTo(page + 1));
  pageBox.addEventListener("change", () => turnTo(pageBox.valueAsNumber));
}
