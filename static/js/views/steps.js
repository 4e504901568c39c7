// The steps of the working, typeset by KaTeX, which is fetched when first needed.
import { all, element, fromTemplate, one } from "../dom.js";
import { Failure } from "../problems.js";
import { blockElement } from "./blocks.js";
import { shareElement } from "./share.js";

const SMALLEST_SCALE = 0.72;

/** @type {Promise<typeof import("katex").default> | undefined} */
let loading;
let attempts = 0;

export function loadKatex() {
  // A browser remembers a failed import by its address.
  const address = new URL(
    `${RUNTIME.katex}/katex.js${attempts ? `?${attempts}` : ""}`,
    document.baseURI,
  );
  loading ??= Promise.all([import(address.href), loadStyle()]).then(
    ([module]) => module.default,
    () => {
      loading = undefined;
      attempts += 1;
      throw new Failure(
        "Bestline could not download its typesetter. Check your connection, and try again.",
      );
    },
  );
  return loading;
}

function loadStyle() {
  return new Promise((onload, onerror) => {
    const href = `${RUNTIME.katex}/katex.css`;
    document.head.append(
      Object.assign(element("link"), { rel: "stylesheet", href, onload, onerror }),
    );
  });
}

/** @param {typeof import("katex").default} katex @param {string} latex */
export function mathElement(katex, latex) {
  const line = Object.assign(element("div"), { className: "math" });
  // Inline mode lets a long line wrap after a sign, which display mode does not.
  const compact = latex.replace(/\\sum(_\{i\})?/g, "{\\textstyle\\sum$1}\\,");
  // A product is kept on one line, and so is a short bracket.
  const unbroken = compact
    .replace(/(\\[bB]igl)?(?<!\\left)\([^()]{1,36}\)/g, "{$&}")
    .replaceAll(" \\cdot ", "\\,{\\cdot}\\,");
  katex.render(`\\displaystyle ${unbroken}`, line);
  return line;
}

/** @param {typeof import("katex").default} katex @param {Step} step */
export function stepElement(katex, { text, symbols, numbers, table, share }) {
  /** @param {string} latex */
  const typeset = (latex) => mathElement(katex, latex);
  const step = fromTemplate("step", { text });
  one(".symbols", step).append(...symbols.map(typeset));
  one(".numbers", step).append(...numbers.map(typeset));
  if (table) one(".symbols", step).before(blockElement(table));
  if (share) step.append(shareElement(share));
  return step;
}

/** A table that is too wide continues below, with its first column again. @param {HTMLElement} scroller */
function fitTable(scroller) {
  const rows = all("tr", scroller);
  const rest = /** @type {HTMLElement} */ (scroller.cloneNode(true));
  const whole = rows[0].children.length;
  while (scroller.scrollWidth > scroller.clientWidth && rows[0].children.length > 2) {
    for (const row of rows) row.lastElementChild?.remove();
  }
  const kept = rows[0].children.length;
  if (kept === whole) return;
  for (const cell of all(`tr > :nth-child(n + 2):nth-child(-n + ${kept})`, rest)) cell.remove();
  rest.ariaLabel = `${scroller.ariaLabel}, continued`;
  scroller.after(rest);
  fitTable(rest);
}

/** Shrink what cannot wrap. The rare line that is still too wide scrolls by itself. @param {HTMLElement} steps */
export async function fitLines(steps) {
  steps.getBoundingClientRect();
  await document.fonts.ready;
  for (const scroller of all(".scroller", steps)) fitTable(scroller);
  const scales = all(".math", steps).map(
    (line) => /** @type {const} */ ([line, line.clientWidth / line.scrollWidth]),
  );
  for (const [line, scale] of scales.filter(([, scale]) => scale < 1)) {
    line.style.fontSize = `${Math.max(SMALLEST_SCALE, scale * 0.97)}em`;
    line.tabIndex = 0;
  }
}
