// A handle on each split of x. It moves from one gap between the points to the next.
import { all, fromTemplate, one } from "../dom.js";
import { coverFrame, followPointer, placeHandle } from "../drag.js";
import { change } from "../work.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const HEIGHT = 0.94;

/** @type {SplitHandles} */
let splits = { handles: [], stops: [] };

/** @param {number} share */
function nearestStop(share) {
  const distances = splits.stops.map(([place]) => Math.abs(place - share));
  return distances.indexOf(Math.min(...distances));
}

/** @param {HTMLElement} handle @param {number} index @param {SplitStop} stop */
function moveTo(handle, index, stop) {
  const [share, value] = stop;
  splits.handles[index] = stop;
  placeHandle(handle, [share, HEIGHT]);
  one("output", handle).textContent = value;
  handle.ariaValueText = value;
  handle.ariaValueNow = String(Math.max(nearestStop(share), 0));
  handle.ariaValueMax = String(splits.stops.length);
}

function drop() {
  change({ split: [splits.handles.map(([, value]) => value).join("; ")] });
}

/** @param {HTMLElement} layer @param {number} index */
function newHandle(layer, index) {
  const handle = fromTemplate("split-handle");
  /** @param {number} stop */
  const go = (stop) => splits.stops[stop] && moveTo(handle, index, splits.stops[stop]);
  handle.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    followPointer(handle, press, {
      frame: layer,
      place: () => [splits.handles[index][0], HEIGHT],
      move: ([share]) => go(nearestStop(share)),
      drop,
    });
  });
  // Neither a click nor a key on a handle is meant for the plot under it.
  handle.addEventListener("click", (event) => event.stopPropagation());
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.stopPropagation();
    event.preventDefault();
    go(nearestStop(splits.handles[index][0]) + STEPS[event.key]);
    drop();
  });
  return handle;
}

/** The handles are kept from one drawing to the next, and with them the focus. @param {Drawing} drawing */
export function showSplitHandles(drawing) {
  const layer = one("#split-handles");
  const canvas = one("#plot .canvas");
  if (!canvas.contains(layer)) canvas.append(layer);
  splits = drawing.splits ?? { handles: [], stops: [] };
  coverFrame(layer, drawing);
  for (const spare of all(".handle", layer).slice(splits.handles.length)) spare.remove();
  for (const [index, stop] of splits.handles.entries()) {
    const handle = all(".handle", layer)[index] ?? layer.appendChild(newHandle(layer, index));
    moveTo(handle, index, stop);
  }
}
