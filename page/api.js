// The public API, as far as the page uses it.

/**
 * @typedef {"red" | "blue"} Side
 * @typedef {{ column: number, row: number }} Cell
 * @typedef {{ moves: string, size: string }} Position
 * @typedef {Position & {
 *   status: "in_progress" | "won" | "draw", turn?: Side, winner?: Side, board: string[], legal_columns: number[],
 *   winning_cells: Cell[], last_move?: Cell & { side: Side },
 * }} Game
 * @typedef {{ column: number, outcome?: string, plies_to_end?: number, estimate?: number }} Worth
 * @typedef {{ columns: Worth[], hint?: { column: number, text: string } }} Analysis
 * @typedef {{ ply: number, side: Side, column: number, grade: string, exact: boolean, best_columns: number[] }} Ply
 * @typedef {{ plies: Ply[], summary: { exact: boolean, decided_at_ply?: number } }} Review
 * @typedef {{ name: string, description: string }} Level
 * @typedef {{ id: string, name: string, token: string }} Player
 * @typedef {Position & { difficulty: string, side: Side, played_at?: string }} Result
 */

/** A request that failed. Its `status` is 0 if no answer came. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {{ token?: string, signal?: AbortSignal }} [options]
 * @returns {Promise<Reply>}
 */
async function call(method, path, body, { token, signal } = {}) {
  /** @type {Record<string, string>} */
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  let response, reply;
  try {
    const signals = [AbortSignal.timeout(30_000), ...(signal ? [signal] : [])];
    response = await fetch(path, { method, headers, body: JSON.stringify(body), signal: AbortSignal.any(signals) });
    reply = response.status === 204 ? {} : await response.json();
  } catch {
    throw new Failure(0, "The server could not be reached.");
  }
  if (!response.ok) throw new Failure(response.status, `${reply.title}: ${reply.detail}.`);
  return reply;
}

/** @type {() => Promise<{ levels: Level[] }>} */
export const levels = () => call("GET", "v1/levels");

/** @type {() => Promise<{ store: string }>} */
export const readiness = () => call("GET", "readyz");

/** @type {(position: Position, play?: number) => Promise<Game>} */
export const referee = ({ moves, size }, play) => call("POST", "v1/game", { moves, size, play });

/** @type {(position: Position, difficulty: string, seed: number) => Promise<{ game: Game }>} */
export const move = ({ moves, size }, difficulty, seed) => call("POST", "v1/move", { moves, size, difficulty, seed });

/** @type {(position: Position, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = ({ moves, size }, signal) => call("POST", "v1/analysis", { moves, size }, { signal });

/** @type {(position: Position, signal: AbortSignal) => Promise<Review>} */
export const review = ({ moves, size }, signal) => call("POST", "v1/review", { moves, size }, { signal });

/** @type {(name: string) => Promise<Player>} */
export const signUp = (name) => call("POST", "v1/players", { name });

/** @type {(player: Player) => Promise<unknown>} */
export const erase = (player) => call("DELETE", `v1/players/${player.id}`, undefined, { token: player.token });

/** @type {(player: Player, id: string, result: Result) => Promise<unknown>} */
export const storeGame = (player, id, result) =>
  call("PUT", `v1/players/${player.id}/games/${id}`, result, { token: player.token });

/** @type {(difficulty: string, size: string) => Promise<{ entries: { rank: number, name: string, wins: number }[] }>} */
export const leaderboard = (difficulty, size) =>
  call("GET", `v1/leaderboard?${new URLSearchParams({ difficulty, size, limit: "10" })}`);
