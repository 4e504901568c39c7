// The picture of R²: the squares before and after, and a bar of how much of their area went.
import { all, fromTemplate, one } from "../dom.js";
import { ask } from "../python.js";
import { toImage } from "./figure.js";

const PAPER_WIDTH = 300;

/** @param {Share} share */
export function shareElement({ removed, has_squares, ...labels }) {
  const picture = fromTemplate("share", labels);
  picture.style.setProperty("--removed", `${100 * removed}%`);
  if (!has_squares) one(".pair", picture).remove();
  return picture;
}

/** @param {HTMLElement} steps @param {AbortSignal} [signal] */
export async function drawSquares(steps, signal) {
  for (const place of all("[data-squares]", steps)) {
    const onScreen = place.clientWidth > 0;
    const width = onScreen ? place.clientWidth : PAPER_WIDTH;
    const look = {
      width,
      height: Math.round(width * 0.8),
      font_size: 12,
      dark: onScreen && matchMedia("screen and (prefers-color-scheme: dark)").matches,
      standalone: false,
    };
    const image = await toImage(await ask("figure", { name: place.dataset.squares, look }, signal));
    place.replaceChildren(image);
  }
}
