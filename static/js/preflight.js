// A classic script, so that it runs even where the application cannot, and says why.

// Browsers learnt this at about the time when they learnt the rest of what Python needs.
const RECENT_COLOUR = "color-mix(in srgb, red, blue)";

/** @param {string} text */
function giveUp(text) {
  document.body.dataset.state = "failed";
  document.documentElement.dataset.stopped = "";
  document.getElementById("progress")?.setAttribute("hidden", "");
  const message = document.getElementById("message");
  if (message) message.textContent = text;
}

if (location.protocol === "file:" || "unbuilt" in document.documentElement.dataset) {
  giveUp(
    "This page has to be built and served before it can run. In the project's folder, run " +
      "“python3 run.py serve” and open the address that it prints.",
  );
} else if (typeof WebAssembly !== "object") {
  giveUp(
    "Bestline needs WebAssembly, which this browser lacks or has turned off. Turn it on, or use " +
      "a current Chrome, Edge, Firefox or Safari.",
  );
} else if (!("DecompressionStream" in window && CSS.supports("color", RECENT_COLOUR))) {
  giveUp(
    "This browser is too old for Bestline. Update it, or use Chrome or Edge 112, Firefox 115, " +
      "Safari 16.4 or anything newer.",
  );
} else {
  addEventListener("load", () => {
    if (!("started" in document.documentElement.dataset)) {
      giveUp(
        "A part of Bestline did not load or could not run. Check your connection, and reload the page.",
      );
    }
  });
}
