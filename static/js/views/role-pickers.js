// The lists in the table's head that give each column its role.
import { one } from "../dom.js";
import { inOrder, tryEdit } from "../edits.js";
import { steps } from "../history.js";
import { travel } from "../work.js";

/**
 * The arrow keys choose every role that they pass, so each choice takes back the one before.
 * @type {{ column: number, lastStep?: Work } | undefined}
 */
let passing;
let isByKey = false;

/** @param {number} column */
function takeBackPassedRole(column) {
  if (passing?.column === column) {
    const own = passing;
    inOrder(async () => {
      const isOneOn = steps.undo.at(-1) !== own.lastStep && steps.undo.at(-2) === own.lastStep;
      if (isOneOn) travel("undo");
    });
  } else {
    /** @type {NonNullable<typeof passing>} */
    const own = { column };
    passing = own;
    inOrder(async () => {
      own.lastStep = steps.undo.at(-1);
    });
  }
}

export function startRolePickers() {
  const head = one("#table-head");
  for (const type of /** @type {const} */ (["keydown", "pointerdown"])) {
    addEventListener(type, (event) => {
      const key = "key" in event && head.contains(document.activeElement) ? event.key : "";
      isByKey = /^(Arrow\w+|Home|End|\S)$/.test(key) && !event.ctrlKey && !event.metaKey;
      if (!isByKey) passing = undefined;
    });
  }
  head.addEventListener("change", ({ target }) => {
    const { dataset, value } = /** @type {HTMLSelectElement} */ (target);
    if (isByKey) takeBackPassedRole(Number(dataset.column));
    tryEdit("role", { column: Number(dataset.column), role: value });
  });
}
