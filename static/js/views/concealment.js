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
  for (const child of [...node.childNodes]) {
    if (markup.has(child)) wipe(child);
    else child.remove();
  }
}

/** The result comes or goes above the tab, which must stay put until the user next acts. */
function holdStill() {
  const top = () => one("#play").getBoundingClientRect().top;
  const wanted = top();
  const observer = new ResizeObserver(() => scrollBy(0, top() - wanted));
  observer.observe(one("#answer"));
  observer.observe(one("#as-read"));
  const gesture = new AbortController();
  const stop = () => {
    observer.disconnect();
    gesture.abort();
  };
  for (const name of ["wheel", "touchmove", "keydown", "pointerdown"])
    addEventListener(name, stop, { signal: gesture.signal, passive: true });
}

function follow() {
  if (isHidden === (work.settings.hide_best === true)) return;
  isHidden = !isHidden;
  if (one("#play").getClientRects().length) holdStill();
  else if (isHidden) one("#answer").focus();
  document.body.classList.toggle("concealed", isHidden);
  one("#reveal").textContent = isHidden ? "Reveal the best line" : "Hide the best line";
  one("#reveal").className = isHidden ? "primary" : "";
  if (!isHidden) return;
  selectTab("play");
  for (const output of all(OUTPUTS)) wipe(output);
  drawBest(undefined);
}

export function startConcealment() {
  remember(document.body);
  onChange(follow);
}
