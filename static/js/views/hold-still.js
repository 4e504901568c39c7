// Whatever is above a panel may grow or shrink while someone works in it. The panel stays put.
import { all } from "../dom.js";

/** Safari has no scroll anchoring, and the others may anchor to the wrong thing. @param {HTMLElement} panel */
export function holdStillWhileUsed(panel) {
  const root = document.documentElement;
  const placeInPage = () => panel.getBoundingClientRect().top + scrollY;
  /** @type {number | undefined} */
  let place;
  /** @param {Event} event */
  const notice = ({ target }) => {
    const isUsed = target instanceof Node && panel.contains(target);
    place = isUsed ? (place ?? placeInPage()) : undefined;
    root.style.overflowAnchor = isUsed ? "none" : "";
  };
  for (const name of ["pointerdown", "focusin"]) addEventListener(name, notice, true);
  const observer = new ResizeObserver(() => {
    if (place === undefined || !panel.offsetParent) return;
    const before = place;
    place = placeInPage();
    scrollBy(0, place - before);
  });
  for (const above of all("#source, #as-read, #answer")) observer.observe(above);
}
