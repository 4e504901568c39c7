// Undo and Redo, by button or by key.
import { onClick, one } from "../dom.js";
import { afterEdits } from "../edits.js";
import { steps } from "../history.js";
import { endGesture, onChange, travel } from "../work.js";

/** @param {"undo" | "redo"} direction */
const go = (direction) => afterEdits(() => travel(direction));

/** What is typed here is not yet part of the work, so the browser's own undo serves. @param {EventTarget | null} target */
function holdsDraft(target) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("dialog")) return true;
  const box = /** @type {HTMLInputElement} */ (target);
  return box.matches("[data-draft]") && box.value !== box.defaultValue;
}

/** @param {KeyboardEvent} event */
function directionOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  // On a keyboard of another script, the shortcut is where Z would be.
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.slice(3).toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : undefined;
}

export function startUndo() {
  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    onClick(`#${direction}`, async () => {
      await go(direction);
      if (!steps[direction].length) one(direction === "undo" ? "#redo" : "#undo").focus();
    });
    onChange(() => {
      one(`#${direction}`).hidden = !steps[direction].length;
    });
  }
  addEventListener("keydown", (event) => {
    const direction = directionOf(event);
    if (!direction || holdsDraft(event.target)) return;
    event.preventDefault();
    go(direction);
  });
  // The browser's Edit menu, and a phone's gesture.
  addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || holdsDraft(event.target)) return;
    event.preventDefault();
    go(event.inputType === "historyUndo" ? "undo" : "redo");
  });
  for (const type of ["pointerdown", "focusin", "change", "click"]) {
    addEventListener(type, endGesture, { capture: true });
  }
}
