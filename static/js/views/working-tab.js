// The derivation, one route at a time.
import { all, fromTemplate, one } from "../dom.js";
import { ask } from "../python.js";
import { choose, work } from "../work.js";
import { fresh } from "./blocks.js";
import { drawSquares } from "./share.js";
import { fitLines, loadKatex, stepElement } from "./steps.js";

let route = "";

export const chosenRoute = () => route;

/** @param {string} name @returns {HTMLInputElement} */
const routeRadio = (name) => one(`#routes [value="${name}"]`);

/** @param {Working} working */
function showRoutes({ routes, route: shown }) {
  const picker = one("#routes");
  const listed = all("input", picker).map((radio) => radio.getAttribute("value"));
  if (String(listed) !== String(routes.map(({ name }) => name))) {
    for (const label of all("label", picker)) label.remove();
    for (const { name, title } of routes) {
      const label = picker.appendChild(fromTemplate("route", { title }));
      one("input", label).setAttribute("value", name);
    }
  }
  picker.hidden = routes.length < 2;
  routeRadio(shown).checked = true;
}

/** @param {Working} working */
function showSwitches({ first_year }) {
  one("#year-coding").hidden = !first_year;
  one("#first-year").textContent = first_year;
  for (const radio of /** @type {HTMLInputElement[]} */ (all("#working .either input"))) {
    radio.checked = Boolean(radio.value) === Boolean(work.settings[radio.name]);
  }
}

/** What a step lets the reader do: go to the route that proves it, or see its points plotted. @param {Step} step */
function stepActions({ proved_in, reference, has_anchors }) {
  const actions = [];
  if (proved_in) {
    const link = fromTemplate("step-action", { label: reference });
    link.addEventListener("click", () => {
      routeRadio(proved_in).click();
      routeRadio(proved_in).focus();
    });
    actions.push(" ", link);
  }
  if (has_anchors) {
    const link = fromTemplate("step-action", { label: "Show P and Q on the plot" });
    link.addEventListener("click", () => {
      choose({ anchors: true });
      one("#answer").focus({ preventScroll: true });
      one("#plot").scrollIntoView({ block: "center" });
    });
    actions.push(" ", link);
  }
  return actions;
}

/** @param {AbortSignal} signal */
export async function showWorking(signal) {
  /** @type {[Working, Awaited<ReturnType<typeof loadKatex>>]} */
  const [working, katex] = await Promise.all([ask("working", { route }, signal), loadKatex()]);
  signal.throwIfAborted();
  showRoutes(working);
  showSwitches(working);
  one("#route-title").textContent = working.title;
  one("#route-idea").textContent = working.introduction;
  fresh(one("#route-subject")).textContent = working.subject;
  const steps = fresh(one("#steps"));
  steps.replaceChildren(
    ...working.steps.map((step) => {
      const item = stepElement(katex, step);
      one("p", item).append(...stepActions(step));
      return item;
    }),
  );
  await fitLines(steps);
  await drawSquares(steps, signal);
}

/** @param {() => unknown} refresh */
export function startWorkingTab(refresh) {
  one("#working").addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name !== "route") return choose({ [name]: Boolean(value) });
    route = value;
    refresh();
  });
}
