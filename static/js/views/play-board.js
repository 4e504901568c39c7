// What moves over the Play tab's two figures: lines, squares, points and handles.
import { all, fromTemplate, one } from "../dom.js";
import { clamp, placeHandle } from "../drag.js";

/** @typedef {import("../drag.js").Place} Place */

const SVG = "http://www.w3.org/2000/svg";
// Far outside the frame, only the direction matters.
const FAR = 50;

export const board = fromTemplate("board");
export const map = fromTemplate("map");
export const lineHandles = all(".handle:not(.point)", board);
export const pointHandle = one(".handle.point", board);
export const spotHandle = one(".handle", map);

let [width, height] = [1, 1];

/** One unit is the same length across and up, so a square is square. @param {Drawing} drawing */
export function sizeBoard({ frame }) {
  [, , width, height] = frame;
  one("svg", board).setAttribute("viewBox", `0 0 ${width} ${height}`);
}

/** @param {Element} target @param {Record<string, number>} attributes */
function set(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
}

/** The same children from one step to the next, so that a held one stays held. @param {Element} parent @param {number} count @param {() => Element} make */
function children(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make());
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/** @param {string} name @param {number[] | undefined} ends its heights at the frame's two edges */
function drawLine(name, ends) {
  const line = one(`line.${name}`, board);
  line.classList.toggle("drawn", Boolean(ends));
  const [left, right] = ends ?? [0, 0];
  set(line, { x1: 0, x2: width, y1: (1 - left) * height, y2: (1 - right) * height });
}

/** @param {number[] | undefined} ends */
export const drawBest = (ends) => drawLine("best", ends);

/** The line, and a square on each residual, lying towards the middle. @param {number[]} ends @param {BoardPoint[]} points */
export function drawGuess(ends, points) {
  drawLine("yours", ends);
  drawLine("grip", ends);
  const make = () => document.createElementNS(SVG, "rect");
  const squares = children(one(".squares", board), points.length, make);
  const faintness = Math.min(1, 20 / points.length);
  const isWeighted = points.some(([, , weight]) => weight < 1);
  for (const [index, [u, v, weight]] of points.entries()) {
    const foot = Math.min(Math.max(ends[0] + u * (ends[1] - ends[0]), -FAR), FAR);
    const side = Math.abs(v - foot) * height;
    set(squares[index], {
      x: u * width - (u < 0.5 ? 0 : side),
      y: (1 - Math.max(v, foot)) * height,
      width: side,
      height: side,
      "fill-opacity": faintness * (isWeighted ? 0.03 + 0.4 * weight : 0.15),
      "stroke-opacity": 0.6 * faintness ** 0.7,
    });
  }
}

/** @param {BoardPoint[]} points */
export function drawPoints(points) {
  const dots = children(one(".dots", board), points.length, () => document.createElement("i"));
  for (const [index, [u, v]] of points.entries()) placeHandle(dots[index], [u, v]);
  board.classList.toggle("crowded", points.length > 60);
}

/** A handle whose place is outside the frame waits at its edge. @param {HTMLElement} handle @param {Place} place */
export function showHandle(handle, place) {
  placeHandle(handle, place);
  handle.classList.toggle(
    "outside",
    place.some((share) => share !== clamp(share)),
  );
  handle.ariaValueNow = String(Math.round(100 * clamp(place[1])));
}

/** While a point moves, the contours are out of date and the minimum runs ahead. @param {Place | null | undefined} spot */
export function drawMovingMinimum(spot) {
  const minimum = one(".minimum", map);
  minimum.hidden = !spot;
  placeHandle(minimum, spot ?? [0.5, 0.5]);
}
