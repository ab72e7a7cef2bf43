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
 * @typedef {{ columns: Worth[], hint?: Hint }} Analysis
 * @typedef {{ column: number, text: string, cells?: Cell[], points: { text: string, cells: Cell[] }[] }} Hint
 * @typedef {{
 *   ply: number, side: Side, column: number, grade: string, exact: boolean, best_columns: number[],
 *   text?: string, cells?: Cell[], best_line?: string, refutation?: string, red_chance?: number,
 * }} Ply
 * @typedef {{ ply: number, text: string, cells: Cell[] }} Lesson
 * @typedef {{ game: Game, plies: Ply[], summary: { exact: boolean, turning_point?: number, lessons: Lesson[] } }} Review
 */

/** @type {(position: Position, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = ({ moves, size }, signal) => request("POST", "v1/analysis", { body: { moves, size }, signal });

/** @type {(position: Position, options: { you?: Side, ply?: number, time_ms?: number }, signal: AbortSignal) => Promise<Review>} */
export const review = ({ moves, size }, options, signal) => request("POST", "v1/review", { body: { moves, size, chances: true, ...options }, signal });

/**
 * @typedef {{ id: string, game: Game, win_in: number }} Puzzle
 * @typedef {{ result: "continue" | "solved" | "wrong", game: Game, text: string }} Attempt
 */

/** @type {(date: string, signal: AbortSignal) => Promise<Puzzle>} */
export const dailyPuzzle = (date, signal) => request("GET", `v1/puzzles/daily?${query({ date })}`, { signal });

/** @type {(signal: AbortSignal) => Promise<Puzzle>} */
export const randomPuzzle = (signal) => request("GET", "v1/puzzles/random", { signal });

/** @type {(id: string, columns: string, signal: AbortSignal) => Promise<Attempt>} */
export const attempt = (id, columns, signal) => request("POST", `v1/puzzles/${id}/attempt`, { body: { columns }, signal });

/** @type {(id: string, signal: AbortSignal) => Promise<{ line: string }>} */
export const solution = (id, signal) => request("GET", `v1/puzzles/${id}/solution`, { signal });

/**
 * @typedef {{ id: string, name: string, token: string, listed: boolean }} Player
 * @typedef {Position & Computer & { side: Side, seed?: number, played_at?: string }} Claim
 * @typedef {{ rank: number, name: string, wins: number, rating?: number }} Entry
 * @typedef {{ entries: Entry[], you?: Entry }} Ranking
 * @typedef {{ wins: number, losses: number, draws: number, next_strength: number, rating?: number }} Solo
 */

/** @type {(name: string, listed: boolean) => Promise<Player>} */
export const signUp = (name, listed) => request("POST", "v1/players", { body: { name, listed } });

/** @type {(player: { token: string }) => Promise<{ listed: boolean, solo: Solo }>} */
export const me = ({ token }) => request("GET", "v1/me", { token });

/** @type {(player: Player) => Promise<{ code: string }>} */
export const newCode = ({ id, token }) => request("POST", `v1/players/${id}/codes`, { token });

/** @type {(code: string) => Promise<Omit<Player, "listed">>} */
export const signIn = (code) => request("POST", "v1/sessions", { body: { code } });

/** @type {(player: Player | undefined, signal: AbortSignal) => Promise<Ranking>} */
export const soloRanking = (player, signal) =>
  request("GET", `v1/ratings?${query({ kind: "solo", limit: 5, player: player?.id })}`, { token: player?.token, signal });

/** @type {(player: Player, name: string) => Promise<{ name: string }>} Names a player, and lets the leaderboard show them. */
export const list = ({ id, token }, name) => request("PUT", `v1/players/${id}`, { body: { name, listed: true }, token });

/** @type {(player: Player) => Promise<unknown>} */
export const erase = ({ id, token }) => request("DELETE", `v1/players/${id}`, { token });

/** @type {(player: Player) => Promise<unknown>} */
export const eraseGames = ({ id, token }) => request("DELETE", `v1/players/${id}/games`, { token });

/** @type {(player: Player, gameId: string, claim: Claim) => Promise<{ verified: boolean }>} */
export const storeGame = ({ id, token }, gameId, claim) => request("PUT", `v1/players/${id}/games/${gameId}`, { body: claim, token });

/** @type {(player: Player | undefined, computer: Computer, size: string, signal: AbortSignal) => Promise<Ranking>} */
export const leaderboard = (player, computer, size, signal) =>
  request("GET", `v1/leaderboard?${query({ ...computer, size, limit: 10, player: player?.id })}`, { token: player?.token, signal });

/**
 * @typedef {{ name?: string, engine?: string, erased?: boolean }} Seat
 * @typedef {{
 *   id: string, state: "waiting" | "playing" | "finished", version: number, game: Game, red?: Seat, blue?: Seat,
 *   side?: Side, invite?: string, deadline?: string, end?: string, winner?: Side, rematch?: string,
 *   waiting_for?: Side, open?: boolean, seconds_per_move: number, created_at: string, finished_at?: string,
 * }} Match
 */

/** @type {(player: Player, wanted: { size: string, side?: Side, open?: boolean }, key: string) => Promise<Match>} The same key gives the same match. */
export const newMatch = ({ token }, wanted, key) => request("POST", "v1/matches", { body: wanted, token, headers: { "Idempotency-Key": key } });

/** @type {(player: Player, state: Match["state"], signal: AbortSignal) => Promise<{ matches: Match[] }>} */
export const matches = ({ id, token }, state, signal) => request("GET", `v1/players/${id}/matches?${query({ state, limit: 100 })}`, { token, signal });

/** @type {(player: Player, after: string | undefined, waitMs: number, signal: AbortSignal) => Promise<{ events: { match: Match }[], next: string }>} */
export const events = ({ token }, after, waitMs, signal) => request("GET", `v1/events?${query({ after, wait_ms: waitMs })}`, { token, signal });

/** @type {(player: Player | undefined, id: string, after: number | undefined, signal: AbortSignal) => Promise<Match>} Waits for a version after `after`. */
export const match = (player, id, after, signal) =>
  request("GET", `v1/matches/${encodeURIComponent(id)}${after === undefined ? "" : `?after=${after}&wait_ms=25000`}`, { token: player?.token, signal });

/** @type {(player: Player, id: string, invite?: string) => Promise<Match>} */
export const joinMatch = ({ token }, id, invite) => request("POST", `v1/matches/${id}/join`, { body: { invite }, token });

/** @type {(player: Player, id: string, ply: number, play: number) => Promise<Match>} */
export const playInMatch = ({ token }, id, ply, play) => request("PUT", `v1/matches/${id}/moves/${ply}`, { body: { play }, token });

/** @type {(player: Player, id: string) => Promise<Match>} */
export const resign = ({ token }, id) => request("POST", `v1/matches/${id}/resign`, { token });

/** @type {(player: Player, id: string) => Promise<Match>} */
export const abort = ({ token }, id) => request("POST", `v1/matches/${id}/abort`, { token });

/** @type {(player: Player, id: string) => Promise<Match>} Offers a rematch, or takes up the other player's offer. */
export const rematch = ({ token }, id) => request("POST", `v1/matches/${id}/rematch`, { token });

/** @type {(fields: Record<string, string | number | undefined>) => URLSearchParams} */
export const query = (fields) =>
  new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])));
