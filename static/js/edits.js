// Python's part of the log: it makes edits, opens files, and settles what an action does to the
// other settings. Each action costs one round trip.
import {
  after,
  amended,
  amendedByUser,
  effectOf,
  isPythons,
  isUnsettled,
  reportOf,
  startOf,
  turnedTo,
} from "./actions.js";
import { gettext } from "./messages.js";
import { explain, Failure, Problem } from "./problems.js";
import { ask, isStarting, readFile } from "./python.js";
import { fromFile, isSavedWork } from "./saved-format.js";
import { setAside } from "./storage.js";
import { toast } from "./views/status.js";
import { act, done, finishFirst, isCertain, log } from "./work.js";

// --- Asking for an edit.

/** Whoever waits to hear how an action went. After a reload, nobody does. @type {WeakMap<Action, PromiseWithResolvers<any>>} */
const callers = new WeakMap();

/** Log an action that Python may refuse. @param {Action} action @returns {Promise<any>} Python's reply */
export function request(action) {
  const caller = Promise.withResolvers();
  callers.set(action, caller);
  act(action);
  return caller.promise;
}

/**
 * @template {keyof Edits} Name
 * @param {Name} name
 * @param {Edits[Name]} details
 * @returns {Action}
 */
export function editAction(name, details) {
  return { kind: "ask", request: "edit", details: { edit: name, ...details } };
}

/**
 * @template {keyof Edits} Name
 * @param {Name} name
 * @param {Edits[Name]} details
 * @returns {Promise<number | undefined>} the row that was changed or added
 */
export async function edit(name, details) {
  return (await request(editAction(name, details))).row;
}

/**
 * For edits whose refusal needs only a passing remark.
 * @template {keyof Edits} Name
 * @param {Name} name
 * @param {Edits[Name]} details
 */
export function tryEdit(name, details) {
  return edit(name, details).catch((error) => void toast(explain(error)));
}

// --- Working through the log.

/** @type {Promise<void> | undefined} */
let working;

/** Wait until the work is as every action so far leaves it. @param {AbortSignal} [signal] */
export async function caughtUp(signal) {
  const progress = workThroughLog();
  // Actions that cannot bear on the work are still needed for Undo, but nobody waits for them.
  if (log.length && isCertain()) progress.catch(() => {});
  else await progress;
  while (!isCertain()) await workThroughLog();
  signal?.throwIfAborted();
}

function workThroughLog() {
  working ??= (async () => {
    while (log.length) await carryOut(log[0]);
  })().finally(() => {
    working = undefined;
  });
  return working;
}

/** @param {Action} action */
async function carryOut(action) {
  const [timeline, caller] = [done, callers.get(action)];
  // Saved work may be taken up meanwhile, and its actions come first.
  const isStillFirst = () => done.work === timeline.work && log[0] === action;
  try {
    const { work, reply } = await outcomeOf(timeline, action);
    if (!isStillFirst()) return;
    finishFirst(after(done, action, work));
    caller?.resolve(reply);
  } catch (error) {
    // The action waits for the next attempt to start Python.
    if (error instanceof Failure && isStarting()) throw error;
    if (!isStillFirst()) return;
    const { work } = startOf(done, action);
    if (isPythons(work, action)) {
      withdrawWhatCountedOn(action);
      finishFirst(done);
      if (caller) caller.reject(error);
      else toast(explain(error));
    } else {
      // The action stands, and Python tries to settle its changes with each later request.
      const next = after(done, action);
      const { changes = next.work.changes } = reportOf(work, action) ?? {};
      finishFirst(changes?.length ? { ...next, work: { ...next.work, changes } } : next);
      if (!(error instanceof Problem)) throw error;
    }
  }
}

/** @type {WeakMap<Action, Problem>} */
const withdrawn = new WeakMap();

/** @param {Action} action @returns {{ edit?: string, row?: number | null }} */
const detailsOf = (action) => (action.kind === "ask" ? action.details : {});

/** The rows below one that was to go were numbered as if it had gone. @param {Action} refused */
function withdrawWhatCountedOn(refused) {
  const { edit, row } = detailsOf(refused);
  if (edit !== "remove" || !row || withdrawn.has(refused)) return;
  const reason = gettext(
    "Row {row} could not be removed, so your changes to the rows below it were not made either.",
    { row },
  );
  for (const later of log.slice(1)) {
    if ((detailsOf(later).row ?? 0) >= row) withdrawn.set(later, new Problem(reason));
  }
}

