// The steepest and shallowest lines: their table, and the handles that drag them on the plot.
import { all, fromTemplate, onClick, one } from "../dom.js";
import { coverFrame, makeDraggable, placeHandle } from "../drag.js";
import { inOrder } from "../edits.js";
import { explain } from "../problems.js";
import { ask } from "../python.js";
import { change, endGesture, onChange, work } from "../work.js";
import { showBlocksOrProblem } from "./blocks.js";

const BARS = ["sigma_y", "sigma_y_value", "sigma_x", "sigma_x_value"];
const OWN = ["steepest", "shallowest"].flatMap((name) => [`${name}_slope`, `${name}_intercept`]);

const layer = fromTemplate("worst-handles");
/** @type {Grips | undefined} */
let grips;

/** @param {string[]} names */
const anyIsSet = (names) => names.some((name) => name in work.settings);
const isWanted = () => anyIsSet(["worst_lines", ...OWN]);

/** @param {AbortSignal} signal */
export async function showWorstLines(signal) {
  const none = { blocks: [], problem: "" };
  showBlocksOrProblem("#worst-table", isWanted() ? await ask("worst-lines", {}, signal) : none);
}

/** @param {Drawing | undefined} drawing */
export function showWorstHandles(drawing) {
  grips = drawing?.worst_lines ?? undefined;
  layer.hidden = !grips;
  layer.classList.remove("ahead");
  one("#worst-hint").hidden = !grips;
  if (!drawing || !grips) return;
  coverFrame(layer, drawing);
  for (const handle of all(".handle", layer)) showHandle(handle);
}

/** @param {HTMLElement} handle */
const placesOf = (handle) => grips?.handles[handle.dataset.line ?? ""] ?? [];

/** @param {HTMLElement} handle */
function showHandle(handle) {
  const place = placesOf(handle)[Number(handle.dataset.end)];
  placeHandle(handle, place);
  handle.ariaValueNow = String(Math.round(100 * Math.min(Math.max(place[1], 0), 1)));
}

/** A light line follows the handle until matplotlib has redrawn. @param {number[][]} places */
function sketch([[u0, v0], [u1, v1]]) {
  const slope = (v1 - v0) / (u1 - u0);
  one("line", layer).setAttribute("y1", String(1 - v0 + slope * u0));
  one("line", layer).setAttribute("y2", String(1 - v0 - slope * (1 - u0)));
  layer.classList.add("ahead");
}

/** @param {HTMLElement} handle */
async function drop(handle) {
  const details = { name: handle.dataset.line, handles: placesOf(handle), axes: grips?.axes };
  // Each drag is a step of its own for Undo.
  endGesture();
  try {
    await inOrder(async () => change((await ask("move-worst-line", details)).settings));
  } catch (error) {
    showBlocksOrProblem("#worst-table", { blocks: [], problem: explain(error) });
  }
}

function showControls() {
  one("#worst-switch").hidden = !(anyIsSet(BARS) || isWanted());
  one("#worst-reset").hidden = !anyIsSet(OWN);
}

export function startWorstLines() {
  one("#plot .canvas").append(layer);
  for (const handle of all(".handle", layer)) {
    const place = () => placesOf(handle)[Number(handle.dataset.end)];
    makeDraggable(handle, {
      frame: layer,
      along: "y",
      place,
      move([, height]) {
        place()[1] = height;
        showHandle(handle);
        sketch(placesOf(handle));
      },
      drop: () => drop(handle),
    });
  }
  onClick("#worst-reset", () => {
    change({ ...Object.fromEntries(OWN.map((name) => [name, null])), worst_lines: true });
    one(".handle", layer).focus();
  });
  onChange(showControls);
}
