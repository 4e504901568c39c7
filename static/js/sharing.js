// A link to the work. Unless told otherwise, it holds only what is fitted.
import { editsSettled, settleSettings } from "./edits.js";
import { ask } from "./python.js";
import { toLink } from "./saved-format.js";
import { work } from "./work.js";

/** @returns {Promise<{ text: string, settings: Settings, behind: string }>} */
export const fittedPart = () => editsSettled().then(() => ask("share"));

/** All of the work, with its left-out rows where any typing has moved them. */
export async function wholeWork() {
  if (work.before) await settleSettings();
  return forOthers(work);
}

/** A guess at a hidden line may be the teacher's, and right. @param {Work} shared */
function forOthers(shared) {
  const { guess_slope, guess_intercept, ...settings } = shared.settings;
  return settings.hide_best ? { ...shared, settings } : shared;
}

/** @param {{ whole?: boolean }} [options] */
export async function shareLink({ whole = false } = {}) {
  return toLink(await (whole || !work.text.trim() ? wholeWork() : fittedPart().then(forOthers)));
}
