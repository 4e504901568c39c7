// The parts of the printed report that the screen does not show.
import { element, one } from "../dom.js";
import { ask } from "../python.js";
import { swapImage, toImage } from "./figure.js";
import { drawSquares } from "./share.js";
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
  clearReportWorking();
}

/** A dark plot has a light twin for paper. @param {Drawing | undefined} drawing */
export async function showPaperPlot(drawing) {
  const turn = ++latestPlot;
  const image = drawing?.on_paper
    ? await toImage({ ...drawing, svg: drawing.on_paper })
    : undefined;
  if (turn === latestPlot) swapImage(one("#paper-plot"), image);
}

/** What Print was asked for stands in for the Working tab, until the user goes on. @param {boolean} wanted */
export async function chooseReportWorking(wanted) {
  clearReportWorking();
  if (wanted) await showReportWorking();
  document.body.classList.add("report-chosen");
  // On a phone, afterprint comes before the page has been laid out for paper.
  for (const event of ["pointerdown", "keydown"]) {
    addEventListener(event, clearReportWorking, { once: true });
  }
}

function clearReportWorking() {
  document.body.classList.remove("report-chosen");
  one("#report-working").replaceChildren();
}

async function showReportWorking() {
  /** @type {[Working, Awaited<ReturnType<typeof loadKatex>>]} */
  const [working, katex] = await Promise.all([
    ask("working", { route: chosenRoute() }),
    loadKatex(),
  ]);
  const steps = Object.assign(element("ol"), { className: "steps" });
  for (const step of working.steps) {
    const text = step.reference ? `${step.text} (${step.reference}.)` : step.text;
    steps.append(stepElement(katex, { ...step, text }));
  }
  await drawSquares(steps);
  one("#report-working").replaceChildren(
    element("h2", `Working: ${working.title}`),
    element("p", `${working.introduction} ${working.subject}`),
    steps,
  );
  // Nothing on screen need use these fonts yet, and printing does not wait for them.
  const used = [...document.fonts].filter(({ family }) => /Main|Math|Size/.test(family));
  await Promise.all(used.map((font) => font.load()));
}
