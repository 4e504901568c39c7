// The x range: dragged across the plot or by its ends, or typed for each of several lines.

import { all, element, fromTemplate, keepChildren, one } from "../dom.js";
import { coverFrame, followPointer, placeHandle, placeOf } from "../drag.js";
import { change, choose } from "../work.js";

// --- On the plot. Each end moves from one point to the next.

// Less than this is a click, or a finger that has set out to scroll the page.
const SWEEP_PX = 16;
/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

const [plot, layer, bar] = [one("#plot"), one("#range-handles"), one("#range-bar")];
const handles = all(".handle", layer);

/** @type {RangeView | null} */
let range = null;
/** The stop of each handle. While they are dragged, they may be either way round. @type {number[]} */
let ends = [];
let isHeld = false;
/** Whether the plot has yet to show the last range that was sent. */
let isBehind = false;
/** The ends that the work has, in order. @type {number[]} */
let sent = [];

function showEnds() {
  if (!range) return;
  const { stops } = range;
  for (const [index, handle] of handles.entries()) {
    const [share, ...typed] = stops[ends[index]];
    placeHandle(handle, [share, 0]);
    handle.ariaValueText = typed[index];
    handle.ariaValueNow = String(ends[index]);
    handle.ariaValueMax = String(stops.length - 1);
  }
  const shares = ends.map((end) => 100 * stops[end][0]);
  const [left, right] = [Math.min(...shares), 100 - Math.max(...shares)];
  Object.assign(one(".band", layer).style, { left: `${left}%`, right: `${right}%` });
  layer.classList.toggle("set", range.is_set || isHeld);
}

/** A line needs two values of x, so a narrower range is not sent. */
function send() {
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  if (!range || first === last || String(sent) === String([first, last])) return;
  const { stops, line, others } = range;
  const [low, high] = [stops[first][1], stops[last][2]];
  const own = line && { line_ranges: [...others, { line, low, high }] };
  [sent, isBehind] = [[first, last], true];
  change({ ...(own || { x_from: low, x_to: high }), range_is_dragged: true });
}

/** The line follows a drag as fast as it can be drawn, and no faster. */
function follow() {
  if (!isBehind && !range?.is_zoomed) send();
}

/** @param {number[]} next */
function drag(next) {
  // A drawing that failed never comes, and must not hold up the next drag.
  isBehind &&= isHeld;
  [ends, isHeld] = [next, true];
  showEnds();
  follow();
}

function letGo() {
  if (!isHeld) return;
  isHeld = false;
  if (ends[0] === ends[1]) ends = [...sent];
  ends.sort((a, b) => a - b);
  send();
  showEnds();
}

/** @param {RangeView} view @param {number} share */
function nearestStop({ stops }, share) {
  const distances = stops.map(([place]) => Math.abs(place - share));
  return distances.indexOf(Math.min(...distances));
}

/** @param {RangeView} view @param {number[]} shares of the frame, between which the points are wanted */
function stopsBetween({ stops }, shares) {
  const [left, right] = [Math.min(...shares), Math.max(...shares)];
  const inside = [...stops.keys()].filter((i) => left <= stops[i][0] && stops[i][0] <= right);
  return inside.length > 1 ? [Math.min(...inside), Math.max(...inside)] : undefined;
}

/** @param {HTMLElement} canvas */
function startSweeping(canvas) {
  let hasSwept = false;
  canvas.addEventListener("pointerdown", (press) => {
    const [view, start] = [range, placeOf(layer, press)];
    hasSwept = false;
    if (!view || press.button !== 0 || !press.isPrimary) return;
    if (/** @type {Element} */ (press.target).closest(".handle")) return;
    followPointer(canvas, press, {
      frame: layer,
      place: () => start,
      move([share]) {
        hasSwept ||= Math.abs(share - start[0]) * layer.clientWidth > SWEEP_PX;
        const inside = hasSwept && stopsBetween(view, [start[0], share]);
        if (inside) drag(inside);
      },
      drop: letGo,
    });
  });
  // The end of a sweep is not a click on the point that it ends on.
  /** @param {MouseEvent} event */
  const swallow = (event) => hasSwept && event.stopImmediatePropagation();
  canvas.addEventListener("click", swallow, { capture: true });
}

