// The data as it was read, a page at a time. Rows are updated in place, which keeps the focus.
import { all, element, fromTemplate, one, pick } from "../dom.js";
import { ask } from "../python.js";
import { columnHeading, fresh, showCell } from "./blocks.js";

const [grid, head] = [one("#grid"), one("#table-head")];
/** @type {HTMLTableSectionElement[]} */
const [body, foot] = [one("#table-body"), one("#table-foot")];
/** @type {HTMLInputElement[]} */
const [pageBox, measuresBox] = [one("#page"), one("#measures")];

/** The page to show, or a row whose page is. @type {{ page?: number, row?: number }} */
let wanted = { page: 1 };
let layout = "";
/** The rows that were removed since the table was drawn, which the later ones have moved up past. @type {number[]} */
export const removed = [];

/** @param {typeof wanted} place */
export function turnTo(place) {
  wanted = place;
}

/** Counted from the page that is on its way, if one is. @param {number} step */
export function pageBeside(step) {
  const page = (wanted.page ?? Number(pageBox.defaultValue)) + step;
  return Math.max(1, Math.min(page, Number(pageBox.max)));
}

/** @param {number} row @returns {HTMLTableRowElement | null} */
export const rowElement = (row) => body.querySelector(`[data-row="${row}"]`);

/** Scroll the table alone: the page must not move under the pointer. @param {HTMLElement} row */
export function reveal(row) {
  const [box, own] = [grid.getBoundingClientRect(), row.getBoundingClientRect()];
  const [top, bottom] = [box.top + head.offsetHeight, box.top + grid.clientHeight];
  if (own.top < top) grid.scrollTop -= top - own.top;
  else if (own.bottom > bottom) grid.scrollTop += own.bottom - bottom + own.height;
}

/** @param {Element} cell @param {Omit<TableColumn, "is_used" | "is_computed">} column */
function fillHeading(cell, { number, title, unit, role, is_text }) {
  /** @type {HTMLSelectElement} */
  const picker = one("select", cell);
  one("span", cell).textContent = unit ? `${title} (${unit})` : title;
  Object.assign(cell, { className: is_text ? "text" : "", title });
  pick(picker, role);
  picker.ariaLabel = `Role of ${title}`;
  Object.assign(picker.dataset, { column: number, role });
  // An axis is given to another column, and never simply taken away.
  picker.options[0].disabled = role === "x" || role === "y";
}

/** @param {TableView} view */
function fillHead({ columns, by_row_number, measures }) {
  const [corner, ...cells] = [...head.children].slice(0, columns.length + 1);
  const role = by_row_number ? "x" : "";
  fillHeading(corner, { number: 0, title: "the row number", unit: "", role, is_text: true });
  one("span", corner).textContent = by_row_number ? "Row" : "Line";
  for (const [index, cell] of cells.entries()) fillHeading(cell, columns[index]);
  for (const old of [...head.children].slice(columns.length + 1)) old.remove();
  head.append(...(measures?.titles.map(columnHeading) ?? []), element("td"));
}

/** @param {TableColumn[]} columns */
function layOut(columns) {
  const focused = /** @type {HTMLElement | null} */ (head.querySelector(":focus"))?.dataset.column;
  const corner = fromTemplate("head");
  for (const option of all("option", corner).slice(2)) option.remove();
  head.replaceChildren(corner, ...columns.map(() => fromTemplate("head")));
  const place = 1 + columns.findIndex(({ number }) => String(number) === focused);
  if (focused) all("select", head)[place].focus({ preventScroll: !place });
  body.replaceChildren();
  foot.replaceChildren(newRow(columns));
  one("th", foot).replaceChildren(Object.assign(element("span", "+"), { title: "Add a row" }));
  one("button", foot).remove();
}

/** @param {TableColumn[]} columns */
function newRow(columns) {
  const row = fromTemplate("row");
  const cells = columns.map(({ number }) => {
    const cell = fromTemplate("cell");
    one("input", cell).dataset.column = String(number);
    return cell;
  });
  one("th", row).after(...cells);
  return row;
}

