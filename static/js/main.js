import "./older-browsers.js";
import { onClick, one } from "./dom.js";
import { gettext, loadLanguage, preferredLanguage } from "./messages.js";
import { installOffline, keepLanguage, takeWaitingUpdate } from "./offline.js";
import { cancel, interpreter, isStarting, whenDownloaded } from "./python.js";
import { refresh } from "./refresh.js";
import { isSaving, startSaving } from "./storage.js";
import { startControls, startUndo } from "./views/controls.js";
import {
  startAddForm,
  startAwaitedList,
  startExamples,
  startFiles,
  startPasteBox,
} from "./views/data-entry.js";
import { startDialogs } from "./views/dialogs.js";
import { startExport } from "./views/export.js";
import { startFigures } from "./views/figures.js";
import { startCalculateTab, startFormulas } from "./views/formulas.js";
import { startLanguageSwitch } from "./views/language.js";
import { startPlayTab } from "./views/play.js";
import { startPointing, startWorstLines } from "./views/plot.js";
import { startUnknowns } from "./views/predict.js";
import { startRange } from "./views/range.js";
import { startFilter, startReading, startTotals } from "./views/reading.js";
import { startLines } from "./views/result.js";
import { startRounding } from "./views/rounding.js";
import { openLink, startKeepDialog } from "./views/sharing.js";
import { setState, showMessage, startNotices, startStatus } from "./views/status.js";
import { startRolePickers, startTable } from "./views/table.js";
import { reloadedOn, selectTab, startConcealment, startTabs } from "./views/tabs.js";
import { log, onChange, work } from "./work.js";

function redrawWhenTheLookChanges() {
  const redraw = () => matchMedia("print").matches || refresh({ redraw: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  let width = one("#answer").clientWidth;
  let timer = 0;
  addEventListener("resize", () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      if (width !== one("#answer").clientWidth) redraw();
      width = one("#answer").clientWidth;
    }, 150);
  });
}

/** @param {() => void} action */
function whenFirstReady(action) {
  const observer = new MutationObserver(() => {
    if (document.body.dataset.state !== "ready") return;
    observer.disconnect();
    action();
  });
  observer.observe(document.body, { attributeFilter: ["data-state"] });
}

/** @param {Promise<void>} [translating] */
async function start(translating) {
  // On a return visit there is nothing to download, and Python would only slow the kept result.
  if (!navigator.serviceWorker?.controller) interpreter();
  const updated = takeWaitingUpdate();
  if (translating) await translating;
  startStatus(isStarting);
  startControls();
  startFigures();
  startTabs(refresh);
  startTable(refresh);
  startRolePickers();
  startPointing(refresh);
  startLines();
  startRounding();
  startFilter(refresh);
  startNotices();
  startUndo();
  startPlayTab(refresh);
  startAddForm();
  startAwaitedList();
  startReading();
  startTotals();
  startUnknowns();
  startFormulas();
  startCalculateTab();
  startWorstLines();
  startRange();
  startExamples();
  startFiles();
  startDialogs();
  startExport(refresh);
  startKeepDialog();
  startLanguageSwitch();
  startPasteBox();
  onClick("#cancel", cancel);
  startConcealment();
  onChange(refresh);
  redrawWhenTheLookChanges();
  whenFirstReady(() => whenDownloaded().then(installOffline, () => {}));
  addEventListener("beforeunload", (event) => log.length && !isSaving() && event.preventDefault());
  await updated;
  keepLanguage();
  await openLink(startSaving);
  const hasGuess = work.settings.guess_slope || work.settings.guess_intercept;
  if (hasGuess && !reloadedOn) selectTab("play");
  refresh();
}

/** @param {unknown} error */
function showFailedStart(error) {
  console.error(error);
  showMessage(gettext("Bestline could not start. Reload the page, or try an up-to-date browser."));
  setState("failed");
}

// Even a page that cannot run says so in the user's language.
const translating = preferredLanguage === "en" ? undefined : loadLanguage(preferredLanguage);
if (!("stopped" in document.documentElement.dataset)) {
  start(translating).catch(showFailedStart);
  document.documentElement.dataset.started = "";
}
