// The data box, with Clear, Undo and Redo.
import { onClick, one } from "../dom.js";
import { inOrder, typeText } from "../edits.js";
import { history, onAction, onChange, replaceText, startAfresh, travel, work } from "../work.js";
import { holdMessage } from "./status.js";

// A text box freezes the page on much more than this, so a longer text is shown by its start.
const LONGEST_EDITABLE = 60_000;
const EXCERPT = 4_000;
const FRAME_MS = 30;

/** @type {HTMLTextAreaElement} */
const box = one("#paste");

const isAllSelected = () =>
  box.readOnly || box.selectionEnd - box.selectionStart >= box.value.trim().length;

/** Keep a long insertion out of the box. @param {Event} event @param {string | null | undefined} text */
function divert(event, text) {
  if (!text || (text.length <= LONGEST_EDITABLE && !box.readOnly)) return;
  event.preventDefault();
  const whole = isAllSelected();
  const [before, after] = [
    box.value.slice(0, box.selectionStart),
    box.value.slice(box.selectionEnd),
  ];
  inOrder(async () => {
    // Reading a long clipboard takes a while, so the page gets a frame before the next step.
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    if (whole) replaceText(text);
    else typeText(before + text + after);
  });
}

function show() {
  const { text } = work;
  box.readOnly = text.length > LONGEST_EDITABLE;
  const visible = box.readOnly
    ? `${text.slice(0, EXCERPT).replace(/[\r\n][^\r\n]*$/, "")}\n…`
    : text;
  if (box.value !== visible) box.value = visible;
  one("#excerpt-note").hidden = !box.readOnly;
  one("#undo").hidden = !history.undo.length;
  one("#redo").hidden = !history.redo.length;
  one("#welcome").hidden = /\S/.test(text);
}

export function startPasteBox() {
  let replacesAll = false;
  box.addEventListener("paste", (event) =>
    divert(event, event.clipboardData?.getData("text/plain")),
  );
  box.addEventListener("beforeinput", (event) => {
    replacesAll = box.selectionEnd > box.selectionStart && isAllSelected();
    divert(event, event.data);
  });
  box.addEventListener("input", (event) => {
    // A script or an extension sets the value whole, and sends a bare event.
    if (replacesAll || !box.value || !(event instanceof InputEvent)) replaceText(box.value);
    else typeText(box.value);
    replacesAll = false;
  });
  onClick("#clear", () => {
    startAfresh("");
    box.focus();
  });
  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    onClick(`#${direction}`, () => {
      travel(direction);
      if (!history[direction].length) one(direction === "undo" ? "#redo" : "#undo").focus();
    });
  }
  onChange(show);
  onAction(() => holdMessage(""));
  if (box.value) typeText(box.value);
}
