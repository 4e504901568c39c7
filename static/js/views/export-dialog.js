// Copy, download and print.
import { all, one } from "../dom.js";
import { inQueue } from "../edits.js";
import { copy, saveAs } from "../hand-over.js";
import { ask } from "../python.js";
import { reportOn } from "./dialogs.js";
import { showPaperBlocks } from "./paper.js";
import { chooseReportWorking } from "./report.js";
import { chosenRoute } from "./working-tab.js";

const LONGEST_SHOWN = 200_000;
// Without it, Excel reads a CSV file in the local code page.
const BYTE_ORDER_MARK = "\ufeff";

/** @type {HTMLDialogElement} */
const dialog = one("#export-dialog");
/** @type {HTMLSelectElement} */
const mark = one("#export-mark");
/** @type {HTMLTextAreaElement} */
const copied = one("#copied");
/** @type {HTMLInputElement} */
const withWorking = one("#print-working");

/** @param {string} name @returns {Promise<{ attached: Uint8Array<ArrayBuffer>, advice: string }>} */
function exported(name) {
  const details = { name, mark: mark.value, route: chosenRoute() };
  // In order with the edits, which also gives a long export the progress bar and Cancel.
  return inQueue(() => ask("export", details));
}

/** @param {() => Promise<unknown>} refresh */
async function print(refresh) {
  await refresh();
  await showPaperBlocks();
  await chooseReportWorking(withWorking.checked);
  dialog.close();
  window.print();
  return "";
}

/** @param {() => Promise<unknown>} refresh */
export function startExportDialog(refresh) {
  let markWasChosen = false;
  mark.addEventListener("change", () => {
    markWasChosen = true;
  });
  one("#hand-in").addEventListener("click", () => {
    withWorking.checked = true;
  });
  dialog.addEventListener("open", () => {
    copied.hidden = true;
    const local = (0.5).toLocaleString().includes(",") ? "comma" : "point";
    if (!markWasChosen) mark.value = one("#reading").dataset.mark === "comma" ? "comma" : local;
  });
  for (const button of all("[data-copy]")) {
    reportOn(button, async () => {
      const reply = exported(button.dataset.copy ?? "");
      const text = reply.then(({ attached }) => {
        const value = new TextDecoder().decode(attached);
        Object.assign(copied, {
          hidden: value.length > LONGEST_SHOWN,
          value: value.slice(0, LONGEST_SHOWN),
        });
        return value;
      });
      await copy("text/plain", text, "Select the text below and copy it.");
      return `Copied. ${(await reply).advice}`.trim();
    });
  }
  reportOn(one("#download-points"), async () => {
    saveAs(
      "bestline-points.csv",
      new Blob([BYTE_ORDER_MARK, (await exported("points")).attached], { type: "text/csv" }),
    );
    return "Saved as bestline-points.csv.";
  });
  reportOn(one("#print"), () => print(refresh));
}
