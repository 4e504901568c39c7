// What Python has already said, on the last visit or when the site was built. It is shown while
// Python starts. A reply is used only for the same build, locale, text, settings and request.
import examples from "../examples.json" with { type: "json" };
import { isUnsettled } from "./actions.js";
import { formatNumber, language, locale } from "./messages.js";
import { savedSettings } from "./saved-format.js";
import { keepReplies, keptReplies } from "./storage.js";
import { isCertain, work } from "./work.js";

/** @typedef {{ kind: string, name?: string, look?: { width: number, dark: boolean, standalone: boolean } }} Question */
/** @typedef {[Question, unknown]} Exchange */

const MOST_KEPT = 24;
const HASHED_AT_ONCE = 1_000_000;
const BUILD = Object.values(RUNTIME.bundles).map(({ integrity }) => integrity);

/**
 * The work that is being asked about, and its replies, at most one for each place on the page.
 * @type {{ text: string, settings: string, key?: Promise<string>, replies: Map<string, Exchange> }}
 */
let current = { text: "", settings: "", replies: new Map() };
/** @type {Map<string, Promise<Exchange[]>>} */
const downloaded = new Map();
let hasStoodIn = false;
/** Writes the replies that are not stored yet. @type {(() => Promise<unknown>) | undefined} */
let write;
/** @type {Promise<unknown>} */
let keeping = Promise.resolve();

/** Once this settles, a reload finds every reply so far. Storing each as it came would delay the next. */
export function storeReplies() {
  if (write) keeping = write().catch(() => {});
  write = undefined;
  return keeping;
}

/** JSON with its keys in order. @param {unknown} value */
function canonical(value) {
  return JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part,
  );
}

/** The same for a figure of any size. @param {Question} question */
function placeOf({ look, ...rest }) {
  return canonical({ ...rest, dark: look?.dark, standalone: look?.standalone });
}

/** A long text is hashed in pieces, so that the page stays responsive. @param {string} text */
async function keyOf(text) {
  const digests = [];
  for (let start = 0; start < text.length; start += HASHED_AT_ONCE) {
    // Awaiting a digest does not give other work a turn.
    if (start) await new Promise((resolve) => setTimeout(resolve));
    // The pieces overlap, so that no character is lost by being cut in two.
    const piece = new TextEncoder().encode(text.slice(start, start + HASHED_AT_ONCE + 1));
    digests.push(new Uint8Array(await crypto.subtle.digest("SHA-256", piece)));
  }
  return [BUILD, language, locale, ...digests].join(" ");
}

/**
 * The memory of the work as it stands now, or none if this question is not one to remember.
 * @param {Question} question
 */
export function memoryFor(question) {
  const isFinal = isCertain() && !isUnsettled(work);
  if (!work.text || !isFinal || DECLARED.actions.includes(question.kind)) return undefined;
  const asked = work;
  const { text } = asked;
  const settings = canonical(asked.settings);
  if (text !== current.text || settings !== current.settings) {
    current = { text, settings, replies: new Map() };
  }
  const own = current;

  /** With the settings as they are saved, since a later visit will ask with those. */
  async function savedKey() {
    // A long text is slow to hash. Outside a secure context there is no hash, and nothing is kept.
    own.key ??= keyOf(text).catch(() => "");
    const key = await own.key;
    return key && key + canonical(savedSettings(asked));
  }

  /** @param {unknown} reply */
  function keep(reply) {
    const place = placeOf(question);
    if (own.replies.size >= MOST_KEPT && !own.replies.has(place)) return;
    own.replies.set(place, [question, reply]);
    write = async () => {
      const key = await savedKey();
      if (key && text === work.text) await keepReplies({ key, replies: [...own.replies.values()] });
    };
  }

  async function recall() {
    const kept = keptReplies();
    const earlier = kept?.key === (await savedKey()) ? kept.replies : [];
    const reply = exactly(question, earlier);
    if (!reply) return fromExample(asked, question);
    keep(reply);
    return reply;
  }

  return { keep, recall };
}

/** @param {Question} question @param {Exchange[]} exchanges */
function exactly(question, exchanges) {
  return exchanges.find(([asked]) => canonical(asked) === canonical(question))?.[1];
}

/** @param {Work} asked @param {Question} question */
async function fromExample({ text, settings: { resolved, ...settings } }, question) {
  const index = examples.findIndex(
    (one) => one.text === text && canonical(one.settings) === canonical(settings),
  );
  const url = RUNTIME.examples[index];
  // The build asks in English, with its numbers.
  if (!url || language !== "en" || formatNumber(1234.5) !== "1,234.5") return undefined;
  const download = () =>
    fetch(url)
      .then((response) => response.json())
      .catch(() => []);
  /** @type {Promise<Exchange[]>} */
  const pending = downloaded.get(url) ?? download();
  downloaded.set(url, pending);
  const exchanges = await pending;
  return exactly(question, exchanges) ?? nearestInWidth(question, exchanges);
}

/** The build cannot know the window's width. @param {Question} question @param {Exchange[]} exchanges */
function nearestInWidth(question, exchanges) {
  /** @param {Exchange} exchange */
  const gap = ([{ look }]) => Math.abs((look?.width ?? 0) - (question.look?.width ?? 0));
  const alike = exchanges.filter(([asked]) => placeOf(asked) === placeOf(question));
  hasStoodIn ||= alike.length > 0;
  return alike.sort((a, b) => gap(a) - gap(b))[0]?.[1];
}

/** Whether a figure of another width has been handed out since this was last asked. */
export function tookStandIn() {
  const took = hasStoodIn;
  hasStoodIn = false;
  return took;
}
