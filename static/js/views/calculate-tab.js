// Quantities that are worked out from the slope and the intercept.
import { fromTemplate, one, showParagraphs } from "../dom.js";
import { ask } from "../python.js";
import { fresh, showCell } from "./blocks.js";
import { mistakeElements, startFormulaList } from "./formula-list.js";
import { fitLines, loadKatex, mathElement, stepElement } from "./steps.js";

/** Above the plot. @param {AnswerCard[]} cards */
export function showAnswers(cards) {
  one("#answers").replaceChildren(
    ...cards.map(({ value, ...fields }) => {
      const card = fromTemplate("answer", fields);
      showCell(one("[data-cell]", card), value);
      return card;
    }),
  );
}

/** @param {Awaited<ReturnType<typeof loadKatex>>} katex @param {Found} found */
function foundElement(katex, { latex, answer, se, interval, notes }) {
  const shown = fromTemplate("found", { answer, interval });
  one(".understood", shown).append(mathElement(katex, latex));
  if (se) showCell(one("[data-cell]", shown), se);
  else one(".se", shown).remove();
  showParagraphs(one(".remarks", shown), notes);
  return shown;
}

/** @param {AbortSignal} signal */
export async function showCalculate(signal) {
  /** @type {{ letters: string, rows: { mistake: Mistake | null, found: Found | null }[] }} */
  const { letters, rows } = await ask("quantities", {}, signal);
  one("#letters").textContent = letters;
  if (!rows.length) return;
  const katex = await loadKatex();
  signal.throwIfAborted();
  for (const [index, { mistake, found }] of rows.entries()) {
    const row = one("#quantity-rows").children[index];
    fresh(one(".outcome-of", row)).replaceChildren(
      ...(found ? [foundElement(katex, found)] : []),
      ...mistakeElements(row, mistake),
    );
    const steps = found?.steps.map((step) => stepElement(katex, step)) ?? [];
    fresh(one(".steps", row)).replaceChildren(...steps);
  }
  fitLines(one("#calculate"));
}

export function startCalculateTab() {
  startFormulaList("quantity", "derive");
  one("#calculate").addEventListener("toggle", () => fitLines(one("#calculate")), true);
}
