// While the best line is hidden, Python tells nothing of it (py/bestline/page/concealment.py).
// This takes down what it told before, and leaves the Play tab alone on view.
import { all, one } from "../dom.js";
import { onChange, work } from "../work.js";
import { drawBest } from "./play-board.js";
import { selectTab } from "./tabs.js";

const OUTPUTS = ".results [data-output], .print-only, .pointer, .preview, #announcement";

/** The page's own markup, as opposed to what Python has put in it since. @type {WeakSet<Node>} */
const markup = new WeakSet();
let isHidden = false;

/** @param {Node} node */
function remember(node) {
  markup.add(node);
  node.childNodes.forEach(remember);
}

/** @param {Node} node */
function wipe(node) {
  if (node instanceof HTMLElement) delete node.dataset.value;
  // Where a handle stood tells where its line was.
  if (node instanceof HTMLElement && node.matches(".handle")) {
    node.removeAttribute("style");
    node.ariaValueNow = "50";
    node.ariaValueText = null;
  }
  for (const child of [...node.childNodes]) {
    if (markup.has(child)) wipe(child);
    else child.remove();
  }
}

function follow() {
  if (isHidden === (work.settings.hide_best === true)) return;
  isHidden = !isHidden;
  // A link opens here, and the next press of Tab leads to the game.
  if (isHidden && !one("#play").contains(document.activeElement)) one("#answer").focus();
  document.body.classList.toggle("concealed", isHidden);
  one("#reveal").textContent = isHidden ? "Reveal the best line" : "Hide the best line";
  one("#reveal").className = isHidden ? "primary" : "";
  if (!isHidden) return;
  selectTab("play");
  for (const output of all(OUTPUTS)) wipe(output);
  /** @type {HTMLTextAreaElement} */ (one("#copied")).value = "";
  drawBest(undefined);
}

export function startConcealment() {
  remember(document.body);
  onChange(follow);
}
