// Add a point. Points typed before Python is ready wait their turn.
import { one } from "../dom.js";
import { edit } from "../edits.js";
import { explain } from "../problems.js";
import { isStarting } from "../python.js";
import { onAction, work } from "../work.js";
import { turnTo } from "./table.js";

/** @type {HTMLInputElement[]} */
const [x, y] = [one("#x"), one("#y")];
/** @type {Set<{ x: string, y: string }>} */
const waiting = new Set();

const note = one("#add-note");

/** @param {{ x: string, y: string }} point */
const spelled = ({ x, y }) => `(${x}${(x + y).includes(",") ? ";" : ","} ${y})`;

async function add() {
  const point = { x: x.value, y: y.value };
  x.value = y.value = "";
  x.focus();
  waiting.add(point);
  note.textContent = isStarting()
    ? `Waiting for Python: ${[...waiting].map(spelled).join(", ")}`
    : "";
  try {
    turnTo({ row: await edit("add", point) });
    if (note.textContent.startsWith("Waiting")) note.textContent = "";
  } catch (error) {
    const earlier = note.textContent.startsWith("Waiting") ? "" : `${note.textContent} `;
    note.textContent = `${earlier}${spelled(point)} was not added. ${explain(error)}`;
    if (!x.value && !y.value) [x.value, y.value] = [point.x, point.y];
  }
  waiting.delete(point);
}

/** A refusal is about the work as it was. With the data goes the point that was meant for it. */
function forget() {
  if (waiting.size) return;
  note.textContent = "";
  if (!work.text) x.value = y.value = "";
}

export function startAddForm() {
  onAction(forget);
  one("#add-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (document.activeElement === x && x.value && !y.value) y.focus();
    // The second click of a double one finds the form empty.
    else if (x.value || y.value) add();
    else x.focus();
  });
}
