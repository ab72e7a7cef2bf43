// Reading a file in a page, a worker or Node.

/** @typedef {string | URL | ArrayBuffer | Uint8Array} Source A file's URL, in Node also its path, or its bytes. */

/**
 * @param {Source} source
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function bytesOf(source) {
  if (typeof source !== "string" && !(source instanceof URL)) return new Uint8Array(source);
  const isFileUrl = String(source).startsWith("file:");
  if (globalThis.process?.versions?.node && (isFileUrl || !/^[a-z]{2,}:/i.test(String(source)))) {
    // Named by a variable, so that a bundler for browsers leaves it alone.
    const name = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return readFile(isFileUrl ? new URL(source) : source);
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${source}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
