// A list of formulas, each in its own boxes, above a form that adds one more.
// A formula counts once it is entered, so half-typed ones never disturb the result.
import { all, element, fromTemplate, one } from "../dom.js";
import { change, endGesture, onChange, work } from "../work.js";

/** @typedef {Record<string, string>} Parts */

/** @param {ParentNode} form @returns {HTMLInputElement[]} */
const boxes = (form) => all("input", form);

/** @param {ParentNode} form @returns {Parts} */
const partsIn = (form) =>
  Object.fromEntries(boxes(form).map((box) => [box.dataset.part, box.value.trim()]));

/** @param {string} setting @returns {unknown[]} */
export function listed(setting) {
  const saved = work.settings[setting];
  return Array.isArray(saved) ? saved : [];
}

/** Each entry is a step of its own in the history. @param {Settings} settings */
function enter(settings) {
  endGesture();
  change(settings);
}

/**
 * @param {"formula" | "quantity"} noun names the list, its template and its form
 * @param {string} setting
 * @param {(index: number) => unknown} [remove] if there is more to it than shortening the list
 */
export function startFormulaList(noun, setting, remove = undefined) {
  const list = one(`#${noun}-rows`);
  /** @type {HTMLFormElement} */
  const adder = one(`#new-${noun}`);

  /** @param {number} index @param {Parts} [parts] without them, the entry goes */
  function put(index, parts) {
    const isPlain = parts && !parts.unit && !parts.accepted;
    const entries = parts ? [isPlain ? parts.formula : parts] : [];
    enter({ [setting]: listed(setting).toSpliced(index, 1, ...entries) });
  }

  /** @param {number} index */
  function drop(index) {
    boxes(adder)[0].focus();
    (remove ?? put)(index);
  }

  /** @param {number} index */
  function newRow(index) {
    const row = fromTemplate(noun);
    const name = `${noun === "formula" ? "Computed column" : "Quantity"} ${index + 1}`;
    for (const box of boxes(row)) box.ariaLabel = `${name}: ${box.dataset.part}`;
    one(".remove", row).ariaLabel = `Remove ${name.toLowerCase()}`;
    one(".remove", row).addEventListener("click", () => drop(index));
    row.addEventListener("submit", (event) => event.preventDefault());
    row.addEventListener("change", () => {
      const parts = partsIn(row);
      if (parts.formula) put(index, parts);
      else drop(index);
    });
    return row;
  }

  function showRows() {
    const saved = listed(setting);
    while (list.children.length > saved.length) list.lastElementChild?.remove();
    for (const [index, entry] of saved.entries()) {
      const parts = typeof entry === "string" ? { formula: entry } : Object(entry);
      for (const box of boxes(list.children[index] ?? list.appendChild(newRow(index)))) {
        const value = String(parts[box.dataset.part ?? ""] ?? "");
        // What is being typed stays, unless the saved formula itself has changed.
        if (box.defaultValue !== value) Object.assign(box, { defaultValue: value, value });
      }
    }
  }

  adder.addEventListener("submit", (event) => {
    event.preventDefault();
    const parts = partsIn(adder);
    if (!parts.formula) return boxes(adder)[0].focus();
    adder.reset();
    put(listed(setting).length, parts);
  });
  showRows();
  onChange(showRows);
}

/** @param {Element} row @param {string} label @param {() => unknown} action */
export function rowButton(row, label, action) {
  const button = Object.assign(element("button", label), { type: "button" });
  button.addEventListener("click", () => {
    // The button is about to go, and the focus must not go with it.
    one(".remove", row).focus();
    action();
  });
  return button;
}

/** @param {Element} row @param {Mistake | null} mistake */
export function mistakeElements(row, mistake) {
  const [box] = boxes(row);
  box.ariaInvalid = String(Boolean(mistake?.around.length));
  if (!mistake) return [];
  const { text, around, repairs, choices } = mistake;
  const shown = fromTemplate("mistake", { text });
  const [before, at, after] = around;
  if (around.length) one(".place", shown).append(before, element("mark", at || " "), after);
  /** @param {string} formula */
  const repair = (formula) => {
    box.value = formula;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  };
  one(".choices", shown).append(
    ...repairs.map(([label, formula]) => rowButton(row, label, () => repair(formula))),
    ...choices.map((choice) => rowButton(row, choice.label, () => enter(choice.change))),
  );
  return [shown];
}
