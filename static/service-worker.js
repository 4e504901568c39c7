// Keeps one whole deployment for offline use. A new one installs beside it and takes over at once
// only when a page asks, so no page ever runs on a mixture.
import { clientsClaim } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Workbox names its cache after the scope, so two copies on one origin keep apart.
precacheAndRoute(PRECACHE, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();

worker.addEventListener("message", (event) => event.waitUntil(takeOver(event.data === "now")));

/** @param {boolean} evenIfOtherTabsAreOpen */
async function takeOver(evenIfOtherTabsAreOpen) {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const own = pages.filter(({ url }) => new URL(".", url).href === worker.registration.scope);
  if (evenIfOtherTabsAreOpen || own.length <= 1) await worker.skipWaiting();
}
