// What the keyboard, the mouse and a finger do in the table.
import { all, onClick, one } from "../dom.js";
import { edit, isEditing, tryEdit } from "../edits.js";
import { explain } from "../problems.js";
import { onAction, work } from "../work.js";
import { outdate } from "./blocks.js";
import { toast } from "./status.js";
import { makeCurrent, pageBeside, removed, turnTo } from "./table.js";

const [grid, foot] = [one("#grid"), one("#table-foot")];
/** @type {HTMLInputElement} */
const pageBox = one("#page");

/** @param {string} name @param {HTMLElement} control @param {object} [details] */
function editRow(name, control, details = {}) {
  const shown = Number(control.closest("tr")?.dataset.row);
  if (removed.includes(shown)) return;
  const row = shown - removed.filter((other) => other < shown).length;
  if (name === "remove") removed.push(shown);
  tryEdit(name, { row, ...details });
}

/** @param {HTMLInputElement} box */
const cellOf = (box) => [Number(box.dataset.column), box.value];

/** @param {HTMLInputElement} box */
function commit(box) {
  if (box.value === box.defaultValue) return;
  box.defaultValue = one("span", box.parentElement ?? box).textContent = box.value;
  editRow("set", box, { cells: [cellOf(box)] });
}

async function addRow() {
  const boxes = /** @type {HTMLInputElement[]} */ (all("input", foot));
  const filled = boxes.filter(({ value }) => value.trim());
  if (!filled.length) return;
  const [cells, typed] = [filled.map(cellOf), boxes.map(({ value }) => value)];
  for (const box of boxes) box.value = "";
  if (foot.contains(document.activeElement)) boxes[0].focus();
  try {
    turnTo({ row: await edit("add-row", { cells }) });
  } catch (error) {
    toast(explain(error));
    if (boxes.some(({ value }) => value)) return;
    for (const [index, box] of boxes.entries()) box.value = typed[index];
    boxes[0].focus();
  }
}

/** To the same column, in the row above or below. @param {HTMLElement} control @param {number} step */
function move(control, step) {
  const rows = all("tr[data-row], tfoot:not([hidden]) tr", grid);
  const { column } = control.dataset;
  const like = column ? `[data-column="${column}"]` : `${control.tagName}:not([data-column])`;
  const others = rows.flatMap((row) => all(`${like}:enabled`, row));
  others[others.indexOf(control) + step]?.focus();
}

/** Sideways, once the cursor is at that end of the cell. @param {HTMLInputElement} box @param {number} step */
function moveAcross(box, step) {
  const end = step < 0 ? 0 : box.value.length;
  if (box.type === "text" && (box.selectionStart !== end || box.selectionEnd !== end)) return false;
  const controls = all(":enabled", box.closest("tr") ?? box);
  controls[controls.indexOf(box) + step]?.focus();
  return true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [box, { key }] = [/** @type {HTMLInputElement} */ (event.target), event];
  if (box.closest("thead") || event.isComposing) return;
  const isCell = box.type === "text";
  if (key === "Escape" && isCell) box.value = box.defaultValue;
  else if (key === "Enter" && foot.contains(box)) addRow();
  else if (key === "Enter" && isCell) {
    commit(box);
    move(box, event.shiftKey ? -1 : 1);
  } else if (key === "ArrowDown" || key === "ArrowUp") move(box, key === "ArrowUp" ? -1 : 1);
  else if (key !== "ArrowLeft" && key !== "ArrowRight") return;
  else if (event.shiftKey || !moveAcross(box, key === "ArrowLeft" ? -1 : 1)) return;
  event.preventDefault();
}

/** @param {FocusEvent} event */
function onLeaving({ target, relatedTarget }) {
  const box = /** @type {HTMLInputElement} */ (target);
  // Another window may only be where the next number is read from.
  if (!document.hasFocus()) return;
  if (!foot.contains(box)) return box.type === "text" && commit(box);
  if (!foot.contains(/** @type {Node | null} */ (relatedTarget))) addRow();
}

/** @param {() => unknown} refresh */
export function startTable(refresh) {
  grid.addEventListener("keydown", onKey);
  grid.addEventListener("change", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.type === "checkbox") editRow("toggle", control);
  });
  grid.addEventListener("focusout", onLeaving);
  grid.addEventListener("focusin", ({ target }) => {
    const box = /** @type {HTMLInputElement} */ (target);
    const row = box.closest("tbody tr, tfoot tr");
    if (row) makeCurrent(row);
    if (box.type === "text") box.select();
  });
  grid.addEventListener("click", (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    // By the second click of a double one, the next row has moved under the pointer.
    if (button && event.detail < 2) editRow("remove", button);
  });
  /** @param {number} page */
  const turn = (page) => {
    turnTo({ page: Math.round(page) || 1 });
    refresh();
  };
  onClick("#previous-page", () => turn(pageBeside(-1)));
  onClick("#next-page", () => turn(pageBeside(1)));
  pageBox.addEventListener("change", () => turn(pageBox.valueAsNumber));
  one("#measures").addEventListener("change", () => refresh());
  onClick("#swap", () => tryEdit("swap"));
  // The rows on screen are those of another text until they are drawn again.
  let text = work.text;
  onAction(() => {
    const isInUse = isEditing() || grid.contains(document.activeElement);
    if (work.text !== text && !isInUse) {
      one("#table").inert = true;
      outdate(one("#table"));
      // Undo stays on the page where its change is.
      if (!document.activeElement?.closest(".actions")) turnTo({ page: 1 });
    }
    text = work.text;
  });
}
