// The equation and the key figures.
import { all, fromTemplate, one, pick, showParagraphs } from "../dom.js";
import { choose } from "../work.js";
import { fresh, showCell } from "./blocks.js";
import { showAnswers } from "./calculate-tab.js";
import { choiceButton } from "./status.js";
import { showVerdict } from "./verdict.js";

// Announce the result once typing pauses, and not at every keystroke.
const PAUSE_MS = 600;
let announcing = 0;

/** @param {Coefficient} coefficient */
function coefficientCard({ se, full, note, period, has_error, ...fields }) {
  const card = fromTemplate("coefficient", fields);
  showCell(one("[data-cell=full]", card), full);
  const error = showCell(one("[data-cell=se]", card), se);
  if (!has_error) for (const part of all(".error", card)) part.remove();
  if (note) one("[data-field=note]", card).append("Standard error ", error, `: ${note}`);
  return card;
}

/** Python picks the unit of time until the user does. @param {string} period */
function showPeriod(period) {
  /** @type {HTMLSelectElement} */
  const select = one("#slope-per select");
  one("#slope-per").hidden = !period;
  select.dataset.automatic = period;
  pick(select, period);
}

/** @param {Result["figures"][number]} figure */
function keyFigure({ label, cell, note }) {
  const card = fromTemplate("key-figure", { label, note });
  showCell(one("[data-cell]", card), cell);
  return card;
}

/** @param {Result | null} result @param {Reading | null} reading */
export function showResult(result, reading) {
  one("#result").hidden = !result;
  one("#equation").textContent = result?.equation ?? "";
  one("#equation").style.setProperty("--length", String(result?.equation.length ?? 1));
  one("#curve-equation").textContent = result?.curve ?? "";
  one("#method").textContent = result?.method ?? "";
  one("#variables").textContent = result?.variables ? ` · ${result.variables}` : "";
  showAnswers(result?.answers ?? []);
  one("#coefficients").replaceChildren(...(result?.coefficients.map(coefficientCard) ?? []));
  showPeriod(result?.coefficients[0].period ?? "");
  one("#key-figures").replaceChildren(...(result?.figures.map(keyFigure) ?? []));
  showParagraphs(one("#faults"), reading?.faults ?? []);
  const offers = reading?.offers.map((offer) =>
    choiceButton({ ...offer, action: () => choose(offer.change) }),
  );
  one("#offers").replaceChildren(...(offers ?? []));
  showParagraphs(fresh(one("#sentences")), result?.sentences ?? []);
  for (const output of all("#result [data-output]:not(.canvas, #verdict)")) fresh(output);
  if (!result) showVerdict(undefined);
  clearTimeout(announcing);
  if (!result) one("#announcement").textContent = "";
  announcing = window.setTimeout(() => {
    const spoken = result ? `${result.equation}. ${reading?.line}.` : "";
    if (one("#announcement").textContent !== spoken) one("#announcement").textContent = spoken;
  }, PAUSE_MS);
}
