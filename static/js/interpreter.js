// One life of the Python worker: start it through PyScript, call it, and notice if it dies.
import { fromTemplate } from "./dom.js";
import { download } from "./downloads.js";
import { Failure } from "./problems.js";

/** @typedef {Worker & { ready: Promise<unknown>, sync: Record<string, (...values: unknown[]) => Promise<string>> }} XWorker */

const START_DEADLINE_MS = 60_000;
const NO_START = "Python did not start. Close other tabs to free some memory, and try again.";

export class Crash extends Error {}

export class Interpreter {
  /** The bundles installed in this worker, or on their way. @type {Map<string, Promise<unknown>>} */
  bundles = new Map();
  /** The data that the worker already holds. @type {string | undefined} */
  text;
  alive = true;
  #script = /** @type {HTMLElement & { xworker?: XWorker }} */ (fromTemplate("python"));
  #end = /** @type {PromiseWithResolvers<never>} */ (Promise.withResolvers());
  #lock = `bestline-worker-${Math.random()}`;
  /** Calls that are waiting for a reply. @type {Set<(reason: unknown) => void>} */
  #waiting = new Set();

  /** @param {(activity: string) => void} onProgress @param {() => void} onCrash */
  constructor(onProgress, onCrash) {
    this.#end.promise.catch((reason) => reason instanceof Crash && onCrash());
    this.ready = Promise.race([this.#start(onProgress), this.#end.promise]);
    this.ready.catch((reason) => this.stop(reason));
  }

  /** @param {(activity: string) => void} onProgress */
  async #start(onProgress) {
    const downloads = Promise.all(RUNTIME.interpreter.map(download));
    downloads.then(
      () => setTimeout(() => started || this.stop(new Failure(NO_START)), START_DEADLINE_MS),
      (reason) => this.stop(reason),
    );
    let started = false;
    // PyScript turns to a CDN if its own files are wrong, so it runs only once they are checked.
    const own = RUNTIME.interpreter.filter(({ url }) => !/pyodide|stdlib/.test(url));
    await Promise.all(own.map(download));
    try {
      const worker = await this.#spawn();
      worker.addEventListener("message", ({ data }) => {
        if (data === "locked") navigator.locks.request(this.#lock, () => this.stop(new Crash()));
        else if (typeof data === "string") onProgress(data.replace("progress:", ""));
      });
      worker.addEventListener("error", () =>
        this.stop(started ? new Crash() : new Failure(NO_START)),
      );
      await worker.ready;
      // `ready` resolves even if the script failed, so the script has to answer for itself.
      started = (await worker.sync.handshake(this.#lock)) === "bestline";
    } catch (error) {
      console.warn(error);
    }
    await downloads;
    if (!started) throw new Failure(NO_START);
  }

  async #spawn() {
    await import(new URL(RUNTIME.pyscript, document.baseURI).href);
    if (this.alive) document.body.append(this.#script);
    while (this.alive && !this.#script.xworker) await new Promise((next) => setTimeout(next, 1));
    return /** @type {XWorker} */ (this.#script.xworker);
  }

  /**
   * @param {string} name one of the functions that py/worker.py exports
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  async call(name, ...values) {
    await this.ready;
    if (!this.alive) await this.#end.promise;
    /** @type {PromiseWithResolvers<string>} */
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#waiting.add(reject);
    this.#script.xworker?.sync[name](...values).then(resolve, (error) => {
      console.warn(error);
      this.stop(new Crash());
    });
    return JSON.parse(await promise.finally(() => this.#waiting.delete(reject)));
  }

  /** @param {unknown} reason what every unanswered call fails with */
  stop(reason) {
    this.alive = false;
    this.#end.reject(reason);
    for (const reject of this.#waiting) reject(reason);
    this.#script.xworker?.terminate();
    this.#script.remove();
  }
}
