// Changes that Python makes to the work: from the form, the table, the plot or a file.
import { explain, Problem } from "./problems.js";
import { ask } from "./python.js";
import { toast } from "./views/status.js";
import { change, replace, work } from "./work.js";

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
    await followRows();
    for (;;) {
      const before = work;
      const { text, change: settings } = await ask("edit", { edit: name, ...details });
      if (work !== before && name === "add") continue;
      if (work.text !== before.text)
        throw new Problem("The data changed meanwhile. Please try again.");
      if (text === undefined) change(settings);
      else replace({ text, settings: { ...work.settings, ...settings } });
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
  if (work.settings.exclude || work.settings.include) rowsReferTo = before;
}

/** Any change but typing brings row numbers of its own. */
export function forgetTyping() {
  rowsReferTo = undefined;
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
  await followRows(signal);
  signal.throwIfAborted();
}
