// Changes that Python makes to the work: from the form, the table, the plot or a file.
import { explain, Problem } from "./problems.js";
import { ask } from "./python.js";
import { toast } from "./views/status.js";
import { amended, change, isSettled, replace, settle, work } from "./work.js";

/** @type {Promise<unknown>} */
let pending = Promise.resolve();
/** The text that the numbers of left-out rows refer to, while typing has moved on from it. @type {string | undefined} */
let rowsReferTo;
let announceEdit = () => {};

/** @param {() => void} listener */
export function onEditQueued(listener) {
  announceEdit = listener;
}

/**
 * Edits happen in the order in which they were asked for, even while Python is still loading.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inOrder(task) {
  const done = pending.then(task);
  pending = done.catch(() => {});
  announceEdit();
  return done;
}

/** @param {string} name @param {object} [details] */
export function edit(name, details = {}) {
  return inOrder(async () => {
    for (;;) {
      await settleSettings();
      await followRows();
      const before = work;
      const { text, change: settings } = await ask("edit", { edit: name, ...details });
      if (work !== before && name === "add") continue;
      if (work.text !== before.text)
        throw new Problem("The data changed meanwhile. Please try again.");
      if (text === undefined) change(settings);
      else replace(amended(settings, text));
      return;
    }
  });
}

/** For edits whose refusal needs only a passing remark. @param {string} name @param {object} [details] */
export function tryEdit(name, details) {
  return edit(name, details).catch((error) => toast(explain(error)));
}

/** @param {string} text */
export function typeText(text) {
  const before = rowsReferTo ?? work.text;
  change({}, text);
  // Any list may be of rows. Python knows which are.
  if (Object.values(work.settings).some(Array.isArray)) rowsReferTo = before;
}

/** Any change but typing brings row numbers of its own. */
export function forgetTyping() {
  rowsReferTo = undefined;
}

/** Have Python migrate saved settings, and drop outdated ones. @param {AbortSignal} [signal] */
async function settleSettings(signal) {
  try {
    while (!isSettled()) {
      const asked = work;
      const { settings } = await ask("settle", { before: rowsReferTo }, signal);
      if (work === asked) settle(settings);
    }
  } catch (error) {
    // Settings that Python refuses stay as they are, and the next request reports why.
    if (!(error instanceof Problem)) throw error;
  }
}

/** @param {AbortSignal} [signal] */
async function followRows(signal) {
  if (rowsReferTo === undefined) return;
  const asked = work;
  try {
    const { change: rows } = await ask("edit", { edit: "follow", before: rowsReferTo }, signal);
    if (work === asked) change(rows);
  } catch (error) {
    // Half-typed text may not be a table yet. The rows are followed once it is.
    if (!(error instanceof Problem)) throw error;
  }
}

/** @param {AbortSignal} signal */
export async function editsSettled(signal) {
  await pending;
  signal.throwIfAborted();
  await settleSettings(signal);
  signal.throwIfAborted();
  await followRows(signal);
  signal.throwIfAborted();
}
