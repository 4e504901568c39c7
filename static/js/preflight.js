// A classic script, so that it runs even where the application cannot, and says why.

/** @param {string} text */
function giveUp(text) {
  document.body.dataset.state = "failed";
  document.documentElement.dataset.stopped = "";
  document.getElementById("progress")?.setAttribute("hidden", "");
  document.getElementById("message")?.replaceChildren(text);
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
} else {
  addEventListener("load", () => {
    if (!("started" in document.documentElement.dataset)) {
      giveUp("A part of Bestline did not load. Check your connection, and reload the page.");
    }
  });
}
