import examples from "../../examples.json" with { type: "json" };
import { fromTemplate, one } from "../dom.js";
import { startAfresh } from "../work.js";
import { selectTab } from "./tabs.js";

export function startExamples() {
  for (const { title, about, text, settings, tab } of examples) {
    const button = one("#examples").appendChild(fromTemplate("example", { title, about }));
    button.addEventListener("click", () => {
      const own = /** @type {Settings} */ (/** @type {unknown} */ (settings));
      selectTab(tab);
      startAfresh(text, own);
      one("#answer").focus({ preventScroll: true });
    });
  }
}
