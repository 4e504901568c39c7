// The form for totals. It writes them into the data box, where Python reads them like any paste.
import { all, onClick, one } from "../dom.js";
import { tryEdit } from "../edits.js";
import { replaceText } from "../work.js";

/** @type {HTMLFormElement} */
const form = one("#totals-form");
/** @type {HTMLFieldSetElement[]} */
const kinds = all(".totals", form);
/** @type {Reading | null} */
let current = null;

/** @param {ParentNode} within @returns {HTMLInputElement[]} */
const boxes = (within) => all("[data-label]", within);

/** @param {string} name */
function showKind(name) {
  /** @type {HTMLInputElement} */ (one(`[value=${name}]`, form)).checked = true;
  for (const kind of kinds) kind.hidden = kind.disabled = kind.name !== name;
}

function fill() {
  const totals = current?.totals;
  if (!totals) return;
  for (const box of boxes(form)) box.value = totals[box.name] ?? "";
  /** @param {HTMLFieldSetElement} kind */
  const filled = (kind) => boxes(kind).filter(({ value }) => value).length;
  showKind([...kinds].sort((a, b) => filled(b) - filled(a))[0].name);
}

/** @param {Reading | null} reading */
export function showTotals(reading) {
  current = reading;
  one("#totals-tools").hidden = !reading?.totals;
  document.body.classList.toggle("from-totals", Boolean(reading?.totals));
}

export function startTotals() {
  showKind("sums");
  one("#totals-dialog").addEventListener("open", fill);
  onClick("#swap-totals", () => tryEdit("swap"));
  form.addEventListener("change", () => showKind(form.kind.value));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = boxes(form).filter((box) => box.matches(":enabled") && box.value.trim());
    const lines = given.map(({ dataset, value }) => `${dataset.label} = ${value.trim()}\n`);
    form.closest("dialog")?.close();
    replaceText(lines.join(""), { x: null, y: null, ...current?.names });
    one("#answer").focus();
  });
}
