// The drags of the Play tab. What is held follows the pointer at once, and Python's answer moves
// the rest. Only letting go changes the work, so one drag is one step of the history.
import { all, one } from "../dom.js";
import { followKeys, followPointer, makeDraggable, placeOf } from "../drag.js";
import { edit } from "../edits.js";
import { explain } from "../problems.js";
import { ask } from "../python.js";
import { change, onAction } from "../work.js";
import * as draw from "./play-board.js";
import { toast } from "./status.js";

/** @typedef {import("../drag.js").Place} Place */

// A point that is dragged up or down keeps its x, and the reverse, within this many pixels.
const GROOVE_PX = 9;
const { board, map, lineHandles, pointHandle, spotHandle } = draw;

/** @type {PlayView} */
let view;
/** The drag that Python is to answer. @type {Partial<Record<"heights" | "spot" | "point", number[]>> | undefined} */
let wanted;
/** @type {Promise<void> | undefined} */
let answering;
/** The point that the keyboard moves. */
let chosen = 0;

export const isDragging = () => Boolean(wanted);

/** @param {PlayView} next */
export function showPlayView(next) {
  if (next.points !== view?.points) draw.drawPoints(next.draws_points ? next.points : []);
  view = next;
  const { yours, best, slope, intercept } = view;
  showGuess();
  draw.drawBest(best?.ends);
  draw.drawMovingMinimum(wanted?.point && best?.spot);
  showHandles();
  for (const handle of [...lineHandles, spotHandle])
    handle.ariaValueText = `Slope ${slope}, intercept ${intercept}, error ${yours.error}`;
  for (const [name, value] of Object.entries({ slope, intercept })) {
    const box = /** @type {HTMLInputElement} */ (one(`#guess-${name}`));
    box.placeholder = value;
    if (wanted && !wanted.point && !box.disabled) box.value = value;
  }
  showFitted("#guess-error", yours.error);
  showFitted("#least-error", best?.error);
  showFitted("#best-equation", best?.equation);
  say(view.fault || view.note);
  one("#play").classList.toggle("matched", view.matches);
}

function showGuess() {
  const squared = view.points.filter((_, index) => index % view.square_step === 0);
  draw.drawGuess(view.yours.ends, squared);
}

/** Longer text is set smaller. @param {string} selector */
function showFitted(selector, text = "") {
  one(selector).textContent = text;
  one(selector).style.setProperty("--length", String(text.length || 1));
}

/** @param {string} note */
function say(note) {
  if (one("#guess-note").textContent !== note) one("#guess-note").textContent = note;
}

function showHandles() {
  for (const [index, handle] of lineHandles.entries()) {
    handle.hidden = index >= view.handles.length;
    if (!handle.hidden) draw.showHandle(handle, [view.handles[index], view.heights[index]]);
  }
  lineHandles[0].ariaLabel = view.is_fixed ? "Handle of your line" : "Left handle of your line";
  draw.showHandle(spotHandle, view.yours.spot ?? [0.5, 0.5]);
  const count = view.point_names.length;
  board.classList.toggle("movable", count > 0);
  pointHandle.hidden = !count;
  if (!count) return;
  chosen = (chosen + count) % count;
  draw.showHandle(pointHandle, pointPlace());
  pointHandle.ariaValueText = `${chosen + 1} of ${count}: ${view.move?.after ?? view.point_names[chosen]}`;
}

/** @returns {Place} */
const pointPlace = () => [view.points[chosen][0], view.points[chosen][1]];

/** Ask about the latest step only: those that came while Python was busy are skipped. */
async function answer() {
  try {
    for (let asked; asked !== wanted; ) {
      asked = wanted;
      /** @type {PlayView} */
      const next = { ...view, ...(await ask("guess", asked)) };
      // The pointer may be ahead of the answer by now.
      if (wanted?.heights) next.heights = view.heights;
      if (wanted?.heights && !view.is_fixed) next.yours.ends = view.yours.ends;
      if (wanted?.spot && !view.is_fixed && !next.matches) next.yours.spot = view.yours.spot;
      if (wanted) showPlayView(next);
    }
  } catch (error) {
    say(explain(error));
  }
  answering = undefined;
}