/** @param {HTMLElement} row @param {TableColumn[]} columns @param {string[][]} cells @param {string} name */
function fillCells(row, columns, cells, name) {
  for (const [index, cell] of all(".cell", row).entries()) {
    const [{ title, is_text, is_used }, [typed, read]] = [columns[index], cells[index] ?? ["", ""]];
    const [shown, box] = /** @type {[HTMLElement, HTMLInputElement]} */ ([...cell.children]);
    cell.className = `cell${is_text ? " text" : ""}${is_used ? " used" : ""}`;
    if (shown.textContent !== read) shown.textContent = read;
    const isDraft = box.value !== box.defaultValue && row.contains(document.activeElement);
    // A box that was never typed in follows its default.
    Object.assign(box, { defaultValue: typed, ariaLabel: `${title} of ${name}` });
    if (!isDraft && box.value !== typed) box.value = typed;
    box.readOnly = columns[index].is_computed;
  }
}

/** @param {HTMLElement} row @param {TableView} view @param {number} index */
function fillRow(row, view, index) {
  const { row: number, line, cells, reason, switchable } = view.rows[index];
  row.dataset.row = String(number);
  row.classList.toggle("unused", Boolean(reason));
  one("th span", row).textContent = String(view.by_row_number ? number : line);
  const tick = { checked: !reason, disabled: !switchable, ariaLabel: `Use row ${number}` };
  Object.assign(one("th input", row), tick);
  one("button", row).ariaLabel = `Remove row ${number}`;
  fillCells(row, view.columns, cells, `row ${number}`);
  for (const old of all(".measure", row)) old.remove();
  const measures = view.measures?.titles.map((_, place) => {
    const [cell, value] = [element("td"), view.measures?.rows[index][place]];
    return Object.assign(value ? showCell(cell, value) : cell, { className: "measure" });
  });
  one(".remove", row).before(...(measures ?? []));
  if (!reason) return;
  const why = Object.assign(element("tr"), { className: "reason" });
  const cell = Object.assign(element("td"), { colSpan: row.children.length });
  why.appendChild(cell).append(element("span", reason));
  row.after(why);
}

/** Tab passes through one row, and the arrow keys choose which. @param {Element} current */
export function makeCurrent(current) {
  for (const control of all("tbody :is(input, button), tfoot input", grid)) {
    control.tabIndex = current.contains(control) ? 0 : -1;
  }
}

/** @param {TableView} view */
function showRows(view) {
  const { columns } = view;
  const order = columns.map(({ number }) => number).join();
  if (order !== layout) layOut(columns);
  layout = order;
  fillHead(view);
  for (const why of all(".reason", body)) why.remove();
  const hadFocus = body.contains(document.activeElement);
  while (body.rows.length > view.rows.length) body.deleteRow(-1);
  while (body.rows.length < view.rows.length) body.append(newRow(columns));
  const rows = [...body.rows];
  for (const [index, row] of rows.entries()) fillRow(row, view, index);
  fillCells(foot.rows[0], columns, [], "a new row");
  foot.hidden = view.page < view.pages;
  if (hadFocus && !body.contains(document.activeElement)) one("button", rows.at(-1)).focus();
  makeCurrent(grid.querySelector("tr[data-row]:focus-within, tfoot:focus-within") ?? rows[0]);
  one("#order-note").hidden = columns.every(({ number }, index) => number === index + 1);
}

/** @param {Reading | null} reading @param {AbortSignal} [signal] */
export async function showTable(reading, signal) {
  /** @type {TableView | null} */
  const view =
    reading && !reading.totals
      ? await ask("table", { ...wanted, measures: measuresBox.checked }, signal)
      : null;
  one("#table").hidden = !view;
  fresh(one("#table")).inert = false;
  // The rows below move up with whatever is being typed in them. A row with the focus is reused.
  for (const gone of removed.splice(0).map(rowElement)) {
    if (!gone?.contains(document.activeElement)) gone?.remove();
  }
  if (!view) return turnTo({ page: 1 });
  if (view.page !== Number(pageBox.defaultValue)) grid.scrollTop = 0;
  showRows(view);
  const row = wanted.row && rowElement(wanted.row);
  if (row) reveal(row);
  turnTo({ page: view.page });
  const page = String(view.page);
  Object.assign(pageBox, { value: page, defaultValue: page, max: String(view.pages) });
  one("#pages").textContent = `of ${view.pages.toLocaleString("en")}`;
  one("#pager").hidden = view.pages < 2;
  one("#x").setAttribute("placeholder", view.by_row_number ? "next row" : "");
}
