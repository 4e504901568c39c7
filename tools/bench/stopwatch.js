// Runs in both pages before their own scripts, and times them by the same hooks.

/** Milliseconds from `start` until new numbers, and then a new plot, are in the page. */
function watch(start = performance.now()) {
  const selectors = { numbers: "[data-stat=slope]", plot: "#plot img" };
  const waits = Object.entries(selectors).map(([name, selector]) => {
    const old = document.querySelector(selector);
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const now = document.querySelector(selector);
        if (!now || now === old) return;
        observer.disconnect();
        resolve([name, performance.now() - start]);
      });
      observer.observe(document, { childList: true, subtree: true });
    });
  });
  return Promise.all(waits).then(Object.fromEntries);
}

/** @param {string} text */
function type(text) {
  const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("#paste"));
  box.value = text;
  box.dispatchEvent(new InputEvent("input", { inputType: "insertText" }));
}

const stopwatch = {
  watch,
  type,
  firstResult: watch(0),
  /** @type {Promise<unknown> | undefined} */
  fileResult: undefined,
  longestFreeze: 0,
  watchFreezes() {
    let last = performance.now();
    setInterval(() => {
      stopwatch.longestFreeze = Math.max(stopwatch.longestFreeze, performance.now() - last);
      last = performance.now();
    }, 4);
  },
};

addEventListener(
  "change",
  () => {
    stopwatch.fileResult = watch();
  },
  { capture: true },
);
Object.assign(globalThis, { stopwatch });
