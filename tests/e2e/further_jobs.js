// The table, a formula and several lines, for browsers that Playwright cannot drive.
(async () => {
  const one = (selector) => document.querySelector(selector);
  const errors = [];
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, (event) => errors.push(`${type} ${event.message ?? event.reason}`));
  }
  const settled = async () => {
    do await new Promise((next) => setTimeout(next, 50));
    while (!["ready", "failed"].includes(document.body.dataset.state));
  };
  const control = (name) => one(`[aria-label="${name}"]`);
  const slope = () => Number(one("[data-stat=slope]").dataset.value);
  const type = (box, text) => {
    box.focus();
    box.select();
    document.execCommand("insertText", false, text);
  };
  const giveRole = (title, value) => {
    const picker = Object.assign(control(`Role of ${title}`), { value });
    picker.dispatchEvent(new Event("change", { bubbles: true }));
    return settled();
  };
  const seen = {};

  await settled();
  one("#clear").click();
  await settled();
  type(one("#paste"), "t,d,Site\n1,2,A\n2,4,A\n3,9,A\n1,5,B\n2,8,B\n3,11,B\n4,50,B");
  await settled();
  type(control("d of row 3"), "6");
  const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
  control("d of row 3").dispatchEvent(enter);
  await settled();
  control("Use row 7").click();
  await settled();
  seen.edited = slope();

  await giveRole("Site", "group");
  one("#tab-lines").click();
  await settled();
  seen.lines = [slope()];
  one("#line-chips label:last-of-type input").click();
  await settled();
  seen.lines.push(slope());
  seen.compared = one("#lines-table").textContent.includes("B");

  one("#formulas").open = true;
  type(one("#new-formula input"), "half = d/2");
  one("#new-formula button").click();
  await settled();
  await giveRole("half", "y");
  seen.computed = slope();
  seen.typeset = Boolean(one("#formula-rows math"));
  seen.drawn = one("#plot img").naturalWidth > 0;
  return JSON.stringify({ ...seen, message: one("#message").textContent, errors });
})();
