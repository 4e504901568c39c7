// The result: the equation, the key figures, the verdict, and the choice among several lines.

import { all, element, fromTemplate, one, onLastClick, pick, showParagraphs } from "../dom.js";
import { gettext } from "../messages.js";
import { ask } from "../python.js";
import { change, choose, work } from "../work.js";
import { blockElement, fresh, showBlocks, showCell } from "./blocks.js";
import { showCalculation } from "./calculations.js";
import { ringPoints } from "./figures.js";
import { slopesOffer } from "./slopes.js";
import { changeAction, choiceButton } from "./status.js";

// --- The equation and the key figures.

// Announce the result once typing pauses, and not at every keystroke.
const PAUSE_MS = 600;
let announcing = 0;

/** @param {Coefficient} coefficient */
function coefficientCard({ value, se, period, takes_plus_minus, is_bracketed, ...fields }) {
  const card = fromTemplate("coefficient", fields);
  showCell(one("[data-cell=value]", card), value);
  if (!takes_plus_minus) for (const part of all(".error", card)) part.remove();
  if (takes_plus_minus || !se) one(".named-error", card).remove();
  if (se) showCell(one("[data-cell=se]", card), se);
  if (is_bracketed) {
    one("[data-cell=value]", card).before("(");
    one("[data-cell=se]", card).after(")");
  }
  return card;
}

/** Python picks until the user does. @param {string} label its selector */
function showPick(label, value = "") {
  /** @type {HTMLSelectElement} */
  const select = one(`${label} select`);
  one(label).hidden = !value;
  select.dataset.automatic = value;
  pick(select, value);
}

/** @param {Result["figures"][number]} figure */
function keyFigure({ label, cell, note }) {
  const card = fromTemplate("key-figure", { label, note });
  showCell(one("[data-cell]", card), cell);
  return card;
}

/** Above the plot. @param {AnswerCard[]} cards */
function showAnswers(cards) {
  one("#answers").replaceChildren(
    ...cards.map(({ value, ...fields }) => {
      const card = fromTemplate("answer", fields);
      showCell(one("[data-cell]", card), value);
      return card;
    }),
  );
}

/** A control that is in use stays, so that it can be taken back. @param {Result | null} result */
function showApplicable(result) {
  for (const label of all("[data-if-applies]")) {
    const name = one("[data-setting]", label).dataset.setting ?? "";
    const isInUse = name in work.settings || label.contains(document.activeElement);
    label.hidden = !(result?.applies[name] || isInUse);
  }
}

