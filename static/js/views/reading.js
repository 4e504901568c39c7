// How the data was read, and the pickers that change it.
import { all, fromTemplate, one } from "../dom.js";
import { tryEdit } from "../edits.js";
import { fresh } from "./blocks.js";
import { showSettings } from "./controls.js";
import { showTotals } from "./totals.js";

/** @param {HTMLSelectElement} picker @param {string[]} names numbered from 1 */
function offer(picker, names) {
  const listed = all("option.listed", picker);
  if (listed.map((option) => option.textContent).join("\n") === names.join("\n")) return;
  for (const option of listed) option.remove();
  picker.append(
    ...names.map((name, i) => Object.assign(new Option(name, `${i + 1}`), { className: "listed" })),
  );
}

/** @param {Reading["left_out"][number]} item */
function leftOutItem({ row, text, restorable }) {
  const item = fromTemplate("item", { text, action: "Put back" });
  one("button", item).hidden = !restorable;
  one("button", item).addEventListener("click", () => {
    one("#reading-line").focus();
    tryEdit("toggle", { row });
  });
  return item;
}

/** @param {Reading | null} reading */
export function showReading(reading) {
  // The overrides stay in reach even when one of them is why nothing can be read.
  one("#reading").hidden = !one("#welcome").hidden;
  one("#reading").dataset.mark = reading?.mark ?? "";
  fresh(one("#reading-line")).textContent = reading?.line ?? "How the data is read";
  fresh(one("#left-out")).replaceChildren(...(reading?.left_out.map(leftOutItem) ?? []));
  one("#more-left-out").textContent = reading?.more_left_out ?? "";
  one("#table-picker").hidden = !reading?.tables.length;
  offer(one("#table-picker select"), reading?.tables ?? []);
  for (const picker of /** @type {HTMLSelectElement[]} */ (all("[data-columns]"))) {
    offer(picker, reading?.columns ?? []);
  }
  one("[data-setting=table]").dataset.automatic = String(reading?.table ?? "");
  showTotals(reading);
  showSettings();
}