/** @param {NonNullable<typeof wanted>} step */
function preview(step) {
  wanted = step;
  one("#play").ariaBusy = "true";
  answering ??= answer();
}

async function drop() {
  const last = wanted;
  await answering;
  if (!last || wanted !== last) return;
  wanted = undefined;
  const { move, slope, intercept, is_fixed } = view;
  if (!last.point) change({ guess_slope: slope, guess_intercept: is_fixed ? null : intercept });
  else if (move?.to.cells.length) await keepMove(move);
  else draw.drawMovingMinimum(null);
  one("#play").ariaBusy = "false";
}

/** @param {NonNullable<PlayView["move"]>} move */
async function keepMove({ to, before, after }) {
  try {
    await edit("move", to);
    one("#moved").hidden = false;
    one("#moved span").textContent = `The point ${before} is now ${after}.`;
  } catch (error) {
    toast(explain(error));
  }
}

/** @param {number[]} heights */
function moveLine(heights) {
  view.heights = heights;
  const [[u0, u1], [v0, v1]] = [view.handles, heights];
  // With a fixed intercept, the line's other end is Python's to find.
  if (!view.is_fixed) {
    const slope = (v1 - v0) / (u1 - u0);
    view.yours.ends = [v0 - slope * u0, v0 + slope * (1 - u0)];
    showGuess();
  }
  showHandles();
  preview({ heights });
}

function startLine() {
  for (const [index, handle] of lineHandles.entries()) {
    makeDraggable(handle, {
      frame: board,
      along: "y",
      place: () => [view.handles[index], view.heights[index]],
      move: ([, v]) => moveLine(view.heights.map((height, i) => (i === index ? v : height))),
      drop,
    });
  }
  const grip = one("line.grip", board);
  grip.addEventListener("pointerdown", (press) => {
    const [start, heights] = [placeOf(board, press), view.heights];
    followPointer(grip, press, {
      frame: board,
      place: () => start,
      move: ([, v]) => moveLine(heights.map((height) => height + v - start[1])),
      drop,
    });
  });
}

function startSpot() {
  /** @param {Place} spot */
  const move = (spot) => {
    if (!view.is_fixed) view.yours.spot = spot;
    showHandles();
    preview({ spot });
  };
  const place = () => /** @type {Place} */ (wanted?.spot ?? view.yours.spot);
  makeDraggable(spotHandle, { frame: map, place, move, drop });
  map.addEventListener("click", (event) => {
    move(placeOf(map, event));
    drop();
  });
}

function startPoints() {
  /** @param {Place} place */
  const move = (place) => preview({ point: [chosen, ...place] });
  const dots = one(".dots", board);
  dots.addEventListener("pointerdown", (press) => {
    const { width, height } = board.getBoundingClientRect();
    const [u, v] = placeOf(board, press);
    const distances = view.points.map(([x, y]) => Math.hypot((x - u) * width, (y - v) * height));
    chosen = distances.indexOf(Math.min(...distances));
    const start = pointPlace();
    /** @param {number} share @param {number} axis */
    const inGroove = (share, axis) =>
      Math.abs(share - start[axis]) * [width, height][axis] < GROOVE_PX ? start[axis] : share;
    followPointer(all("i", dots)[chosen], press, {
      frame: board,
      place: () => start,
      move: ([x, y]) => move([inGroove(x, 0), inGroove(y, 1)]),
      drop,
    });
  });
  const place = () => /** @type {Place} */ (wanted?.point?.slice(1) ?? pointPlace());
  followKeys(pointHandle, { frame: board, place, move, drop });
  pointHandle.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    chosen += event.shiftKey ? -1 : 1;
    showHandles();
  });
}

export function startDrags() {
  startLine();
  startSpot();
  startPoints();
  // "Put it back" is the history's undo, so it is offered only while the move is the last action.
  onAction(() => {
    one("#moved").hidden = true;
  });
}