/** @param {Result | null} result @param {ReadingView | null} reading */
export function showResult(result, reading) {
  one("#result").hidden = !result;
  const isUnread = !(result || reading?.summary) && /\S/.test(work.text);
  one("#pointing-offer").hidden = !isUnread || !one("#totals").hidden;
  one("#equation").textContent = result?.equation ?? "";
  one("#equation").style.setProperty("--length", String(result?.equation.length ?? 1));
  one("#curve-equation").textContent = result?.curve ?? "";
  one("#rounding-caution").textContent = result?.rounding_caution ?? "";
  one("#method").textContent = result?.method ?? "";
  one("#variables").textContent = result?.variables ? ` · ${result.variables}` : "";
  showCalculation(result);
  showAnswers([...(result?.answers ?? []), ...(result?.calculation?.cards ?? [])]);
  showApplicable(result);
  one("#coefficients").replaceChildren(...(result?.coefficients.map(coefficientCard) ?? []));
  showPick("#slope-per", result?.coefficients[0].period);
  showPick("#notation", result?.notation);
  one("#key-figures").replaceChildren(...(result?.figures.map(keyFigure) ?? []));
  showParagraphs(one("#absences"), result?.absences ?? []);
  showParagraphs(one("#faults"), reading?.faults ?? []);
  const offers = [...(result?.offers ?? []), ...(reading?.offers ?? [])];
  one("#offers").replaceChildren(...offers.map(changeAction).map(choiceButton));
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

// --- What the checks found, each with its one-click change.

/** @param {Choice} offer */
function offerButton(offer) {
  const button = element("button", offer.label, { type: "button" });
  return onLastClick(button, one("#answer"), () => choose(offer.change));
}

/** @param {Verdict["findings"][number]} finding */
function findingElement({ kind, message, offers }) {
  const paragraph = element("p", `${message} `);
  paragraph.dataset.kind = kind;
  paragraph.append(...offers.map(offerButton));
  return paragraph;
}

/** @param {Verdict | undefined} verdict */
export function showVerdict(verdict) {
  const place = fresh(one("#verdict"));
  ringPoints(verdict?.named ?? []);
  const findings = verdict?.findings.map(findingElement) ?? [];
  place.classList.toggle("notice", findings.length > 0);
  place.replaceChildren(...(verdict?.quiet ? [element("p", verdict.quiet)] : findings));
}

// --- Several lines: the chooser and the answer beside the result, and the Lines tab.

// More names than this go into a list, to keep the chooser on one row.
const MOST_CHIPS = 5;
const MOST_CHIP_LETTERS = 60;

/** @type {LineChoice[]} */
let lineChoices = [];

/** @param {number} index */
const chooseLine = (index) => change({ line: lineChoices[index].value });

/** The name behind the marker that the plot gives it. @param {LineChoice} line */
function nameOf({ name, glyph, colours: [light, dark] }) {
  const label = fromTemplate("line-name", { name, glyph });
  label.style.setProperty("--light", light);
  label.style.setProperty("--dark", dark);
  return label;
}

/** @param {LineChoice} line @param {number} index */
function chip(line, index) {
  const label = fromTemplate("line-choice");
  Object.assign(one("input", label), {
    checked: line.chosen,
    disabled: !line.fitted,
    value: index,
  });
  label.append(nameOf(line));
  return label;
}

/** @param {LineChoice[]} lines */
function showChooser(lines) {
  lineChoices = lines;
  const [chips, list] = [one("#line-chips"), one("#line-list")];
  const letters = lines.map(({ name }) => name).join("").length;
  const isLong = lines.length > MOST_CHIPS || letters > MOST_CHIP_LETTERS;
  const hadFocus = chips.contains(document.activeElement);
  chips.replaceChildren(...(isLong ? [] : lines.map(chip)));
  if (hadFocus) all(":checked", chips)[0]?.focus();
  one("#line-menu").hidden = !isLong;
  const options = lines.map(({ name, fitted, chosen }, index) =>
    Object.assign(new Option(name, `${index}`, chosen, chosen), { disabled: !fitted }),
  );
  list.replaceChildren(...(isLong ? options : []));
}

/** @param {Result | null} result @param {ReadingView | null} reading */
export function showSeveral(result, reading) {
  const several = result?.several;
  for (const part of all("#line-chooser, #alone")) part.hidden = !several;
  showChooser(several?.lines ?? []);
  one("#printed-line").textContent = several?.lines.find(({ chosen }) => chosen)?.name ?? "";
  one("#comparison").textContent = several?.sentence ?? "";
  showParagraphs(one("#line-cautions"), several?.cautions ?? []);
  const { more_y, replicates, means, group, where } = work.settings;
  one("#as-repeats").hidden = !(more_y || replicates);
  one("#as-means").hidden = !(result?.has_repeats || means);
  const isWide = (reading?.columns.length ?? 0) > 2;
  one("#grouping").hidden = !(isWide || group);
  one("#filter").hidden = !reading || Boolean(reading.totals);
  one("#filter-by").hidden = !(isWide || where);
}

/** @param {AbortSignal} signal */
export async function showLines(signal) {
  const { lines, table, blocks, slopes } = await ask("lines", {}, signal);
  const [place, block] = [one("#lines-table"), blockElement(table)];
  for (const [index, cell] of all("tbody th", block).entries()) {
    const { fitted, chosen } = lines[index];
    const button = element("button", "", { type: "button", disabled: !fitted });
    Object.assign(button, { className: "quiet", ariaPressed: String(chosen) });
    button.addEventListener("click", () => chooseLine(index));
    button.append(nameOf(lines[index]));
    cell.replaceChildren(button);
  }
  const hint = gettext("Choose a line to see its own statistics, working, checks and predictions.");
  one(".notes", block).append(element("p", hint));
  if (slopes) one(".notes", block).append(slopesOffer(slopes));
  const hadFocus = place.contains(document.activeElement);
  fresh(place).replaceChildren(block);
  if (hadFocus) one("[aria-pressed=true]", block).focus({ preventScroll: true });
  showBlocks("#lines-blocks", blocks);
}

export function startLines() {
  for (const chooser of all("#line-chips, #line-list")) {
    chooser.addEventListener("change", ({ target }) => {
      chooseLine(Number(/** @type {HTMLInputElement} */ (target).value));
    });
  }
}
