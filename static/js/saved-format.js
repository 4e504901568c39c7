// The one format of saved work, links and files. docs/saved-work.md describes it.
import { decimalMark, gettext, language, ngettext } from "./messages.js";
import { Problem } from "./problems.js";

const LINK_PREFIX = "#data=";
const LONGEST_LINK = 32_000;

/** Why work cannot be opened, by where it came from. */
const REFUSALS = {
  link: {
    newer: () =>
      gettext(
        "This link was made by a newer Bestline. Reload the page while online, and open it again.",
      ),
    damaged: () =>
      gettext(
        "This link is damaged or incomplete, so it was not opened. Ask for it to be sent again.",
      ),
  },
  file: {
    newer: () =>
      gettext(
        "This file was made by a newer Bestline. Reload the page while online, and open it again.",
      ),
    damaged: () =>
      gettext(
        "This file is damaged or incomplete, so it was not opened. Ask for it to be sent again.",
      ),
  },
  storage: {
    newer: () =>
      gettext(
        "Your saved work was made by a newer Bestline. Reload the page while online, and open it again.",
      ),
    damaged: () => gettext("Your saved work is damaged or incomplete, so it was not opened."),
  },
};

/**
 * How Python read each state of the work. It is added only in saving, so that it never holds the
 * reader to what it made of half-typed text.
 * @type {WeakMap<Work, Settings>}
 */
export const readings = new WeakMap();

/** The settings that give the same line in any locale. @param {Work} work @returns {Settings} */
export function savedSettings(work) {
  const resolved = readings.get(work);
  return resolved ? { ...work.settings, resolved } : work.settings;
}

/** The language and the decimal mark of work that names none. */
const PLAIN = "en.";

/** @param {Work} work */
export function wrap(work) {
  const { text, version = DECLARED.version, changes } = work;
  const reader = language + decimalMark();
  const spelling = reader === PLAIN ? undefined : reader;
  return { format: "bestline", version, text, settings: savedSettings(work), changes, spelling };
}

/**
 * @param {any} saved
 * @param {keyof typeof REFUSALS} origin
 * @returns {Work}
 */
export function unwrap(saved, origin) {
  if (saved?.format === "bestline" && saved.version > DECLARED.version) {
    throw new Problem(REFUSALS[origin].newer());
  }
  const { format, version, text, settings, changes = [], spelling = PLAIN } = saved ?? {};
  const isSound =
    format === "bestline" &&
    Number.isInteger(version) &&
    version >= 1 &&
    typeof text === "string" &&
    settings?.constructor === Object &&
    Array.isArray(changes) &&
    changes.every((name) => typeof name === "string");
  if (!isSound) throw new Problem(REFUSALS[origin].damaged());
  /** @type {Work} */
  const work = { text, settings };
  if (version < DECLARED.version) work.version = version;
  // A number format that was chosen is in the work, and is not in force yet.
  const mark = settings.locale ? String(spelling).slice(-1) : decimalMark();
  const isForeign = spelling !== language + mark && Object.keys(settings).length > 0;
  const pending = isForeign ? [...changes, DECLARED.new_reader] : changes;
  if (pending.length) work.changes = pending;
  return work;
}

/** @param {Blob} content @param {GenericTransformStream} transform */
function through(content, transform) {
  return new Response(content.stream().pipeThrough(transform));
}

/** @param {Work} work */
export async function toLink(work) {
  const tooLarge = new Problem(
    gettext("This is too much for a link. Save it as a file, and send that."),
  );
  // Deflate shrinks nothing by more than about a thousand to one.
  if (work.text.length > 1000 * LONGEST_LINK) throw tooLarge;
  // Links get passed on, so none holds the user's name.
  const saved = wrap(work);
  const { author, ...settings } = saved.settings;
  const json = new Blob([JSON.stringify({ ...saved, settings })]);
  const packed = new Uint8Array(
    await through(json, new CompressionStream("deflate")).arrayBuffer(),
  );
  if ((packed.length * 4) / 3 > LONGEST_LINK - 10) throw tooLarge;
  const code = btoa(String.fromCharCode(...packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return new URL(LINK_PREFIX + code, new URL(location.pathname, location.href)).href;
}

/** @param {string} fragment */
export const isLink = (fragment) => fragment.startsWith(LINK_PREFIX);

/** @param {string} fragment */
export async function fromLink(fragment) {
  if (fragment.length > LONGEST_LINK) {
    throw new Problem(
      ngettext(
        "This link is over the limit of {count} character. Ask for the work as a file.",
        "This link is over the limit of {count} characters. Ask for the work as a file.",
        LONGEST_LINK,
      ),
    );
  }
  let saved;
  try {
    const code = fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(code), (character) => character.charCodeAt(0));
    saved = await through(new Blob([packed]), new DecompressionStream("deflate")).json();
  } catch {
    throw new Problem(REFUSALS.link.damaged());
  }
  return unwrap(saved, "link");
}

/** @param {string} name @param {Uint8Array} content */
export function isSavedWork(name, content) {
  const start = new TextDecoder().decode(content.subarray(0, 100));
  return name.endsWith(".bestline.json") || /^\s*\{\s*"format"\s*:\s*"bestline"/.test(start);
}

/** @param {File} file */
export async function fromFile(file) {
  return unwrap(await new Response(file).json().catch(() => null), "file");
}
