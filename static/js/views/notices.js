// Choices that had to go, and boxes that are being ignored.
import { all, element, one } from "../dom.js";
import { choose, dismissNotices, onChange, work } from "../work.js";
import { choiceButton } from "./status.js";

/** @param {Notice} notice */
function noticeParts({ text, choices }) {
  const buttons = choices.map(({ label, change }) =>
    choiceButton({ label, action: () => choose(change) }),
  );
  return [element("p", text), ...buttons];
}

/** Each reason stands beside the result, and again under its box. @param {Ignored[]} ignored */
export function showIgnored(ignored) {
  one("#ignored").replaceChildren(...ignored.flatMap(noticeParts));
  for (const remark of all(".box-problem")) remark.remove();
  for (const control of all("[data-setting]")) {
    const fault = ignored.find(({ names }) => names.includes(control.dataset.setting ?? ""));
    control.ariaInvalid = fault ? "true" : null;
    if (!fault || control.tagName !== "INPUT") continue;
    // The alert beside the result has already said it aloud.
    const remark = { className: "box-problem", ariaHidden: "true" };
    control.after(Object.assign(element("small", fault.reason), remark));
  }
}

export function startNotices() {
  /** @type {Work["notices"]} */
  let shown;
  onChange(() => {
    if (shown === work.notices) return;
    shown = work.notices;
    const dismiss = choiceButton({ label: "OK", action: dismissNotices });
    one("#notices").replaceChildren(
      ...(shown?.length ? [...shown.flatMap(noticeParts), dismiss] : []),
    );
  });
}
