// The main job, for browsers that Playwright cannot drive. It returns what the page showed.
(async () => {
  const one = (selector) => document.querySelector(selector);
  const errors = [];
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, (event) =>
      errors.push(`${type} ${event.message ?? event.reason ?? event.blockedURI}`),
    );
  }
  const until = async (condition) => {
    while (!condition()) await new Promise((next) => setTimeout(next, 50));
  };
  const settled = () => until(() => ["ready", "failed"].includes(document.body.dataset.state));

  await settled();
  const restored = one("#paste").value;
  if (!restored) {
    one("#paste").focus();
    document.execCommand("insertText", false, "温度\tMark\n1\t52\n2\t60\n3\t57\n4\t70");
    one("#x").value = "5";
    one("#y").value = "71";
    one("#add").click();
  }
  await settled();
  one("#tab-working").click();
  await settled();
  one("#in-3d").open = true;
  one("#tab-play").click();
  await until(() => one("#bowl img") || document.body.dataset.state === "failed");
  await settled();
  const drawn = ["#plot", "#bowl"].map((figure) => one(`${figure} img`)?.naturalWidth > 0);
  await until(() => navigator.serviceWorker.controller || errors.length);
  return JSON.stringify({
    restored: Boolean(restored),
    equation: one("#equation").textContent,
    message: one("#message").textContent,
    drawn,
    typeset: Boolean(one("#steps math")),
    errors,
  });
})();
