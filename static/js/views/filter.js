// The row filter: tick the values of a column that are to be fitted.
import { all, fromTemplate, onClick, one } from "../dom.js";
import { Problem } from "../problems.js";
import { ask } from "../python.js";
import { choose, work } from "../work.js";

/** @type {HTMLDetailsElement} */
const panel = one("#filter");
/** @type {HTMLInputElement[]} */
const [picker, box] = [one("#filter-column"), one("#filter-value")];
const list = one("#filter-values div");

/** The filter as it stands, with each column by its position. @type {Condition[]} */
let conditions = [];

/** @param {string[]} values of the column that is picked */
function keep(values) {
  const column = Number(picker.value);
  const others = conditions.filter((each) => each.column !== column);
  conditions = [...others, ...values.map((value) => ({ column, value }))];
  choose({ where: conditions });
}

/** @param {string[]} values @param {string[]} kept */
function showValues(values, kept) {
  /** @returns {HTMLInputElement[]} */
  const ticks = () => all("input", list);
  if (JSON.stringify(ticks().map(({ value }) => value)) !== JSON.stringify(values)) {
    const labels = values.map((text) => fromTemplate("filter-value", { text: text || "(blank)" }));
    list.replaceChildren(...labels);
  }
  for (const [index, tick] of ticks().entries()) {
    Object.assign(tick, { value: values[index], checked: kept.includes(values[index]) });
  }
}

/** @param {Reading | null} reading @param {AbortSignal} signal */
export async function showFilter(reading, signal) {
  panel.classList.toggle("in-use", Boolean(work.settings.where));
  if (!(reading && panel.open)) return;
  const first = /** @type {Condition[] | undefined} */ (work.settings.where)?.[0];
  if (!picker.value && first) picker.value = String(first.column);
  /** @type {{ where: Condition[], values: string[] | null, summary: string }} */
  const view = await ask("filter", { column: Number(picker.value) }, signal).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return { where: [], values: [], summary: error.message };
  });
  conditions = view.where;
  const kept = conditions.filter(({ column }) => column === Number(picker.value));
  const values = kept.map(({ value }) => value);
  showValues(view.values ?? [], values);
  one("#filter-typed").hidden = Boolean(view.values);
  if (document.activeElement !== box) box.value = values.join("; ");
  one("#filter-summary").textContent = view.summary;
  one("#filter-note").hidden = !view.summary;
}

/** @param {() => unknown} refresh */
export function startFilter(refresh) {
  panel.addEventListener("toggle", () => panel.open && refresh());
  picker.addEventListener("change", () => refresh());
  list.addEventListener("change", () => {
    keep(/** @type {HTMLInputElement[]} */ (all(":checked", list)).map(({ value }) => value));
  });
  box.addEventListener("change", () => {
    keep(box.value.split(/\s*;\s*/).filter((value) => value.trim()));
  });
  onClick("#filter-clear", () => {
    picker.focus();
    choose({ where: null });
  });
}
