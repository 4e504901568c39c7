// Try your own line. A light overlay follows the pointer until matplotlib has redrawn.
import { all, fromTemplate, one } from "../dom.js";
import { explain, Problem } from "../problems.js";
import { ask } from "../python.js";
import { work } from "../work.js";
import { fresh } from "./blocks.js";
import { showFigure } from "./figure.js";

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowUp: 0.01,
  ArrowRight: 0.01,
  ArrowDown: -0.01,
  ArrowLeft: -0.01,
  PageUp: 0.1,
  PageDown: -0.1,
};
const LEVEL = { heights: [0.5, 0.5] };

const overlay = fromTemplate("handles");
const handles = all("[role=slider]", overlay);
/** @type {HTMLInputElement[]} */
const [slopeBox, interceptBox] = [one("#guess-slope"), one("#guess-intercept")];

/** @type {{ heights: number[] } | { slope: string, intercept: string }} */
let guess = LEVEL;
/** Where the handles stand in the frame, from 0 to 1. */
let places = [
  [0.15, 0.5],
  [0.85, 0.5],
];
/** The data that the guess was made for. */
let guessedText = "";
/** The refresh that drew the tab: once it is overtaken, so is any redraw of the guess. */
let tabSignal = AbortSignal.abort();
let drawing = false;
let wasHidden = false;

export const currentGuess = () => guess;

/** @param {number} share */
const clamp = (share) => Math.min(Math.max(share, 0), 1);

function placeHandles() {
  const [[x0, y0], [x1, y1]] = places;
  const slope = (y1 - y0) / (x1 - x0);
  const ends = { x1: 0, x2: 1, y1: 1 - y0 + slope * x0, y2: 1 - y0 - slope * (1 - x0) };
  for (const [name, value] of Object.entries(ends))
    one("line", overlay).setAttribute(name, String(value));
  for (const [i, [x, y]] of places.entries()) {
    Object.assign(handles[i].style, { left: `${100 * x}%`, bottom: `${100 * clamp(y)}%` });
    handles[i].ariaValueNow = String(Math.round(100 * clamp(y)));
  }
}

/** @param {GuessView} view @param {typeof guess} asked */
function showNumbers(view, asked) {
  if ("heights" in asked) [slopeBox.value, interceptBox.value] = [view.slope, view.intercept];
  else places = view.handles;
  one("#guess-error").textContent = view.error;
  one("#least-error").textContent = view.least;
  one("#guess-note").textContent = work.settings.hide_best ? "" : view.comparison;
  fresh(one("#try .key-figures"));
  for (const handle of handles)
    handle.ariaValueText = `Slope ${view.slope}, intercept ${view.intercept}`;
  placeHandles();
}

/** Numbers, squares, then contours, starting over whenever the guess has moved on. @param {AbortSignal} signal */
async function draw(signal) {
  for (let asked; asked !== guess; ) {
    asked = guess;
    try {
      showNumbers(await ask("guess", { guess: asked }, signal), asked);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      one("#guess-note").textContent = error.message;
      one("#guess-error").textContent = "";
      continue;
    }
    const { frame, width, height } = await showFigure(one("#guess"), signal, { guess: asked });
    const [left, top, across, down] = frame.map(
      (length, i) => `${(100 * length) / (i % 2 ? height : width)}%`,
    );
    Object.assign(overlay.style, { left, top, width: across, height: down });
    overlay.classList.toggle("ahead", asked !== guess);
    if (asked === guess && !work.settings.hide_best)
      await showFigure(one("#contours"), signal, { guess: asked });
  }
}

/** @param {typeof guess} next */
async function move(next) {
  guess = next;
  if (drawing) return;
  drawing = true;
  one("#try").ariaBusy = "true";
  await draw(tabSignal).catch((error) => {
    one("#guess-note").textContent = explain(error);
  });
  drawing = false;
  one("#try").ariaBusy = "false";
}

/** @param {number} index @param {number} height */
function moveHandle(index, height) {
  places[index][1] = clamp(height);
  overlay.classList.add("ahead");
  placeHandles();
  move({ heights: places.map(([, y]) => y) });
}

/** @param {AbortSignal} signal */
export async function showGuess(signal) {
  // A teacher's own try must not give the answer away.
  const justHidden = Boolean(work.settings.hide_best) && !wasHidden;
  wasHidden = Boolean(work.settings.hide_best);
  if (guessedText !== work.text || justHidden) {
    [guess, guessedText] = [LEVEL, work.text];
    for (const place of places) place[1] = 0.5;
  }
  tabSignal = signal;
  await draw(signal);
  if (!work.settings.hide_best) await showFigure(one("#bowl"), signal);
}

export function startGuess() {
  one("#guess .canvas").append(overlay);
  for (const [index, handle] of handles.entries()) {
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { bottom, height } = overlay.getBoundingClientRect();
      moveHandle(index, (bottom - event.clientY) / height);
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in KEY_STEPS)) return;
      event.preventDefault();
      moveHandle(
        index,
        clamp(places[index][1]) + KEY_STEPS[event.key] * (event.shiftKey ? 0.25 : 1),
      );
    });
  }
  for (const box of [slopeBox, interceptBox]) {
    box.addEventListener("input", () =>
      move({ slope: slopeBox.value, intercept: interceptBox.value }),
    );
  }
}
