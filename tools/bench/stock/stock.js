/** @param {string} selector @returns {any} */
const one = (selector) => document.querySelector(selector);

/** @param {string} text */
async function fit(text) {
  const script = one("script[type=py]");
  while (!script.xworker) await new Promise((next) => setTimeout(next, 1));
  await script.xworker.ready;
  const [slope, png] = JSON.parse(await script.xworker.sync.fit(text));
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const numbers = Object.assign(document.createElement("span"), { textContent: slope });
  numbers.dataset.stat = "slope";
  one("#numbers").replaceChildren(numbers);
  one("#plot").replaceChildren(image);
  document.body.dataset.state = "ready";
}

one("#paste").addEventListener("input", () => fit(one("#paste").value));
one("#file").addEventListener("change", async () => fit(await one("#file").files[0].text()));
