// What the checks found, each with its one-click change.
import { element, one } from "../dom.js";
import { choose } from "../work.js";
import { fresh } from "./blocks.js";

/** @param {Choice} offer */
function offerButton(offer) {
  const button = Object.assign(element("button", offer.label), { type: "button" });
  button.addEventListener("click", () => {
    // The button is about to go, and the focus must not go with it.
    one("#answer").focus({ preventScroll: true });
    choose(offer.change);
  });
  return button;
}

/** @param {Verdict["findings"][number]} finding */
function findingElement({ kind, message, offers }) {
  const paragraph = element("p", `${message} `);
  paragraph.dataset.kind = kind;
  paragraph.append(...offers.map(offerButton));
  return paragraph;
}

/** @param {Verdict | undefined} verdict */
export function showVerdict(verdict) {
  const place = fresh(one("#verdict"));
  const findings = verdict?.findings.map(findingElement) ?? [];
  place.classList.toggle("notice", findings.length > 0);
  place.replaceChildren(...(verdict?.quiet ? [element("p", verdict.quiet)] : findings));
}
