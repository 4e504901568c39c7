// matplotlib's figures: on the page, as PNG, and in the Export dialog.

import { all, element, one, showParagraphs } from "../dom.js";
import { coverFrame, placeHandle } from "../drag.js";
import { gettext, language } from "../messages.js";
import { explain } from "../problems.js";
import { ask } from "../python.js";
import { change, onChange, work } from "../work.js";
import { fresh } from "./blocks.js";
import { copy, reportOn, saveAs } from "./dialogs.js";

// --- On the page.

/** @typedef {{ x: number, y: number, row: number, column: number | null, label: string, action: string }} Spot */

/** Height over width, and the least and greatest height. @type {Record<string, number[]>} */
const SHAPES = {
  fit: [0.76, 320, 440],
  residuals: [0.34, 230, 300],
};
const USUAL_SHAPE = [0.5, 280, 380];

/** @type {WeakMap<HTMLElement, FigureView & Partial<TargetsView>>} */
const drawings = new WeakMap();
/** What each was drawn from. @type {WeakMap<HTMLElement, Requests["figure"]>} */
const questions = new WeakMap();
/** @type {{ question: string, signal: AbortSignal, reply: Promise<FigureView> } | undefined} */
let ahead;
/** The points that the verdict names, each as its row and column. @type {Set<string>} */
let named = new Set();

/** How Python is to draw a figure for the page. @param {number} width @param {number} height */
export function screenLook(width, height) {
  const dark = matchMedia("screen and (prefers-color-scheme: dark)").matches;
  return { width, height: Math.round(height), font_size: 12, dark, standalone: false };
}

/** @param {Pick<FigureView, "svg" | "alt" | "width" | "height">} drawing */
export async function toImage({ svg, alt, width, height }) {
  const image = Object.assign(new Image(width, height), { alt, draggable: false });
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  // Chrome reads such a URL in a microtask. Its load event, or decode(), would wait for a frame.
  await Promise.resolve();
  if (image.complete && image.naturalWidth) return image;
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

/** @param {Requests["figure"]} question @param {AbortSignal} signal @returns {Promise<FigureView>} */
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
  const height = Math.min(Math.max(width * ratio, least), greatest);
  const look = { ...screenLook(width, height), font_size: width < 500 ? 12 : 13 };
  const canvas = one(".canvas", figure);
  if (!drawings.has(figure)) canvas.style.minHeight = `${look.height}px`;
  const question = { name, look, ...details };
  const drawing = await drawingFor(question, signal);
  const image = await toImage(drawing);
  signal.throwIfAborted();
  swapImage(fresh(canvas), image);
  canvas.style.minHeight = "";
  showParagraphs(one(".figure-notes", figure), drawing.notes);
  questions.set(figure, question);
  setDrawing(figure, drawing);
  const whole = { ...drawing, ...(await ask("targets", question, signal)) };
  setDrawing(figure, whole);
  figure.dispatchEvent(new Event("drawn"));
  return whole;
}

/** @param {HTMLElement} figure @param {FigureView & Partial<TargetsView>} drawing */
function setDrawing(figure, drawing) {
  drawings.set(figure, drawing);
  showRings(figure);
}

/** On every figure, until this is called again. @param {Verdict["named"]} points */
export function ringPoints(points) {
  named = new Set(points.map(String));
  for (const figure of all("[data-figure]")) showRings(figure);
}

/** @param {HTMLElement} figure */
function showRings(figure) {
  const [drawing, canvas] = [drawings.get(figure), one(".canvas", figure)];
  // An old picture keeps its own rings.
  if (canvas.classList.contains("stale")) return;
  for (const old of all(".rings", canvas)) old.remove();
  if (!drawing?.targets || !named.size) return;
  const { frame, targets, strip } = drawing;
  for (const part of [{ frame, places: targets }, ...(strip ? [strip] : [])]) {
    const layer = element("div", "", { className: "rings drag-layer" });
    coverFrame(layer, { ...drawing, frame: part.frame });
    for (const [u, v, row, column] of part.places) {
      if (named.has(String([row, column]))) placeHandle(layer.appendChild(element("span")), [u, v]);
    }
    canvas.append(layer);
  }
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
  if (!drawing?.targets || work.awaited || canvas.classList.contains("stale")) return [];
  const scale = canvas.getBoundingClientRect().width / drawing.width;
  const [left, top, width, height] = drawing.frame.map((length) => length * scale);
  return drawing.targets.map(([u, v, row, column, label, action]) => {
    return { x: left + u * width, y: top + (1 - v) * height, row, column, label, action };
  });
}

export function startFigures() {
  /** @type {HTMLTemplateElement} */
  const template = one("#figure-template");
  /** @type {Record<string, string>} */
  const labels = {
    curve: gettext("Export the curve figure"),
    agreement: gettext("Export the Bland–Altman figure"),
    residuals: gettext("Export the residuals figure"),
    normal: gettext("Export the normal figure"),
    influence: gettext("Export the influence figure"),
    guess: gettext("Export the guess figure"),
    contours: gettext("Export the contours figure"),
    bowl: gettext("Export the bowl figure"),
  };
  for (const figure of all("[data-figure]")) {
    figure.append(template.content.cloneNode(true));
    figure.prepend(element("div", "", { className: "figure-notes notice no-print" }));
    const save = one(".save", figure);
    // The main plot has the Export button above it.
    if (figure.dataset.figure === "fit") save.remove();
    save.dataset.saves = figure.dataset.figure;
    save.ariaLabel = labels[figure.dataset.figure ?? ""];
  }
}

