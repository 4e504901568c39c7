// The data box, with Clear.
import { all, onClick, one } from "../dom.js";
import { inOrder } from "../edits.js";
import { editBetween } from "../typing.js";
import {
  endGesture,
  onAction,
  onChange,
  replaceText,
  startAfresh,
  typeText,
  work,
} from "../work.js";
import { holdMessage } from "./status.js";

// A text box freezes the page on much more than this, so a longer text is shown by its start.
const LONGEST_EDITABLE = 60_000;
const EXCERPT = 4_000;
const FRAME_MS = 30;
// These run together into one step of Undo, for as long as they stay on one line.
const KEYSTROKES = /^(insertText|insertCompositionText|insertLineBreak|deleteContent)/;

/** @type {HTMLTextAreaElement} */
const box = one("#paste");

const isAllSelected = () =>
  box.readOnly || box.selectionEnd - box.selectionStart >= box.value.trim().length;

/** Keep a long insertion out of the box. @param {Event} event @param {string | null | undefined} text */
function divert(event, text) {
  if (!text || (text.length <= LONGEST_EDITABLE && !box.readOnly)) return;
  event.preventDefault();
  const [whole, { value, selectionStart: start, selectionEnd: end }] = [isAllSelected(), box];
  inOrder(async () => {
    // Reading a long clipboard takes a while, so the page gets a frame before the next step.
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    if (whole) return replaceText(text);
    const plain = text.replace(/\r\n?/g, "\n");
    const next = value.slice(0, start) + plain + value.slice(end);
    endGesture();
    typeText(next, editBetween(value, next, start, start + plain.length));
  });
}

function show() {
  const { text } = work;
  box.readOnly = text.length > LONGEST_EDITABLE;
  const visible = box.readOnly
    ? `${text.slice(0, EXCERPT).replace(/[\r\n][^\r\n]*$/, "")}\n…`
    : text;
  const { value } = box;
  if (value !== visible) box.value = visible;
  if (value !== box.value && box === document.activeElement) {
    // After Undo, the cursor goes to what changed.
    const [at, , added] = editBetween(value, box.value, Infinity, 0);
    box.setSelectionRange(at + added, at + added);
  }
  one("#excerpt-note").hidden = !box.readOnly;
  one("#welcome").hidden = /\S/.test(text);
}

export function startPasteBox() {
  let [replacesAll, earlier, from, cursor] = [false, "", 0, 0];
  box.addEventListener("paste", (event) =>
    divert(event, event.clipboardData?.getData("text/plain")),
  );
  box.addEventListener("beforeinput", (event) => {
    replacesAll = box.selectionEnd > box.selectionStart && isAllSelected();
    earlier = box.value;
    // Text that is dropped in lands wherever it is dropped.
    from = event.inputType === "insertFromDrop" ? Infinity : box.selectionStart;
    const hasMoved = box.selectionStart !== cursor || box.selectionEnd !== cursor;
    if (hasMoved || !KEYSTROKES.test(event.inputType)) endGesture();
    divert(event, event.data);
  });
  box.addEventListener("input", (event) => {
    const { value } = box;
    cursor = box.selectionEnd;
    // A script or an extension sets the value whole, and sends a bare event.
    if (replacesAll || !value || !(event instanceof InputEvent)) return replaceText(value);
    const edit = editBetween(earlier, value, from, cursor);
    typeText(value, edit);
    const endsLine = edit[2] > 0 && value[cursor - 1] === "\n";
    if (endsLine || !KEYSTROKES.test(event.inputType)) endGesture();
  });
  onClick("#clear", () => {
    startAfresh("");
    for (const panel of all("#data details")) panel.removeAttribute("open");
    box.focus();
  });
  onChange(show);
  onAction(() => holdMessage(""));
  if (box.value) replaceText(box.value);
}
