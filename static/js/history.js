// The states that Undo and Redo lead to, nearest last.

const MOST_STEPS = 100;
const MOST_CHARACTERS = 60_000_000;

/** @type {Steps} */
export const steps = { undo: [], redo: [] };

/** Steps that follow each other with the same text share it. */
function characters() {
  const own = steps.undo.filter(({ text }, index) => text !== steps.undo[index + 1]?.text);
  return own.reduce((sum, { text }) => sum + text.length, 0);
}

/** @param {Work} work */
export function remember(work) {
  steps.undo.push(work);
  steps.redo = [];
  while (steps.undo.length > MOST_STEPS || (steps.undo[1] && characters() > MOST_CHARACTERS)) {
    steps.undo.shift();
  }
}
