// The public API, as far as the page uses it.

import { request } from "./request.js";

/**
 * @typedef {"red" | "blue"} Side
 * @typedef {{ column: number, row: number }} Cell
 * @typedef {{ moves: string, size: string }} Position
 * @typedef {Position & { status: "in_progress" | "won" | "draw", turn?: Side, winner?: Side, winning_cells: Cell[] }} Game
 * @typedef {{ name: string, description: string, strength: number }} Level
 * @typedef {{ difficulty: string } | { strength: number }} Computer
 */

/** @type {() => Promise<{ store: string }>} */
export const readiness = () => request("GET", "readyz");

/** @type {() => Promise<{ levels: Level[] }>} */
export const levels = () => request("GET", "v1/levels");

/** @type {(position: Position, signal: AbortSignal) => Promise<Game>} */
export const referee = ({ moves, size }, signal) => request("POST", "v1/game", { body: { moves, size }, signal });

/** @type {(position: Position, computer: Computer, seed: number, signal: AbortSignal) => Promise<{ game: Game }>} */
export const move = ({ moves, size }, computer, seed, signal) =>
  request("POST", "v1/move", { body: { moves, size, ...computer, seed }, signal });

/**
 * @typedef {{ column: number, outcome?: string, plies_to_end?: number, estimate?: number }} Worth
 * @typedef {{ columns: Worth[], hint?: { column: number, text: string, cells?: Cell[] } }} Analysis
 * @typedef {{
 *   ply: number, side: Side, column: number, grade: string, exact: boolean, best_columns: number[],
 *   text?: string, cells?: Cell[], best_line?: string, refutation?: string,
 * }} Ply
 * @typedef {{ game: Game, plies: Ply[], summary: { exact: boolean, decided_at_ply?: number } }} Review
 */

/** @type {(position: Position, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = ({ moves, size }, signal) => request("POST", "v1/analysis", { body: { moves, size }, signal });

/** @type {(position: Position, timeMs: number | undefined, signal: AbortSignal) => Promise<Review>} */
export const review = ({ moves, size }, timeMs, signal) =>
  request("POST", "v1/review", { body: { moves, size, lines: true, time_ms: timeMs }, signal });

/**
 * @typedef {{ id: string, name: string, token: string }} Player
 * @typedef {Position & Computer & { side: Side, seed?: number, played_at?: string }} Claim
 * @typedef {{ rank: number, name: string, wins: number }} Entry
 */

/** @type {(name: string) => Promise<Player>} */
export const signUp = (name) => request("POST", "v1/players", { body: { name } });

/** @type {(player: Player) => Promise<unknown>} */
export const erase = ({ id, token }) => request("DELETE", `v1/players/${id}`, { token });

/** @type {(player: Player) => Promise<unknown>} */
export const eraseGames = ({ id, token }) => request("DELETE", `v1/players/${id}/games`, { token });

/** @type {(player: Player, gameId: string, claim: Claim) => Promise<{ verified: boolean }>} */
export const storeGame = ({ id, token }, gameId, claim) => request("PUT", `v1/players/${id}/games/${gameId}`, { body: claim, token });

/** @type {(computer: Computer, size: string, signal: AbortSignal) => Promise<{ entries: Entry[] }>} */
export const leaderboard = (computer, size, signal) => request("GET", `v1/leaderboard?${query({ ...computer, size, limit: 10 })}`, { signal });

/** @type {(fields: Record<string, string | number | undefined>) => URLSearchParams} */
export const query = (fields) =>
  new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])));
