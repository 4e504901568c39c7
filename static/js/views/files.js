// Open a file from the picker or a drop, and choose among a workbook's sheets.
import { one } from "../dom.js";
import { inOrder } from "../edits.js";
import { explain, Problem } from "../problems.js";
import { readFile } from "../python.js";
import { fromFile, isSavedWork } from "../saved-format.js";
import { takeOver } from "../storage.js";
import { onChange, replaceText, work } from "../work.js";
import { holdMessage } from "./status.js";

// One byte past Python's limit is enough for it to refuse the file by name.
const MOST_BYTES_READ = 100_000_001;

/** @type {HTMLSelectElement} */
const sheetPicker = one("#sheet");

/** @param {Uint8Array} content @param {string[]} wanted */
async function show(content, ...wanted) {
  const { text, sheets, sheet, settings } = await readFile(content, ...wanted);
  if (!/\S/.test(text) && sheets.length < 2)
    throw new Problem("There is no data: the file is empty.");
  replaceText(text, settings, sheet && sheets.length > 1 ? { content, sheets, sheet } : undefined);
}

/** @param {() => Promise<void>} opening */
function attempt(opening) {
  inOrder(opening).catch((error) => {
    holdMessage(explain(error));
    showSheets();
  });
}

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  attempt(async () => {
    const unreadable = () =>
      Promise.reject(new Problem(`${file.name} could not be read. Is it a folder?`));
    if (await isSavedWork(file).catch(unreadable)) takeOver(await fromFile(file));
    else await show(new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer()));
  });
}

function showSheets() {
  const { sheets = [], sheet } = work.workbook ?? {};
  one("#sheet-picker").hidden = !sheet;
  sheetPicker.replaceChildren(
    ...sheets.map((name) => new Option(name, name, false, name === sheet)),
  );
}

export function startFiles() {
  /** @type {HTMLInputElement} */
  const picker = one("#file");
  const take = () => {
    open(picker.files?.[0]);
    picker.value = "";
  };
  picker.addEventListener("change", take);
  take();
  sheetPicker.addEventListener("change", () => {
    const [content, sheet] = [work.workbook?.content, sheetPicker.value];
    if (content) attempt(() => show(content, sheet));
  });
  onChange(showSheets);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}
