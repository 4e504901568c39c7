// The Play tab: a line of the user's own, beside the error surface.
import { all, onClick, one } from "../dom.js";
import { coverFrame } from "../drag.js";
import { ask } from "../python.js";
import { change, work } from "../work.js";
import { fresh } from "./blocks.js";
import { openDialog } from "./dialogs.js";
import { clearFigure, showFigure } from "./figure.js";
import { holdStillWhileUsed } from "./hold-still.js";
import { board, map, sizeBoard } from "./play-board.js";
import { isDragging, showPlayView, startDrags } from "./play-drags.js";

const NO_GUESS = { guess_slope: null, guess_intercept: null };
// A wider figure is enlarged whole, so that its text can be read from the back of a room.
const WIDEST = 440;

/** The look that each figure was last drawn with. @type {Map<HTMLElement, string>} */
const looks = new Map();
/** The guess as it was when the best line was last revealed. */
let blindGuess = "";

/** The guess is on no figure's image, so a new one redraws none. @param {Work} a @param {Work} b */
export function isSameButForGuess(a, b) {
  /** @param {Work} each */
  const rest = ({ settings, version }) =>
    JSON.stringify([version, { ...NO_GUESS, ...settings, ...NO_GUESS }]);
  return a.text === b.text && rest(a) === rest(b);
}

/** @param {HTMLElement} figure @param {AbortSignal} signal @returns {Promise<Drawing | undefined>} nothing, if it is up to date */
async function drawIfOutdated(figure, signal) {
  const width = Math.min(Math.max(figure.clientWidth, 260), WIDEST);
  const look = {
    width,
    height: Math.round(width * (figure.id === "guess" || innerWidth > 640 ? 0.88 : 0.78)),
    font_size: 12,
    dark: matchMedia("screen and (prefers-color-scheme: dark)").matches,
    standalone: false,
  };
  const isShown = figure.querySelector(".canvas:not(.stale) img");
  if (isShown && looks.get(figure) === JSON.stringify(look)) return undefined;
  const drawing = await showFigure(figure, signal, { look });
  looks.set(figure, JSON.stringify(look));
  return drawing;
}

/** @param {PlayView} view */
function showWording(view) {
  one("#guess-slope-name").textContent = view.slope_name;
  one("#guess-intercept-name").textContent = view.intercept_name;
  /** @type {HTMLInputElement} */ (one("#guess-intercept")).disabled = view.is_fixed;
  one("#best-name").textContent = view.best_name;
  for (const name of all("#play .error-name")) name.textContent = view.error_name;
  one("#about-error").textContent = view.about_error;
  one("#about-surface").textContent = view.about_surface;
  one("#about-points").hidden = !view.point_names.length;
  one("#contours").hidden = !view.about_surface;
  one("#in-3d").hidden = !view.about_surface || view.is_fixed;
  for (const output of all("#play [data-output]:not(.canvas)")) fresh(output);
}

/** @param {AbortSignal} signal */
export async function showPlay(signal) {
  /** @type {PlayView} */
  const view = await ask("play", {}, signal);
  const drawing = await drawIfOutdated(one("#guess"), signal);
  if (drawing) {
    coverFrame(board, drawing);
    sizeBoard(drawing);
  }
  showWording(view);
  if (!isDragging()) showPlayView(view);
  if (!view.about_surface) return clearFigure(one("#contours"));
  const contours = await drawIfOutdated(one("#contours"), signal);
  if (contours) coverFrame(map, contours);
  if (one("#in-3d").matches("[open]:not([hidden])")) await drawIfOutdated(one("#bowl"), signal);
}

const currentGuess = () => `${work.settings.guess_slope} ${work.settings.guess_intercept}`;

function reveal() {
  blindGuess = currentGuess();
  change({ hide_best: false });
}

/** A guess that was made with the best line on view would give it away. */
function hide() {
  change({ hide_best: true, ...(currentGuess() === blindGuess ? {} : NO_GUESS) });
}

/** @param {() => unknown} refresh */
export function startPlayTab(refresh) {
  one("#guess .canvas").append(board);
  one("#contours .canvas").append(map);
  startDrags();
  holdStillWhileUsed(one("#play"));
  onClick("#reveal", () => (work.settings.hide_best ? reveal() : hide()));
  onClick("#give-up", reveal);
  onClick("#start-again", () => change(NO_GUESS));
  onClick("#for-class", () => {
    change({ hide_best: true, ...NO_GUESS });
    // This button goes, and the focus needs somewhere to come back to.
    one("#reveal").focus();
    openDialog(one("#keep-dialog"));
  });
  onClick("#put-back", () => {
    one(".handle.point").focus({ preventScroll: true });
    one("#undo").click();
  });
  one("#in-3d").addEventListener("toggle", () => refresh());
  one("#project").hidden = !document.fullscreenEnabled;
  onClick("#project", () =>
    document.fullscreenElement ? document.exitFullscreen() : one("#play").requestFullscreen(),
  );
  one("#play").addEventListener("fullscreenchange", () => {
    one("#project").textContent = document.fullscreenElement ? "Leave full screen" : "Full screen";
  });
}
