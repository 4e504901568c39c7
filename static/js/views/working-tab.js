// The derivation, one route at a time.
import { all, fromTemplate, one } from "../dom.js";
import { ask } from "../python.js";
import { fresh, showBlocks } from "./blocks.js";
import { fitLines, loadKatex, stepElement } from "./steps.js";

let route = "means";

export const chosenRoute = () => route;

/** @param {Working} working */
function showRoutes({ routes, route: shown }) {
  const picker = one("#routes");
  if (all("input", picker).length !== routes.length || routes.length === 1) {
    for (const label of all("label", picker)) label.remove();
    for (const { name, title } of routes) {
      one("input", picker.appendChild(fromTemplate("route", { title }))).setAttribute(
        "value",
        name,
      );
    }
  }
  picker.hidden = routes.length < 2;
  /** @type {HTMLInputElement} */ (one(`[value="${shown}"]`, picker)).checked = true;
  one("#route-title").textContent = routes.find(({ name }) => name === shown)?.title ?? "";
}

/** @param {AbortSignal} signal */
export async function showWorking(signal) {
  /** @type {[Working, Awaited<ReturnType<typeof loadKatex>>]} */
  const [working, katex] = await Promise.all([ask("working", { route }, signal), loadKatex()]);
  signal.throwIfAborted();
  showRoutes(working);
  showBlocks("#hand-tables", working.tables);
  fresh(one("#steps")).replaceChildren(...working.steps.map((step) => stepElement(katex, step)));
  one("#credit").textContent = working.credit;
  await fitLines(one("#steps"));
}

/** @param {() => unknown} refresh */
export function startWorkingTab(refresh) {
  one("#routes").addEventListener("change", ({ target }) => {
    route = /** @type {HTMLInputElement} */ (target).value;
    refresh();
  });
}
