// The two ways that something leaves the page: the clipboard and a download.
import { element } from "./dom.js";
import { Failure } from "./problems.js";

/**
 * The content is a promise because Safari accepts a copy only while the click is fresh.
 * @param {string} type
 * @param {Promise<Blob | string>} content
 * @param {string} otherwise what to do if the browser refuses
 */
export async function copy(type, content, otherwise) {
  const blob = content.then((part) => new Blob([part], { type }));
  blob.catch(() => {});
  try {
    // Firefox before 127 copies only text.
    if (!window.ClipboardItem && type === "text/plain") {
      await navigator.clipboard.writeText(await (await blob).text());
    } else {
      await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
    }
  } catch {
    await content;
    throw new Failure(`The browser did not allow copying. ${otherwise}`);
  }
}

/** @param {string} name @param {Blob} content */
export function saveAs(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
