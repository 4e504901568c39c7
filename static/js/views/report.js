// The parts of the printed report that the screen does not show.
import { element, one } from "../dom.js";
import { ask } from "../python.js";
import { blockElement } from "./blocks.js";
import { swapImage, toImage } from "./figure.js";
import { loadKatex, stepElement } from "./steps.js";
import { chosenRoute } from "./working-tab.js";

let latestPlot = 0;

/** @param {Reading | null} reading */
export function showReportData(reading) {
  const leftOut = [
    ...(reading?.left_out.map(({ text }) => `Left out. ${text}.`) ?? []),
    reading?.more_left_out ?? "",
  ];
  const lines = [reading?.summary ?? "", ...leftOut].filter(Boolean);
  one("#report-data").replaceChildren(
    element("h3", "Data"),
    ...lines.map((line) => element("p", line)),
  );
  one("#report-working").replaceChildren();
}

/** A dark plot has a light twin for paper. @param {Drawing | undefined} drawing */
export async function showPaperPlot(drawing) {
  const turn = ++latestPlot;
  const image = drawing?.on_paper
    ? await toImage({ ...drawing, svg: drawing.on_paper })
    : undefined;
  if (turn === latestPlot) swapImage(one("#paper-plot"), image);
  else if (image) URL.revokeObjectURL(image.src);
}

/** @param {boolean} wanted */
export async function showReportWorking(wanted) {
  const place = one("#report-working");
  place.replaceChildren();
  if (!wanted) return;
  /** @type {[Working, Awaited<ReturnType<typeof loadKatex>>]} */
  const [working, katex] = await Promise.all([
    ask("working", { route: chosenRoute() }),
    loadKatex(),
  ]);
  const steps = Object.assign(element("ol"), { className: "steps" });
  steps.append(...working.steps.map((step) => stepElement(katex, step)));
  place.append(
    element("h2", "Working"),
    ...working.tables.map(blockElement),
    steps,
    element("p", working.credit),
  );
  // Nothing on screen uses these fonts yet, and printing does not wait for them.
  const used = [...document.fonts].filter(({ family }) => /Main|Math|Size/.test(family));
  await Promise.all(used.map((font) => font.load()));
}
