// Links, files and the work saved in this browser.
import { fromTemplate, one } from "../dom.js";
import { settleSettings } from "../edits.js";
import { copy, saveAs } from "../hand-over.js";
import { explain } from "../problems.js";
import { fromLink, isLink, toLink, wrap } from "../saved-format.js";
import { eraseAll, hasStorage, isSaving, loadWork, otherWork, takeOver } from "../storage.js";
import { work } from "../work.js";
import { reportOn } from "./dialogs.js";
import { holdMessage } from "./status.js";

/** @type {HTMLDialogElement} */
const dialog = one("#keep-dialog");
/** @type {HTMLInputElement} */
const linkBox = one("#link");

export async function openLink() {
  const fragment = location.hash;
  if (!isLink(fragment)) return;
  try {
    takeOver(await fromLink(fragment));
    // The work is saved now, and a reload must not put the link over later edits.
    if (isSaving()) history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    holdMessage(explain(error));
  }
}

async function listOtherWork() {
  const items = (await otherWork()).map(({ id, time, excerpt }) => {
    const when = new Date(time).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return { id, item: fromTemplate("item", { text: `${when}: ${excerpt}`, action: "Open" }) };
  });
  one("#saved-work").replaceChildren(...items.map(({ item }) => item));
  for (const { id, item } of items) {
    reportOn(one("button", item), async () => {
      takeOver(await loadWork(id));
      dialog.close();
      return "";
    });
  }
}

export function startKeepDialog() {
  addEventListener("hashchange", openLink);
  dialog.addEventListener("open", () => {
    linkBox.hidden = true;
    one("#erase").hidden = !hasStorage();
    listOtherWork();
  });
  reportOn(one("#copy-link"), async () => {
    const link = toLink(work).then(
      (value) => Object.assign(linkBox, { value, hidden: false }).value,
    );
    await copy("text/plain", link, "Select the link above and copy it.");
    return "Copied. Anyone with the link can see this data.";
  });
  reportOn(one("#save-work"), async () => {
    if (work.before) await settleSettings();
    saveAs(
      "work.bestline.json",
      new Blob([JSON.stringify(wrap(work))], { type: "application/json" }),
    );
    return "Saved as work.bestline.json. Open it again with “Open file”.";
  });
  reportOn(one("#erase"), async () => {
    await eraseAll();
    await listOtherWork();
    return "Erased. What is on screen stays, and is saved again only if you change it.";
  });
}
