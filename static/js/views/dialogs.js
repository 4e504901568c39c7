// What the three dialogs share.
import { all, one } from "../dom.js";
import { explain } from "../problems.js";

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  one(".outcome", dialog).textContent = "";
  dialog.showModal();
  dialog.dispatchEvent(new Event("open"));
}

/**
 * Run a button's task, and say in its dialog how it went.
 * @param {HTMLElement} button
 * @param {() => Promise<string>} task
 */
export function reportOn(button, task) {
  const outcome = one(".outcome", button.closest("dialog") ?? document);
  button.addEventListener("click", async () => {
    outcome.textContent = "Working…";
    outcome.textContent = await task().catch(explain);
  });
}

export function startDialogs() {
  for (const button of all("[data-opens]")) {
    button.addEventListener("click", () => openDialog(one(`#${button.dataset.opens}`)));
  }
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog"))) {
    dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
      const box = dialog.getBoundingClientRect();
      if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom))
        dialog.close();
    });
  }
}
