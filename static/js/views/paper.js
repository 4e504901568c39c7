// Paper gets every table, whichever tab is open, under the figure's own title.
import { one } from "../dom.js";
import { ask } from "../python.js";
import { onChange, work } from "../work.js";
import { blockElement } from "./blocks.js";

const place = one("#report-blocks");

/** @param {AbortSignal} [signal] */
export async function showPaperBlocks(signal) {
  /** @type {{ blocks: Block[] }} */
  const { blocks } = await ask("report", {}, signal);
  // Each figure has one [data-stat] on the page, and that is the one on screen.
  for (const cell of blocks.flatMap(({ rows }) => rows.flat())) cell.stat = null;
  place.replaceChildren(...blocks.map(blockElement));
}

/** The browser's own Print command waits for nothing, so prepare while idle. @param {AbortSignal} signal */
export function prepareToPrint(signal) {
  if (!place.firstChild) showPaperBlocks(signal).catch(() => {});
}

/** Ctrl+P just after an edit waits for the tables. @param {KeyboardEvent} event */
async function printWhenReady(event) {
  const isPrint = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "p";
  const { dataset } = document.body;
  if (!isPrint || place.firstChild || dataset.state === "starting") return;
  event.preventDefault();
  if (event.repeat) return;
  while (dataset.state === "working") await new Promise(requestAnimationFrame);
  // Without a line there are no tables, and the message on the page says why.
  await showPaperBlocks().catch(() => {});
  print();
}

export function startPaper() {
  const title = document.title;
  onChange(() => place.replaceChildren());
  addEventListener("keydown", printWhenReady);
  // It heads each sheet, and names the PDF.
  addEventListener("beforeprint", () => {
    document.title = String(work.settings.title ?? title);
  });
  addEventListener("afterprint", () => {
    document.title = title;
  });
}
