// Save or copy any figure, on white, with the user's own title, labels and axes.
import { all, one, showParagraphs } from "../dom.js";
import { copy, saveAs } from "../hand-over.js";
import { toPng } from "../png.js";
import { explain } from "../problems.js";
import { ask } from "../python.js";
import { change, onChange, work } from "../work.js";
import { openDialog, reportOn } from "./dialogs.js";
import { swapImage, toImage } from "./figure.js";

/** @type {HTMLDialogElement} */
const dialog = one("#figure-dialog");
/** @type {HTMLInputElement[]} */
const boxes = all("input[name]", dialog);
/** The figures whose wording is part of the work, and how their settings' names begin. @type {Record<string, string>} */
const KEPT = { fit: "", curve: "curve_" };

let name = "fit";
let running = new AbortController();
/** @type {Promise<{ drawing: Drawing, image: HTMLImageElement }>} */
let preview;

const labels = () => Object.fromEntries(boxes.map((box) => [box.name, box.value]));

async function draw() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  /** @type {Drawing} */
  const drawing = await ask("figure", { name, look: labels() }, signal);
  const image = await toImage(drawing);
  signal.throwIfAborted();
  swapImage(one("#figure-preview"), image);
  showParagraphs(one("#figure-notes"), drawing.notes);
  return { drawing, image };
}

function redraw() {
  preview = draw();
  preview.catch((error) => {
    one(".outcome", dialog).textContent = explain(error);
  });
}

/** Limits and intercepts are on the scale of the fit, which the curve may not be. */
function showOptions() {
  one("#figure-options").hidden = !(name in KEPT);
  for (const control of /** @type {HTMLInputElement[]} */ (all("[data-scale]", dialog))) {
    const transforms = [...(control.dataset.scale ?? "")].map((axis) => `${axis}_transform`);
    control.disabled = name === "curve" && transforms.some((each) => each in work.settings);
  }
}

/** A change while it is awaited starts a newer drawing. @returns {typeof preview} */
function latest() {
  const awaited = preview;
  return awaited.catch((error) => (awaited === preview ? Promise.reject(error) : latest()));
}

const png = () => latest().then(({ image, drawing }) => toPng(image, drawing));

/** @param {string} extension @param {Blob} content */
function save(extension, content) {
  saveAs(`bestline-${name}.${extension}`, content);
  return `Saved as bestline-${name}.${extension}.`;
}

export function startFigureDialog() {
  for (const button of all("[data-saves]")) {
    button.addEventListener("click", () => {
      name = button.dataset.saves ?? "fit";
      for (const box of boxes)
        box.value = String((name in KEPT && work.settings[KEPT[name] + box.name]) || "");
      showOptions();
      swapImage(one("#figure-preview"));
      openDialog(dialog);
      redraw();
    });
  }
  for (const box of boxes) {
    box.addEventListener("input", () =>
      name in KEPT ? change({ [KEPT[name] + box.name]: box.value }) : redraw(),
    );
  }
  onChange(() => dialog.open && redraw());
  reportOn(one("#save-png"), async () => save("png", await png()));
  reportOn(one("#save-svg"), async () =>
    save("svg", new Blob([(await latest()).drawing.svg], { type: "image/svg+xml" })),
  );
  reportOn(one("#copy-figure"), async () => {
    await copy("image/png", png(), "Save the figure instead.");
    return "Copied.";
  });
}
