// A point on the plot and its row in the table light up together.
import { all, one } from "../dom.js";
import { onPointed, pointOut } from "./figure.js";
import { reveal, rowElement, turnTo } from "./table.js";

// The pointer crosses many points on its way, and only one that it rests on turns the page.
const REST_MS = 250;

/** @param {number | undefined} number */
function lightRow(number) {
  for (const row of all("#table-body .pointed")) row.classList.remove("pointed");
  const row = number ? rowElement(number) : null;
  row?.classList.add("pointed");
  if (row) reveal(row);
  return row;
}

/** @param {() => Promise<unknown>} refresh */
export function startPointing(refresh) {
  let timer = 0;
  /** @type {number | undefined} */
  let pointed;
  onPointed((row) => {
    if (row === pointed) return;
    pointed = row;
    clearTimeout(timer);
    if (lightRow(row) || !row || one("#grid").matches(":focus-within")) return;
    timer = window.setTimeout(async () => {
      turnTo({ row });
      await refresh();
      lightRow(pointed);
    }, REST_MS);
  });
  const body = one("#table-body");
  /** @param {Element | null} inside */
  const pointOutRowOf = (inside) => {
    const row = /** @type {HTMLElement | null | undefined} */ (inside?.closest("[data-row]"));
    pointOut(one("#plot"), Number(row?.dataset.row));
  };
  for (const type of ["pointerover", "focusin"]) {
    body.addEventListener(type, ({ target }) => pointOutRowOf(/** @type {Element} */ (target)));
  }
  body.addEventListener("pointerleave", () => pointOutRowOf(body.querySelector(":focus")));
  body.addEventListener("focusout", () => pointOutRowOf(null));
}
