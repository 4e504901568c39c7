// Add a point. Points typed before Python is ready wait their turn.
import { one } from "../dom.js";
import { edit } from "../edits.js";
import { explain } from "../problems.js";
import { isStarting } from "../python.js";
import { turnTo } from "./table.js";

/** @type {HTMLInputElement[]} */
const [x, y] = [one("#x"), one("#y")];
/** @type {Set<{ x: string, y: string }>} */
const waiting = new Set();

/** @param {{ x: string, y: string }} point */
const spelled = (point) => `(${point.x}; ${point.y})`;

async function add() {
  const [point, note] = [{ x: x.value, y: y.value }, one("#add-note")];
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

export function startAddForm() {
  one("#add-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (document.activeElement === x && x.value && !y.value) y.focus();
    // The second click of a double one finds the form empty.
    else if (x.value || y.value) add();
    else x.focus();
  });
}
