// Reads the files that lie beside the scripts: from the disk in Node, and otherwise with fetch.
import { PalestraError } from "./error.js";

const nodeFiles = "node:fs/promises"; // not a literal below, so that bundlers leave it alone

/** @param {URL} url */
export async function readFile(url) {
  try {
    if (url.protocol === "file:" && "process" in globalThis) {
      return await (await import(/* webpackIgnore: true */ /* @vite-ignore */ nodeFiles)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw unavailable(url, cause);
  }
}

export const unavailable = (url, cause) =>
  new PalestraError("unavailable", `cannot load ${url}: ${cause.message}`, { cause });

/**
 * Gives a function that loads each key once. A load that fails is tried again by the next call.
 * @template T
 * @param {(key?: any) => Promise<T>} load
 * @returns {(key?: any) => Promise<T>}
 */
export function loadedOnce(load) {
  const loads = new Map();
  return (key) => {
    if (!loads.has(key)) {
      loads.set(key, load(key));
      loads.get(key).catch(() => loads.delete(key));
    }
    return loads.get(key);
  };
}
