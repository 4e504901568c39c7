// matplotlib's figures, and pointing at their points.
import { all, element, one, showParagraphs } from "../dom.js";
import { ask } from "../python.js";
import { fresh } from "./blocks.js";

/** @typedef {{ x: number, y: number, row: number, label: string }} Spot */

/** Height over width, and the least and greatest height. @type {Record<string, number[]>} */
const SHAPES = {
  fit: [0.76, 320, 440],
  residuals: [0.34, 230, 300],
};
const USUAL_SHAPE = [0.5, 280, 380];

/** @type {WeakMap<HTMLElement, Drawing>} */
const drawings = new WeakMap();
/** What each was drawn from. @type {WeakMap<HTMLElement, object>} */
const questions = new WeakMap();
/** @type {{ question: string, signal: AbortSignal, reply: Promise<Drawing> } | undefined} */
let ahead;

/** @param {Pick<Drawing, "svg" | "alt" | "width" | "height">} drawing */
export async function toImage({ svg, alt, width, height }) {
  const image = Object.assign(new Image(width, height), { alt, draggable: false });
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  // An SVG has no pixels to decode, and decode() would wait for the next frame.
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  return image;
}

/** @param {HTMLElement} place @param {HTMLImageElement} [image] */
export function swapImage(place, image) {
  place.querySelector("img")?.remove();
  if (image) place.prepend(image);
}

/**
 * Have Python draw a figure again at its last size, while the page lays out what comes before it.
 * @param {HTMLElement} figure
 * @param {AbortSignal} signal
 */
export function drawAhead(figure, signal) {
  const question = questions.get(figure);
  if (!question) return;
  const reply = ask("figure", question, signal);
  reply.catch(() => {});
  ahead = { question: JSON.stringify(question), signal, reply };
}

/** @param {object} question @param {AbortSignal} signal @returns {Promise<Drawing>} */
function drawingFor(question, signal) {
  const early = ahead;
  ahead = undefined;
  const isAsked = early?.signal === signal && early.question === JSON.stringify(question);
  return isAsked ? early.reply : ask("figure", question, signal);
}

/**
 * @param {HTMLElement} figure
 * @param {AbortSignal} signal
 * @param {object} [details]
 */
export async function showFigure(figure, signal, details = {}) {
  const name = figure.dataset.figure ?? "";
  const [ratio, least, greatest] = SHAPES[name] ?? USUAL_SHAPE;
  const width = Math.max(figure.clientWidth, 260);
  const look = {
    width,
    height: Math.round(Math.min(Math.max(width * ratio, least), greatest)),
    font_size: width < 500 ? 12 : 13,
    dark: matchMedia("screen and (prefers-color-scheme: dark)").matches,
    standalone: false,
  };
  const canvas = one(".canvas", figure);
  if (!drawings.has(figure)) canvas.style.minHeight = `${look.height}px`;
  const question = { name, look, ...details };
  const drawing = await drawingFor(question, signal);
  const image = await toImage(drawing);
  signal.throwIfAborted();
  swapImage(fresh(canvas), image);
  canvas.style.minHeight = "";
  showParagraphs(one(".figure-notes", figure), drawing.notes);
  drawings.set(figure, drawing);
  questions.set(figure, question);
  figure.dispatchEvent(new Event("drawn"));
  return drawing;
}

/** @param {HTMLElement} figure */
export function clearFigure(figure) {
  swapImage(one(".canvas", figure));
  one(".canvas", figure).style.minHeight = "";
  showParagraphs(one(".figure-notes", figure), []);
  drawings.delete(figure);
  questions.delete(figure);
}

/** Its points, in pixels from its corner. @param {HTMLElement} figure @returns {Spot[]} */
export function spotsIn(figure) {
  const [drawing, canvas] = [drawings.get(figure), one(".canvas", figure)];
  if (!drawing || canvas.classList.contains("stale")) return [];
  const scale = canvas.getBoundingClientRect().width / drawing.width;
  const [left, top, width, height] = drawing.frame.map((length) => length * scale);
  return drawing.targets.map(([u, v, row, label]) => {
    return { x: left + u * width, y: top + (1 - v) * height, row, label };
  });
}

export function startFigures() {
  /** @type {HTMLTemplateElement} */
  const template = one("#figure-template");
  for (const figure of all("[data-figure]")) {
    figure.append(template.content.cloneNode(true));
    figure.prepend(Object.assign(element("div"), { className: "figure-notes notice no-print" }));
    const save = one(".save", figure);
    save.dataset.saves = figure.dataset.figure;
    save.ariaLabel = `Save the ${figure.dataset.figure} figure`;
  }
}