/** @param {Timeline} timeline @param {Action} action @returns {Promise<{ work: Work, reply?: unknown }>} */
async function outcomeOf(timeline, action) {
  const { work } = startOf(timeline, action);
  if (withdrawn.has(action)) throw withdrawn.get(action);
  if (action.kind === "ask") return edited(await settled(work), action);
  if (action.kind === "file") return { work: await withFile(work, action.file) };
  if (action.kind === "encoding") return { work: await inEncoding(work, action.encoding) };
  if (action.kind === "sheet" && isPythons(work, action)) {
    return { work: await withSheet(work, action.sheet) };
  }
  return { work: await settled(after(timeline, action).work, reportOf(work, action)) };
}

/** With its settings migrated, moved with the text, and rid of outdated ones. @param {Work} work @param {Requests["settle"]} [report] @returns {Promise<Work>} */
async function settled(work, report) {
  if (!report && !isUnsettled(work)) return work;
  const { settings, memory, notices } = await ask("settle", report ?? {}, undefined, work);
  const { text, workbook, opening } = work;
  // No formula here is a first one, which would take the reader's letters.
  return amended({ text, settings: { derive: settings.derive }, workbook, opening }, settings, {
    memory: memory ?? undefined,
    notices: notices.length ? notices : work.notices,
  });
}

/** Each request that changes the work, and its reply as an edit. @type {{ [Kind in EditingKind]: (reply: Replies[Kind]) => Edited }} */
const AS_EDIT = {
  edit: (reply) => reply,
  "move-worst-line": ({ settings }) => ({ change: settings }),
  "paste-unknowns": ({ note, ...change }) => ({ change }),
};

/** @param {Work} work @param {ActionOf<"ask">} action */
async function edited(work, { request, details }) {
  /** @type {any} */
  const reply = await ask(request, /** @type {any} */ (details), undefined, work);
  const { change, text = work.text, notices } = AS_EDIT[request](reply);
  // Python's memory is of places in the text.
  const memory = text === work.text ? work.memory : undefined;
  return { work: amendedByUser(work, change, { text, memory, notices }), reply };
}

// --- Files, with their sheets and encodings.

/** @param {Work} work @param {File} file */
async function withFile(work, file) {
  const unreadable = () =>
    Promise.reject(
      new Problem(gettext("{name} could not be read. Is it a folder?", { name: file.name })),
    );
  // One byte past Python's limit is enough for it to refuse the file by name.
  const buffer = await file
    .slice(0, DECLARED.most_bytes + 1)
    .arrayBuffer()
    .catch(unreadable);
  const content = new Uint8Array(buffer);
  if (isSavedWork(file.name, content)) {
    const saved = await fromFile(file);
    // Settings that Python refuses are opened as they are, and the next request says why.
    const next = await settled(effectOf(work, { kind: "open", work: saved })).catch(() => saved);
    setAside(work, []);
    return next;
  }
  const { text, settings, sheets, sheet, assumptions } = await readFile(content);
  if (!/\S/.test(text) && sheets.length < 2)
    throw new Problem(gettext("There is no data: the file is empty."));
  const workbook = sheet && sheets.length > 1 ? { content, sheets, sheet } : undefined;
  const opening = assumptions.length ? { content, assumptions } : undefined;
  return withData(work, { kind: "data", text, settings, workbook, opening });
}

/** A sheet that has not been open yet. @param {Work} work @param {string} sheet */
async function withSheet(work, sheet) {
  const { workbook } = turnedTo(work, sheet);
  if (!workbook) return work;
  const { text, settings } = await readFile(workbook.content, { sheet });
  const next = await withData(work, { kind: "data", text, settings, workbook });
  // The choices that do not pass to it are not lost: they stay with their own sheet.
  return { ...next, notices: undefined, memory: undefined };
}

/** @param {Work} work @param {string} encoding */
async function inEncoding(work, encoding) {
  if (!work.opening) return work;
  const { text, settings } = await readFile(work.opening.content, { encoding });
  return withData(work, { kind: "data", text, settings });
}

/** @param {Work} work @param {ActionOf<"data">} data */
const withData = (work, data) => settled(effectOf(work, data), reportOf(work, data));
