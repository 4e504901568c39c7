// The one state: the text and the settings. Everything on the page is a view of it.

const MOST_UNDO_STEPS = 30;
const MOST_UNDO_CHARACTERS = 60_000_000;
// py/bestline/settings/changes.py decides what these, and the choice of a setting, do to the rest.
const NEW_DATA = "new-data";
const FRESH_START = "fresh-start";

/** @type {Work} */
export let work = { text: "", settings: {} };
/** @type {{ undo: Work[], redo: Work[] }} */
export const history = { undo: [], redo: [] };
/** @type {(() => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const actionListeners = [];

/** Hear of every change. @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Hear first of every change, unless it is only Python settling. @param {() => void} listener */
export function onAction(listener) {
  actionListeners.push(listener);
}

/** @param {Work} next @param {(() => void)[]} [audience] */
function commit(next, audience = [...actionListeners, ...listeners]) {
  const chosen = Object.entries(next.settings).filter(
    ([, value]) => value !== null && value !== false && String(value) !== "",
  );
  work = { ...next, settings: Object.fromEntries(chosen) };
  for (const listener of audience) listener();
}

/** @param {Settings} settings @param {string} text @returns {Work} */
export function amended(settings, text) {
  return { ...work, text, settings: { ...work.settings, ...settings } };
}

/** Amended, with a note for Python of what happened. @param {Settings} settings @param {string} text @param {string[]} events */
function noted(settings, text, ...events) {
  const next = amended(settings, text);
  // With no earlier settings, there are none to outdate.
  if (!Object.keys(work.settings).length && !work.changes) return next;
  const latest = [...events, ...Object.keys(settings)];
  const earlier = work.changes?.filter((name) => !latest.includes(name)) ?? [];
  return { ...next, changes: [...earlier, ...latest] };
}

/** @param {Settings} settings @param {string} [text] */
export function change(settings, text = work.text) {
  commit(amended(settings, text));
}

/** A choice by the user, which may outdate other settings. @param {Settings} settings */
export function choose(settings) {
  commit(noted(settings, work.text));
}

export const isSettled = () => !work.version && !work.changes;

/** Take the settings that Python has migrated and weeded. @param {Settings} settings */
export function settle(settings) {
  commit({ text: work.text, settings }, listeners);
}

/** Replace everything, in a way that can be undone. @param {Work} next */
export function replace(next) {
  if (work.text) history.undo.push(work);
  history.redo = [];
  const size = () => history.undo.reduce((sum, step) => sum + step.text.length, 0);
  while (
    history.undo.length > MOST_UNDO_STEPS ||
    (history.undo[1] && size() > MOST_UNDO_CHARACTERS)
  ) {
    history.undo.shift();
  }
  commit(next);
}

/** Other data, fitted in the same way. @param {string} text @param {Settings} [settings] */
export function replaceText(text, settings = {}) {
  // Whatever was chosen on an empty page was meant for this data.
  replace(work.text ? noted(settings, text, NEW_DATA) : noted(settings, text));
}

/** Another piece of work altogether. @param {string} text @param {Settings} [settings] */
export function startAfresh(text, settings = {}) {
  replace(noted(settings, text, FRESH_START));
}

/** @param {"undo" | "redo"} direction */
export function travel(direction) {
  const next = history[direction].pop();
  if (!next) return;
  history[direction === "undo" ? "redo" : "undo"].push(work);
  commit(next);
}

/** Take up saved work. Anything typed while it was loading stays in front. @param {Work[]} steps */
export function resume(steps) {
  history.undo.unshift(...steps);
  commit(work.text || !steps.length ? work : /** @type {Work} */ (history.undo.pop()));
}
