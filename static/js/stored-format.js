// Work as this browser stores it: the saved format, and what no link or file may give away.
import { unwrap, wrap } from "./saved-format.js";

/** @param {Work} work */
function privateParts({ before, typed, memory, notices, workbook }) {
  const parts = Object.entries({ before, typed, memory, notices, workbook });
  return Object.fromEntries(parts.filter(([, part]) => part));
}

/** @param {Work} work */
export const packed = (work) => ({ ...wrap(work), ...privateParts(work) });

/** @param {any} stored @returns {Work} */
export const unpacked = (stored) => ({
  ...unwrap(stored, "Your saved work"),
  ...privateParts(stored),
});

/** Most steps change a setting, and need no copy of the text. @param {Work[]} steps @param {Work} present */
export function packedSteps(steps, present) {
  return steps.map((step, index) => {
    const isShared = step.text === (steps[index + 1] ?? present).text;
    return { ...packed(step), text: isShared ? null : step.text };
  });
}

/** @param {any[]} stored @param {Work} present */
export function unpackedSteps(stored, present) {
  let { text } = present;
  const nearestFirst = [...stored].reverse().map((step) => {
    text = step?.text ?? text;
    return unpacked({ ...step, text });
  });
  return nearestFirst.reverse();
}
