// Install the site for offline use, and move to a new deployment whole.
import { gettext, language } from "./messages.js";
import { isSaving } from "./storage.js";
import { toast } from "./views/status.js";
import { work } from "./work.js";

const TAKEOVER_MS = 1500;

/** Await at start-up: a deployment that is already waiting takes over before anything is typed. */
export async function takeWaitingUpdate() {
  try {
    const workers = navigator.serviceWorker;
    const scope = new URL(".", location.href).href;
    let ours = workers.controller?.scriptURL === `${scope}service-worker.js`;
    workers.addEventListener("controllerchange", () => {
      // The old files are gone now. Unsaved work is worth more than a lazily loaded one.
      if (ours && (isSaving() || !work.text)) location.reload();
      ours = true;
    });
    const waiting = ours ? (await workers.getRegistration())?.waiting : undefined;
    waiting?.postMessage("if alone");
    // A download that reaches the old worker as it stops would put the change off for minutes.
    if (waiting) await new Promise((resolve) => setTimeout(resolve, TAKEOVER_MS));
  } catch {
    // Without service workers, the page works as long as it is online.
  }
}

/** The offline copy takes the page's language: now, or on a first visit once it is installed. */
export function keepLanguage() {
  const ask = () => navigator.serviceWorker?.controller?.postMessage({ language });
  navigator.serviceWorker?.addEventListener("controllerchange", ask);
  ask();
}

/** Call once the page has what it needs, so that the offline copy does not compete for the line. */
export async function installOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js", {
      updateViaCache: "none",
    });
    const offer = () => {
      if (!registration.waiting || !registration.active) return;
      toast(gettext("A new version of Bestline is ready."), {
        label: gettext("Reload"),
        action: () => registration.waiting?.postMessage("now"),
      });
    };
    const watch = () => registration.installing?.addEventListener("statechange", offer);
    registration.addEventListener("updatefound", watch);
    watch();
    offer();
    await registration.update();
  } catch {
    // As above, or the device is offline now.
  }
}
