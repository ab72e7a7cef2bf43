// The functions of wasm/src/lib.rs, with the copying of bytes in and out.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} address
 * @property {() => number} length
 * @property {(tableMb: number) => number} start
 * @property {() => number} add_book
 * @property {() => number} add_puzzles
 * @property {(targetLength: number) => number} call
 */

export class Module {
  #exports;

  /** @param {Exports} exports */
  constructor(exports) {
    this.#exports = exports;
  }

  /** @param {WebAssembly.Module} wasm */
  static async start(wasm, tableMb = 0) {
    const instance = await WebAssembly.instantiate(wasm, { host: { now: () => performance.now() } });
    const module = new Module(/** @type {Exports} */ (/** @type {unknown} */ (instance.exports)));
    if (!module.#exports.start(tableMb)) throw new Error(module.#read());
    return module;
  }

  /** @param {Uint8Array} book */
  addBook(book) {
    this.#reserve(book.length).set(book);
    if (!this.#exports.add_book()) throw new Error(`cannot use the book: ${this.#read()}`);
  }

  /** @param {Uint8Array} puzzles */
  addPuzzles(puzzles) {
    this.#reserve(puzzles.length).set(puzzles);
    if (!this.#exports.add_puzzles()) throw new Error(`cannot use the puzzles: ${this.#read()}`);
  }

  /**
   * @param {string} target
   * @param {Uint8Array} body
   */
  call(target, body) {
    const start = new TextEncoder().encode(target);
    const buffer = this.#reserve(start.length + body.length);
    buffer.set(start);
    buffer.set(body, start.length);
    const status = this.#exports.call(start.length);
    const reply = this.#read();
    const typeEnds = reply.indexOf("\n");
    return { status, type: reply.slice(0, typeEnds), body: reply.slice(typeEnds + 1) };
  }

  /** @param {number} length */
  #reserve(length) {
    // The memory may grow, so its buffer is taken afterwards. Addresses come back signed.
    const address = this.#exports.reserve(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }

  #read() {
    const { memory, address, length } = this.#exports;
    return new TextDecoder().decode(new Uint8Array(memory.buffer, address() >>> 0, length()));
  }
}
