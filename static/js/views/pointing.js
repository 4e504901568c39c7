// A point on a figure and its row in the table light up together.
import { all, one } from "../dom.js";
import { tryEdit } from "../edits.js";
import { spotsIn } from "./figure.js";
import { reveal, rowElement, turnTo } from "./table.js";

/** @typedef {import("./figure.js").Spot} Spot */

const REACH_PX = 16;
// The pointer crosses many points on its way, and only one that it rests on turns the page.
const REST_MS = 250;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

const plot = one("#plot");
/** @type {() => Promise<unknown>} */
let refresh;
/** @type {number | undefined} */
let litRow;
let restTimer = 0;

/** @param {HTMLElement} figure @param {Spot} [spot] */
function mark(figure, spot) {
  const [ring, tip] = [one(".ring", figure), one(".pointer", figure)];
  ring.hidden = tip.hidden = !spot;
  figure.classList.toggle("pointing", Boolean(spot));
  if (!spot) return;
  tip.textContent = spot.label;
  const room = figure.clientWidth - tip.offsetWidth;
  const left = Math.min(Math.max(spot.x - tip.offsetWidth / 2, 0), room);
  Object.assign(tip.style, { left: `${left}px`, top: `${spot.y}px` });
  Object.assign(ring.style, { left: `${spot.x}px`, top: `${spot.y}px` });
}

function lightRow() {
  for (const row of all("#table-body .pointed")) row.classList.remove("pointed");
  const row = litRow ? rowElement(litRow) : null;
  row?.classList.add("pointed");
  if (row) reveal(row);
  return row;
}

/** @param {HTMLElement} figure @param {Spot} [spot] */
function pointAt(figure, spot) {
  mark(figure, spot);
  if (spot?.row === litRow) return;
  litRow = spot?.row;
  clearTimeout(restTimer);
  if (lightRow() || !spot || one("#grid").matches(":focus-within")) return;
  restTimer = window.setTimeout(async () => {
    turnTo({ row: spot.row });
    await refresh();
    lightRow();
  }, REST_MS);
}

/** @param {HTMLElement} figure @param {MouseEvent} event */
function spotUnder(figure, { clientX, clientY }) {
  const box = one(".canvas", figure).getBoundingClientRect();
  /** @param {Spot} spot */
  const distance = ({ x, y }) => Math.hypot(clientX - box.x - x, clientY - box.y - y);
  const near = spotsIn(figure).filter((spot) => distance(spot) < REACH_PX);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

function startPointer() {
  for (const figure of all("[data-figure]")) {
    const canvas = one(".canvas", figure);
    for (const type of /** @type {const} */ (["pointermove", "click"])) {
      canvas.addEventListener(type, (event) => pointAt(figure, spotUnder(figure, event)));
    }
    canvas.addEventListener("pointerleave", () => pointAt(figure));
    figure.addEventListener("drawn", () => mark(figure));
  }
  one(".canvas", plot).addEventListener("click", (event) => {
    const spot = spotUnder(plot, event);
    if (spot && event.detail < 2) tryEdit("toggle", { row: spot.row });
  });
}

function startKeyboard() {
  const canvas = Object.assign(one(".canvas", plot), {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The plot. The arrow keys go from point to point, and Enter leaves one out.",
  });
  let place = 0;
  const step = (by = 0) => {
    if (!canvas.matches(":focus-visible")) return undefined;
    const spots = spotsIn(plot).sort((a, b) => a.x - b.x || a.row - b.row);
    place = Math.max(0, Math.min(place + by, spots.length - 1));
    pointAt(plot, spots[place]);
    one("#announcement").textContent = spots[place]?.label ?? "";
    return spots[place];
  };
  canvas.addEventListener("focus", () => step());
  plot.addEventListener("drawn", () => step());
  canvas.addEventListener("blur", () => pointAt(plot));
  canvas.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS || event.key === "Enter")) return;
    event.preventDefault();
    const spot = step(STEPS[event.key]);
    if (spot && event.key === "Enter") tryEdit("toggle", { row: spot.row });
  });
}

function startRows() {
  const body = one("#table-body");
  /** @param {EventTarget | null} inside */
  const markPointOf = (inside) => {
    const row = inside instanceof Element ? inside.closest("tr")?.dataset.row : undefined;
    mark(
      plot,
      spotsIn(plot).find((spot) => spot.row === Number(row)),
    );
  };
  const markFocused = () => markPointOf(body.querySelector(":focus"));
  body.addEventListener("pointerover", ({ target }) => markPointOf(target));
  body.addEventListener("focusin", markFocused);
  body.addEventListener("pointerleave", markFocused);
  body.addEventListener("focusout", () => mark(plot));
  plot.addEventListener("drawn", () => body.matches(":focus-within") && markFocused());
}

/** @param {typeof refresh} redraw */
export function startPointing(redraw) {
  refresh = redraw;
  startPointer();
  startKeyboard();
  startRows();
}