// --- matplotlib's SVG as a PNG. The browser draws it, and so has fonts for every script.

const DPI = 300;
const POINTS_PER_INCH = 72;
const METRES_PER_INCH = 0.0254;
// A canvas on iOS holds no more, so a very large figure gets fewer dots per inch.
const MOST_PIXELS = 4096 * 4096;
const END_OF_HEADER = 33;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** A pHYs chunk: its length, its name, pixels per metre across and down, and its checksum. @param {number} dpi */
function resolutionChunk(dpi) {
  const chunk = new TextEncoder().encode("\0\0\0\x09pHYsxxxxyyyy\x01....");
  const fields = new DataView(chunk.buffer);
  for (const place of [8, 12]) fields.setUint32(place, Math.round(dpi / METRES_PER_INCH));
  fields.setUint32(17, crc32(chunk.subarray(4, 17)));
  return chunk;
}

/** @param {HTMLImageElement} image @param {{ width: number, height: number }} size in points */
export async function toPng(image, { width, height }) {
  const [across, down] = [width / POINTS_PER_INCH, height / POINTS_PER_INCH];
  // Rounding may add a pixel each way, which a whole dot per inch less makes room for.
  const dpi = Math.min(DPI, Math.floor(Math.sqrt(MOST_PIXELS / (across * down))) - 1);
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(across * dpi);
  canvas.height = Math.round(down * dpi);
  canvas.getContext("2d", { alpha: false })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  /** @type {Blob} */
  const png = await new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject())),
  );
  const parts = [png.slice(0, END_OF_HEADER), resolutionChunk(dpi), png.slice(END_OF_HEADER)];
  return new Blob(parts, { type: "image/png" });
}

// --- Save or copy any figure, on white, with the user's own title, labels and axes.

/** @type {HTMLDialogElement} */
const dialog = one("#export-dialog");
const pane = one("#figure-pane");
/** @type {HTMLInputElement[]} */
const boxes = all("input[name]", pane);
/** The figures whose wording is part of the work, and how their settings' names begin. @type {Record<string, string>} */
const KEPT = { fit: "", curve: "curve_" };

let chosenFigure = "fit";
let running = new AbortController();
/** @type {Promise<{ drawing: FigureView, image: HTMLImageElement }>} */
let preview;

/** @param {HTMLInputElement} box */
const settingOf = (box) => /** @type {SettingName} */ (KEPT[chosenFigure] + box.name);
const typedLabels = () => Object.fromEntries(boxes.map((box) => [box.name, box.value]));

async function drawPreview() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const drawing = await ask("figure", { name: chosenFigure, look: typedLabels() }, signal);
  const image = await toImage(drawing);
  signal.throwIfAborted();
  swapImage(one("#figure-preview"), image);
  showParagraphs(one("#figure-notes"), drawing.notes);
  return { drawing, image };
}

function redrawPreview() {
  preview = drawPreview();
  preview.catch((error) => {
    one(".outcome", dialog).textContent = explain(error);
  });
}

/** Intercepts are on the scale of the fit, which the curve is not. */
function showOptions() {
  one("#figure-options").hidden = !(chosenFigure in KEPT);
  for (const limits of all("[data-for]", pane)) limits.hidden = limits.dataset.for !== chosenFigure;
  one("#mark-unknowns").hidden = !work.settings.unknowns;
  one("#mark-crossings").hidden = one("#tab-lines").hidden || chosenFigure === "curve";
  one("[data-setting=extend]").toggleAttribute("disabled", chosenFigure === "curve");
}

/** A change while it is awaited starts a newer drawing. @returns {typeof preview} */
function latestPreview() {
  const awaited = preview;
  return awaited.catch((error) => (awaited === preview ? Promise.reject(error) : latestPreview()));
}

const previewAsPng = () => latestPreview().then(({ image, drawing }) => toPng(image, drawing));

/** @param {string} extension @param {Blob} content */
function saveFigure(extension, content) {
  // Translators: one word for the name of a file, as in bestline-figure.png.
  const word = language === "en" ? chosenFigure : gettext("figure");
  const name = `bestline-${word}.${extension}`;
  saveAs(name, content);
  return gettext("Saved as {name}.", { name });
}

/** @param {string} name */
export function showFigurePane(name) {
  chosenFigure = name;
  for (const box of boxes)
    box.value = String((name in KEPT && work.settings[settingOf(box)]) || "");
  showOptions();
  swapImage(one("#figure-preview"));
  redrawPreview();
}

export function startFigurePane() {
  for (const box of boxes) {
    box.addEventListener("input", () =>
      chosenFigure in KEPT ? change({ [settingOf(box)]: box.value }) : redrawPreview(),
    );
  }
  onChange(() => dialog.open && !pane.hidden && redrawPreview());
  reportOn(one("#save-png"), async () => saveFigure("png", await previewAsPng()));
  reportOn(one("#save-svg"), async () =>
    saveFigure("svg", new Blob([(await latestPreview()).drawing.svg], { type: "image/svg+xml" })),
  );
  reportOn(one("#copy-figure"), async () => {
    await copy(
      { "image/png": previewAsPng() },
      gettext("The browser did not allow copying. Save the figure instead."),
    );
    return gettext("Copied.");
  });
}