/** @param {HTMLElement} handle @param {number} index */
function startHandle(handle, index) {
  /** @param {number} stop */
  const withEnd = (stop) => ends.map((end, i) => (i === index ? stop : end));
  handle.addEventListener("pointerdown", (press) => {
    const view = range;
    if (!view || press.button !== 0) return;
    followPointer(handle, press, {
      frame: layer,
      place: () => [view.stops[ends[index]][0], 0],
      move: ([share]) => drag(withEnd(nearestStop(view, share))),
      drop: letGo,
    });
  });
  // Neither a click nor a key on a handle is meant for the plot under it.
  handle.addEventListener("click", (event) => event.stopPropagation());
  handle.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.stopPropagation();
    if (!range || !(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.stopPropagation();
    event.preventDefault();
    const { stops } = range;
    const step = STEPS[event.key] * Math.sign(stops[stops.length - 1][0] - stops[0][0]);
    const [least, most] = index ? [ends[0] + 1, stops.length - 1] : [0, ends[1] - 1];
    const stop = Math.max(least, Math.min(ends[index] + step, most));
    if (stop === ends[index] || !stops[stop]) return;
    ends = withEnd(stop);
    showEnds();
    send();
  });
}

/** The buttons are kept from one drawing to the next, and with them the focus. @param {RangeView} view */
function showBar({ summary, offers }) {
  one("span", bar).textContent = summary;
  const make = () => element("button", "", { type: "button", className: "quiet" });
  for (const [index, button] of keepChildren(one("div", bar), offers.length, make).entries()) {
    button.textContent = offers[index].label;
    button.onclick = () => {
      // Only the first, which zooms in and out, is sure to be there afterwards.
      if (index) one("#answer").focus({ preventScroll: true });
      change(offers[index].change);
    };
  }
}

/** @param {FigureView & TargetsView} drawing */
export function showRange(drawing) {
  isBehind = false;
  coverFrame(layer, drawing);
  if (drawing.range) showBar(drawing.range);
  // A drag keeps the stops that it began with.
  if (isHeld) return follow();
  range = drawing.range;
  layer.hidden = bar.hidden = !range;
  sent = range?.ends ?? [];
  ends = [...sent];
  showEnds();
}

// --- Each line's own range, in the boxes beside the row filter.

const ownRanges = one("#own-ranges");

/** @param {HTMLElement} row @returns {HTMLInputElement[]} */
const boxesIn = (row) => all("input", row);

/** @param {LineRangeRow[]} lines */
export function showOwnRanges(lines) {
  const rows = keepChildren(ownRanges, lines.length, () => fromTemplate("own-range"));
  for (const [index, { line, ends, labels }] of lines.entries()) {
    rows[index].dataset.line = line;
    for (const [end, box] of boxesIn(rows[index]).entries()) {
      one("span", box.parentElement ?? box).textContent = labels[end];
      if (box !== document.activeElement) box.value = ends[end];
    }
  }
}

function takeOwnRanges() {
  const typed = all("[data-line]", ownRanges).map((row) => {
    const [low, high] = boxesIn(row).map(({ value }) => value.trim());
    return { line: row.dataset.line ?? "", low, high };
  });
  choose({ line_ranges: typed.filter(({ low, high }) => low || high) });
}

export function startRange() {
  const canvas = one(".canvas", plot);
  canvas.append(layer);
  canvas.after(bar);
  startSweeping(canvas);
  handles.forEach(startHandle);
  ownRanges.addEventListener("input", takeOwnRanges);
}
