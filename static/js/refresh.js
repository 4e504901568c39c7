// Bring the page up to date: numbers first, then the plot, then the open tab.
// A newer refresh aborts an older one, so no reply is shown beside data that did not produce it.

import { all, one } from "./dom.js";
import { caughtUp } from "./edits.js";
import { fetchFailedAfresh } from "./interpreter.js";
import { storeReplies, tookStandIn } from "./known-replies.js";
import { gettext } from "./messages.js";
import { explain, Problem } from "./problems.js";
import { ask, canDraw, isStarting, isWarm } from "./python.js";
import { isSaving, keepReading } from "./storage.js";
import { outdate } from "./views/blocks.js";
import { clearFigure, drawAhead, ringPoints, showFigure } from "./views/figures.js";
import { showFormulas } from "./views/formulas.js";
import { isSameButForGuess } from "./views/play.js";
import { showSplitHandles, showWorstHandles, showWorstLines } from "./views/plot.js";
import { showRange } from "./views/range.js";
import { showFilter, showReading } from "./views/reading.js";
import { showResult, showSeveral, showVerdict } from "./views/result.js";
import { changeAction, setState, showIgnored, showMessage } from "./views/status.js";
import { showTable } from "./views/table.js";
import { openTabName, showLinesTab, showOpenTab } from "./views/tabs.js";
import { act, isCertain, work } from "./work.js";

const IDLE_MS = 500;
const FRAME_MS = 30;
const SLOW_TO_PASTE = 5_000_000;
const NOTHING = { reading: null, result: null, message: null };

let running = new AbortController();
/** The work that the numbers on screen belong to. @type {Work | undefined} */
let shown;
/** @type {Overview} */
let overview = NOTHING;
let plotIsCurrent = false;
let latestText = "";

/**
 * @param {object} [options]
 * @param {boolean} [options.redraw] the plot, even if the work is unchanged
 * @param {Promise<unknown>} [options.after] a task that is to have the progress bar, with Cancel
 */
export async function refresh({ redraw = false, after } = {}) {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  shown = shown && isSameButForGuess(shown, work) ? work : undefined;
  if (redraw || !shown) plotIsCurrent = false;
  if (!shown) {
    for (const output of all("[data-output]")) outdate(output);
    ringPoints([]);
  }
  // Python may be long in coming, and the last data's table and controls must not wait with it.
  const isNewText = work.text !== latestText;
  if (isNewText && isStarting()) showNothing();
  latestText = work.text;
  document.body.classList.toggle("edit-pending", !isCertain());
  setState("working");
  try {
    // Reading a long clipboard takes a while, so the page gets a frame before the next step.
    if (isNewText && work.text.length > SLOW_TO_PASTE)
      await new Promise((end) => setTimeout(end, FRAME_MS));
    await after?.catch(() => {});
    await caughtUp(signal);
    if (shown !== work) await showNumbers(signal);
    keepReading(overview.reading?.resolved);
    // Someone who is playing has their eyes on the tab, and not on the plot.
    const isPlaying = openTabName() === "play";
    if (isPlaying) await showOpenTab(overview, signal);
    const plot = plotIsCurrent ? undefined : showPlot(signal);
    // Laying out the table would hold up the plot, but it does not wait for a download.
    const tableTurn = Promise.allSettled(canDraw() ? [plot] : []);
    const table = tableTurn.then(() => showTable(overview.reading, signal));
    table.catch(() => {});
    if (await plot) await showUnderPlot(signal);
    plotIsCurrent = true;
    await showFormulas(overview.reading, signal);
    if (!isPlaying) await showOpenTab(overview, signal);
    await table;
    await showFilter(overview.reading, signal);
    await storeReplies();
    signal.throwIfAborted();
    setState("ready");
    if (overview.result) await catchUp(signal);
    else setTimeout(prepareToDraw, IDLE_MS, signal);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

/** After a result that was already known, get Python ready for an edit. @param {AbortSignal} signal */
async function catchUp(signal) {
  if (!isWarm()) await ask("prepare", { settings: {} }, signal);
  if (!tookStandIn()) return;
  plotIsCurrent = false;
  if (await showPlot(signal)) await showUnderPlot(signal);
  plotIsCurrent = true;
  await storeReplies();
}

/** Load matplotlib while an empty page is idle. @param {AbortSignal} signal */
function prepareToDraw(signal) {
  ask("prepare", { settings: {} }, signal).catch(() => {});
}

/** @param {AbortSignal} signal */
async function showNumbers(signal) {
  try {
    const next = ask("result", {}, signal);
    if (isWarm() && openTabName() !== "play") drawAhead(one("#plot"), signal);
    show(await next);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showNothing();
    const reset = () => act({ kind: "open", work: { text: work.text, settings: {} } });
    showMessage(error.message, [{ label: gettext("Reset the settings"), action: reset }]);
  }
  shown = work;
}

function showNothing() {
  show(NOTHING);
  showTable(null);
}

/** @param {Overview} next */
function show(next) {
  overview = next;
  const { reading, result, message } = next;
  showReading(reading);
  showResult(result, reading);
  showSeveral(result, reading);
  showLinesTab(next);
  showIgnored(next.ignored ?? []);
  showMessage(message?.text ?? "", message?.choices.map(changeAction));
  one("#more").hidden = !reading;
  if (!result) for (const figure of all("[data-figure]:not(#guess)")) clearFigure(figure);
}

/** @param {AbortSignal} signal @returns {Promise<boolean>} whether there is one */
async function showPlot(signal) {
  one("#curve").hidden = !overview.result?.transformed;
  one("#agreement").hidden = !overview.result?.calculation?.has_agreement_plot;
  if (!overview.result) return false;
  try {
    const drawing = await showFigure(one("#plot"), signal);
    showRange(drawing);
    showSplitHandles(drawing);
    showWorstHandles(drawing);
    return true;
  } catch (error) {
    showProblem(error);
    dropPlots();
    return false;
  }
}

/** A problem with one of these takes down neither the plot nor the others. @param {AbortSignal} signal */
async function showUnderPlot(signal) {
  await showWorstLines(signal);
  showVerdict(await ask("verdict", {}, signal).catch(showProblem));
  for (const figure of all("#agreement, #curve")) {
    if (figure.hidden) continue;
    if (!(await showFigure(figure, signal).catch(showProblem))) clearFigure(figure);
  }
}

/** @param {unknown} error @returns {undefined} */
function showProblem(error) {
  if (!(error instanceof Problem)) throw error;
  showMessage(error.message);
}

/** Those that have been drawn for the present work stay. */
function dropPlots() {
  for (const figure of all("#result [data-figure]:has(.canvas.stale)")) clearFigure(figure);
  showVerdict(undefined);
}

async function tryAgain() {
  setState("working");
  await fetchFailedAfresh();
  // PyScript reads its files once in a page's life. A reload is safe if the work is saved.
  if (isStarting() && isSaving()) location.reload();
  else await refresh();
}

/** A plot that fails leaves the numbers on screen. @param {unknown} error */
function showFailure(error) {
  if (shown !== work) showNothing();
  if (!plotIsCurrent) dropPlots();
  shown = undefined;
  showMessage(explain(error), [{ label: gettext("Try again"), action: tryAgain }]);
  setState("failed");
}
