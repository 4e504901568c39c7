// Where a text box changed, which its events do not say.

/** Python counts characters, where JavaScript counts an emoji as two. @param {string} text */
const characters = (text) => [...text].length;

/**
 * The cursor settles what the two texts cannot: which of several equal characters is the new one.
 * @param {string} before
 * @param {string} after
 * @param {number} from where the selection began before
 * @param {number} to where the cursor is afterwards
 * @returns {Edit}
 */
export function editBetween(before, after, from, to) {
  let [head, tail] = [0, 0];
  const longestTail = Math.min(before.length, after.length - to);
  while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const longestHead = Math.min(from, before.length - tail, after.length - tail);
  while (head < longestHead && before[head] === after[head]) head++;
  const [gone, added] = [before, after].map((text) => text.slice(head, text.length - tail));
  return [characters(before.slice(0, head)), characters(gone), characters(added)];
}
