// Fetch the runtime's files, checking each against the hash that the build recorded.
import { Failure } from "./problems.js";

/** @type {Map<string, Promise<Blob>>} */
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

/** @param {Asset} asset */
export function download(asset) {
  const pending = started.get(asset.url) ?? fetchChecked(asset);
  started.set(asset.url, pending);
  pending.catch(() => {
    started.delete(asset.url);
    failedBefore.add(asset.url);
  });
  return pending;
}

/** @param {Asset} asset */
async function fetchChecked(asset) {
  const name = asset.url.split("/").at(-1);
  const content = await fetchCounting(asset).catch(() => {
    throw new Failure(
      `Bestline could not download its file ${name}. Check your connection, and try again.`,
    );
  });
  if (content.byteLength !== asset.size || !(await isIntact(content, asset))) {
    throw new Failure(
      `Bestline's file ${name} arrived damaged. Try again, and if it persists, build and publish the site afresh.`,
    );
  }
  return new Blob([content]);
}

/** @param {Asset} asset */
async function fetchCounting({ url }) {
  const response = await fetch(url, { cache: failedBefore.has(url) ? "reload" : "default" });
  if (!response.ok || !response.body) throw new Error(response.statusText);
  received.set(url, 0);
  const counter = new TransformStream({
    transform(chunk, controller) {
      received.set(url, received.get(url) + chunk.byteLength);
      listener();
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** @param {ArrayBuffer} content @param {Asset} asset */
async function isIntact(content, { integrity }) {
  // Browsers offer hashing only over HTTPS and on this machine.
  if (!isSecureContext) return true;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return `sha256-${btoa(String.fromCharCode(...hash))}` === integrity;
}

/** @param {Asset} asset */
export async function unpack(asset) {
  const stream = (await download(asset)).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
