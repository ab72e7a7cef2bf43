// Where the package's own files are. Vite and webpack recognise these URLs in a production build, and copy the files.
// ../inline.js writes a second version of this module, for the tools that do not.

/** @import { Source } from "./source.js" */

/** @type {() => Promise<Source>} */
export const wasmFile = async () => new URL("./fourinarow.wasm", import.meta.url);

/** @type {(size: string) => Promise<Source>} */
export const bookFile = async (size) => new URL(`./books/${size}.book`, import.meta.url);

/** @type {() => Promise<Source>} */
export const puzzlesFile = async () => new URL("./books/7x6.puzzles", import.meta.url);
