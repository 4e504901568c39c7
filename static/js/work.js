// The one state: the text and the settings. Everything on the page is a view of it.

const MOST_UNDO_STEPS = 30;
const MOST_UNDO_CHARACTERS = 60_000_000;
// These point at rows, columns or conventions of one text, and would misread another.
const TIED_TO_TEXT = (
  "separator header orientation table decimal date_order clock x y x_name y_name x_from x_to " +
  "exclude include sigma_x sigma_y sigma_kind title x_label y_label"
).split(" ");

/** @type {Work} */
export let work = { text: "", settings: {} };
/** @type {{ undo: Work[], redo: Work[] }} */
export const history = { undo: [], redo: [] };
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Work} next */
function commit({ text, settings }) {
  const chosen = Object.entries(settings).filter(
    ([, value]) => value !== null && value !== false && String(value) !== "",
  );
  work = { text, settings: Object.fromEntries(chosen) };
  for (const listener of listeners) listener();
}

/** @param {Settings} settings @param {string} [text] */
export function change(settings, text = work.text) {
  commit({ text, settings: { ...work.settings, ...settings } });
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
  const kept = Object.entries(work.settings).filter(
    ([name, value]) => !work.text || !(TIED_TO_TEXT.includes(name) || typeof value === "number"),
  );
  replace({ text, settings: { ...Object.fromEntries(kept), ...settings } });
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
