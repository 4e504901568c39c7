// The computed columns: each formula as it was understood, and the roles that it could take.
import { element, one } from "../dom.js";
import { tryEdit } from "../edits.js";
import { Problem } from "../problems.js";
import { ask } from "../python.js";
import { onChange } from "../work.js";
import { fresh } from "./blocks.js";
import { listed, mistakeElements, rowButton, startFormulaList } from "./formula-list.js";
import { fitLines, loadKatex, mathElement } from "./steps.js";

/** @type {HTMLDetailsElement} */
const panel = one("#formulas");

/** @param {Reading | null} reading @param {AbortSignal} signal */
export async function showFormulas(reading, signal) {
  one("#formulas-problem").textContent = "";
  if (!listed("formulas").length) return;
  /** @type {FormulaRow[]} */
  let rows = [];
  try {
    if (reading) ({ rows } = await ask("formulas", {}, signal));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    one("#formulas-problem").textContent = error.message;
  }
  const katex = await loadKatex();
  signal.throwIfAborted();
  for (const [index, row] of [...one("#formula-rows").children].entries()) {
    const { latex = "", notes = [], uses = [], mistake = null } = rows[index] ?? {};
    const buttons = Object.assign(element("div"), { className: "choices" });
    buttons.append(
      ...uses.map(({ label, ...role }) => rowButton(row, label, () => tryEdit("role", role))),
    );
    fresh(one(".outcome-of", row)).replaceChildren(
      ...(latex ? [mathElement(katex, latex)] : []),
      ...mistakeElements(row, mistake),
      ...notes.map((note) => Object.assign(element("p", note), { className: "hint" })),
      buttons,
    );
  }
  fitLines(panel);
}

export function startFormulas() {
  startFormulaList("formula", "formulas", (index) => tryEdit("remove-formula", { index }));
  let wasInUse = false;
  onChange(() => {
    const isInUse = listed("formulas").length > 0;
    panel.classList.toggle("in-use", isInUse);
    // Formulas that arrive in a link or an example are not to stay out of sight.
    if (isInUse && !wasInUse) panel.open = true;
    wasInUse = isInUse;
  });
}
