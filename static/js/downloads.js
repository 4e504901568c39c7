// Fetch the runtime's files, with progress, and tell a missing one from a damaged one.
import { Failure } from "./problems.js";

/** @type {Map<string, Promise<any>>} */
const started = new Map();
/** @type {Set<string>} */
const failedBefore = new Set();
/** @type {Map<string, number>} */
const received = new Map();
let listener = () => {};

/** @param {() => void} callback */
export function onDownloadProgress(callback) {
  listener = callback;
}

/** From 0 to 1. @param {Asset[]} assets */
export function shareDownloaded(assets) {
  const total = assets.reduce((sum, asset) => sum + asset.size, 0);
  return assets.reduce((sum, asset) => sum + (received.get(asset.url) ?? 0), 0) / total;
}

/** @param {Asset} asset @param {"missing" | "damaged"} fault */
function failure({ url }, fault) {
  started.delete(url);
  failedBefore.add(url);
  const name = url.split("/").at(-1);
  return new Failure(
    fault === "missing"
      ? `Bestline could not download its file ${name}. Check your connection, and try again.`
      : `Bestline's file ${name} arrived damaged. Try again, and if it persists, build and publish the site afresh.`,
  );
}

/**
 * @template T
 * @param {Asset} asset
 * @param {(stream: ReadableStream) => Promise<T>} consume
 * @returns {Promise<T>}
 */
function once(asset, consume) {
  const pending = started.get(asset.url) ?? fetchCounting(asset, consume);
  started.set(asset.url, pending);
  return pending;
}

/** @template T @param {Asset} asset @param {(stream: ReadableStream) => Promise<T>} consume */
async function fetchCounting(asset, consume) {
  const cache = failedBefore.has(asset.url) ? "reload" : "default";
  const response = await fetch(asset.url, { cache }).catch(() => undefined);
  if (!response?.ok || !response.body) throw failure(asset, "missing");
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      size += chunk.byteLength;
      received.set(asset.url, size);
      listener();
      controller.enqueue(chunk);
    },
  });
  const result = await consume(response.body.pipeThrough(counter)).catch(() => {
    size = -1;
  });
  if (size !== asset.size) throw failure(asset, "damaged");
  return /** @type {T} */ (result);
}

/** Replace the browser's cached copies of the files that failed. */
export function fetchFailedAfresh() {
  const fetches = [...failedBefore].map(async (url) =>
    (await fetch(url, { cache: "reload" })).blob(),
  );
  return Promise.allSettled(fetches);
}

/** Bring files into the browser's cache, where the worker finds them. @param {Asset[]} assets */
export function prefetch(assets) {
  return Promise.all(
    assets.map((asset) => once(asset, (stream) => stream.pipeTo(new WritableStream()))),
  );
}

/** A bundle's content. Gzip's own checksum vouches for it. @param {Asset} asset */
export function unpack(asset) {
  return once(asset, async (stream) => {
    const unpacked = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
    return new Uint8Array(await unpacked.arrayBuffer());
  });
}

/** Check files against the hashes of the build. It takes time, so it waits for a doubt. @param {Asset[]} assets */
export function verify(assets) {
  const checks = assets.map(async (asset) => {
    const attempt = (integrity = "") =>
      fetch(asset.url, { integrity }).then(
        ({ ok }) => ok,
        () => false,
      );
    if (!(await attempt(asset.integrity)))
      throw failure(asset, (await attempt()) ? "damaged" : "missing");
  });
  return Promise.all(checks);
}
