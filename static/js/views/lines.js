// Several lines: the chooser and the answer beside the result, and the Lines tab.
import { all, element, fromTemplate, one, showParagraphs } from "../dom.js";
import { ask } from "../python.js";
import { change, work } from "../work.js";
import { blockElement, fresh, showBlocks } from "./blocks.js";

// More names than this go into a list, to keep the chooser on one row.
const MOST_CHIPS = 5;
const MOST_CHIP_LETTERS = 60;

/** @type {LineChoice[]} */
let choices = [];

/** @param {number} index */
const chooseLine = (index) => change({ line: choices[index].value });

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
  choices = lines;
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

/** @param {Result | null} result @param {Reading | null} reading */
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
  one("#filter").hidden = !(isWide || where);
}

/** @param {AbortSignal} signal */
export async function showLines(signal) {
  /** @type {{ lines: LineChoice[], table: Block, blocks: Block[] }} */
  const { lines, table, blocks } = await ask("lines", {}, signal);
  const [place, block] = [one("#lines-table"), blockElement(table)];
  for (const [index, cell] of all("tbody th", block).entries()) {
    const { fitted, chosen } = lines[index];
    const button = Object.assign(element("button"), { type: "button", disabled: !fitted });
    Object.assign(button, { className: "quiet", ariaPressed: String(chosen) });
    button.addEventListener("click", () => chooseLine(index));
    button.append(nameOf(lines[index]));
    cell.replaceChildren(button);
  }
  const hint = "Choose a line to see its own statistics, working, checks and predictions.";
  one(".notes", block).append(element("p", hint));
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
