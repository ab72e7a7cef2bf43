// Four in a Row without a server: the same requests and replies as the stateless routes, answered on the device.

import { bookFile, puzzlesFile, wasmFile } from "./files.js";
import { Module } from "./module.js";
import { bytesOf } from "./source.js";

/** @import { components } from "./api.js" */
/** @typedef {components["schemas"]} Schemas The API's types by name, such as `Schemas["Game"]`. */
/** @typedef {import("./source.js").Source} Source */

const DAILY = "/v1/puzzles/daily";

/** The date in UTC, which WebAssembly has no way to know. */
const today = () => new Date().toISOString().slice(0, 10);

/** @param {string} id */
const puzzlePath = (id) => `/v1/puzzles/${encodeURIComponent(id)}`;

/** A request that the server would have refused too. */
export class ProblemError extends Error {
  name = "ProblemError";

  /** @param {Schemas["Problem"]} problem */
  constructor(problem) {
    super(problem.detail);
    /** The body that the server would have sent. */
    this.problem = problem;
  }
}

/**
 * Each call blocks until it has its answer, which for `perfect`, analysis and review can take all of `time_ms`.
 * So in a page, run the engine in a worker.
 */
export class Engine {
  #module;

  /**
   * @private
   * @param {Module} module
   */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {object} [options]
   * @param {Source | WebAssembly.Module} [options.wasm] `fourinarow.wasm`, to load it from elsewhere or already compiled.
   * @param {number} [options.tableMb] The memory for the solver's table, from 8 to 2048; 32 if absent.
   */
  static async load({ wasm, tableMb } = {}) {
    if (tableMb !== undefined && !(Number.isInteger(tableMb) && tableMb >= 8 && tableMb <= 2048)) {
      throw new RangeError(`tableMb must be a whole number from 8 to 2048, not ${tableMb}`);
    }
    const compiled = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(await bytesOf(wasm ?? (await wasmFile())));
    return new Engine(await Module.start(compiled, tableMb));
  }

  /**
   * Loads an opening book, without which `perfect` and analysis have to search from the first move.
   * @param {Source} book A size such as `"7x6"` for the package's own, or any book file.
   */
  async loadBook(book) {
    const size = typeof book === "string" && book.match(/^\s*(\d)\s*[x×*]\s*(\d)\s*$/i);
    this.#module.addBook(await bytesOf(size ? await bookFile(`${size[1]}x${size[2]}`) : book));
  }

  /**
   * Loads the puzzles, without which their calls throw.
   * @param {Source} [puzzles] `7x6.puzzles`, to load it from elsewhere.
   */
  async loadPuzzles(puzzles) {
    this.#module.addPuzzles(await bytesOf(puzzles ?? (await puzzlesFile())));
  }

  /** @type {(request?: Schemas["MoveRequest"]) => Schemas["MoveReply"]} */
  move = (request) => JSON.parse(this.#text("/v1/move", request));

  /** @type {(request?: Schemas["GameRequest"]) => Schemas["Game"]} */
  game = (request) => JSON.parse(this.#text("/v1/game", request));

  /** @type {() => Schemas["LevelsReply"]} */
  levels = () => JSON.parse(this.#text("/v1/levels"));

  /** @type {(request?: Schemas["AnalysisRequest"]) => Schemas["AnalysisReply"]} */
  analysis = (request) => JSON.parse(this.#text("/v1/analysis", request));

  /** @type {(request?: Schemas["ReviewRequest"]) => Schemas["ReviewReply"]} */
  review = (request) => JSON.parse(this.#text("/v1/review", request));

  /** @type {(request?: { pos?: string }) => Schemas["SolveReply"]} */
  solve = (request) => JSON.parse(this.#text("/solve", request));

  /** @type {(request?: { date?: string }) => Schemas["Puzzle"]} */
  dailyPuzzle = (request) => JSON.parse(this.#text(DAILY, { ...request, date: request?.date || today() }));

  /** @type {(request?: { seed?: number, win_in?: number, theme?: string }) => Schemas["Puzzle"]} */
  randomPuzzle = (request) => JSON.parse(this.#text("/v1/puzzles/random", request));

  /** @type {(id: string) => Schemas["Puzzle"]} */
  puzzle = (id) => JSON.parse(this.#text(puzzlePath(id)));

  /** @type {(id: string, request?: Schemas["AttemptRequest"]) => Schemas["AttemptReply"]} */
  attemptPuzzle = (id, request) => JSON.parse(this.#text(`${puzzlePath(id)}/attempt`, request));

  /** @type {(id: string) => Schemas["SolutionReply"]} */
  puzzleSolution = (id) => JSON.parse(this.#text(`${puzzlePath(id)}/solution`));

  /** @type {(request?: Schemas["TextRequest"]) => string} */
  boardText = (request) => this.#text("/v1/board.txt", request);

  /** @type {(request?: Schemas["PictureRequest"]) => string} */
  boardSvg = (request) => this.#text("/v1/board.svg", request);

  /**
   * Stands in for `fetch` in a client that was written for the server. The URL's origin is ignored.
   * @type {(input: string | URL | Request, init?: RequestInit) => Promise<Response>}
   */
  fetch = async (input, init) => {
    const request = new Request(input instanceof Request ? input : new URL(input, "http://localhost"), init);
    const url = new URL(request.url);
    if (url.pathname === DAILY && !url.searchParams.get("date")) url.searchParams.set("date", today());
    const { pathname, search } = url;
    const { status, type, body } = this.#module.call(pathname + search, new Uint8Array(await request.arrayBuffer()));
    return new Response(body, { status, headers: { "Content-Type": type } });
  };

  /**
   * @param {string} path
   * @param {object} [request]
   */
  #text(path, request = {}) {
    const { status, body } = this.#module.call(path, new TextEncoder().encode(JSON.stringify(request)));
    if (status !== 200) throw new ProblemError(JSON.parse(body));
    return body;
  }
}
