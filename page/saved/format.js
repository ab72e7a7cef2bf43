// Everything that the page saves. A change that what is already saved does not fit needs a new FORMAT, and a step in upgrade.js.

import { Collection, Slot } from "./storage.js";

/** @import { Attempt, Match, Player, Position, Puzzle, Side } from "../api/routes.js" */

export const FORMAT = 2;

/**
 * @typedef {object} Setup
 * @property {string} opponent See opponents.js.
 * @property {Side} side The person's, against the computer.
 * @property {string} size
 *
 * @typedef {object} Progress
 * @property {"local"} kind
 * @property {string} id It follows from the seed and the moves, so two tabs hold two games only if they part ways.
 * @property {number} seed
 * @property {string} moves
 * @property {boolean} [assisted] A hint, the scores or Undo was used.
 * @property {"link" | "replay"} [uncounted] It began from a link, or goes on from a game that had ended.
 * @property {boolean} [isFitted] The page chose the opponent.
 * @property {Side | "draw"} [ending]
 *
 * @typedef {Setup & Progress} LocalGame A game on this device.
 *
 * @typedef {object} SavedMatch A game with another person.
 * @property {"match"} kind
 * @property {string} id
 * @property {Match} match As the server last told it.
 * @property {string} [invite]
 * @property {number} [unsent] A column that the server has yet to acknowledge.
 *
 * @typedef {object} SavedPuzzle
 * @property {"puzzle"} kind
 * @property {string} id
 * @property {Puzzle} puzzle
 * @property {string} [day] The date whose puzzle it is.
 * @property {Attempt} [attempt] The server's answer to the latest disc.
 * @property {boolean} [hasSeenSolution]
 *
 * @typedef {LocalGame | SavedMatch | SavedPuzzle} SavedGame
 *
 * @typedef {object} Verdict
 * @property {string} id The game's, at its end.
 * @property {"win" | "loss" | "draw"} [outcome] Absent if the game is among the `tallies`.
 * @property {string} playedAt
 * @property {number} [seed]
 * @property {boolean} [assisted]
 * @property {boolean} [isFitted]
 * @property {string} [sentTo] The player in whose name the server has answered.
 * @property {"verified" | "unverified" | "refused"} [answer]
 *
 * @typedef {Setup & Position & Verdict} Result A finished game against the computer.
 * @typedef {{ win: number, loss: number, draw: number }} Tally
 *
 * @typedef {object} History
 * @property {number} [since] When the player was made.
 * @property {boolean} [isUnknown] The server refused the token when it was last tried.
 * @property {string[]} [replaces] The players that the server did not know when this one was made.
 * @property {boolean} [isSignedIn] They came by a code from another device.
 * @property {boolean} [needsReset] A game may have reached the server after the player had reset their record.
 * @property {number} [nextStrength] As the server last told it.
 *
 * @typedef {Player & History} SavedPlayer
 */

/** @type {(value: object, ...fields: string[]) => boolean} */
const hasText = (value, ...fields) => fields.every((field) => typeof Reflect.get(Object(value), field) === "string");

/** @type {(board?: { size?: string }) => boolean} */
const hasSize = (board) => /^[4-9]x[4-9]$/.test(board?.size ?? "");

/** @type {(position?: Partial<Position>) => boolean} */
const isPosition = (position) => hasSize(position) && typeof position?.moves === "string";

/** @type {(setup: Partial<Setup>) => boolean} */
const isSetup = (setup) => hasText(setup, "opponent", "side") && hasSize(setup);

/** @param {Partial<SavedGame>} game */
function isGame(game) {
  if (!hasText(game, "id")) return false;
  if (game.kind === "match") return isPosition(game.match?.game);
  if (game.kind === "puzzle") return isPosition(game.puzzle?.game) && (!game.attempt || isPosition(game.attempt.game));
  return game.kind === "local" && isPosition(game) && isSetup(game);
}

/** @type {Slot<Setup>} How the next game will be set up. */
export const setup = new Slot("setup", isSetup);

/** @type {Slot<SavedGame>} The game on the table. */
export const current = new Slot("game", isGame);

/** @type {Collection<{ id: string, touched: number, game: SavedGame }>} The latest games, to go back to. */
export const shelf = new Collection("shelf", ({ game }) => Boolean(game && isGame(game)));

/** @type {Collection<Result>} */
export const results = new Collection("result", (result) => hasText(result, "id", "moves", "playedAt") && isSetup(result));

/** @type {Slot<Record<string, Tally>>} From format 1, and never set: earlier games' counts, under keys like `7x6 hard`. */
export const tallies = new Slot("tallies", (counts) => typeof counts === "object");

/** @type {Slot<string[]>} From format 1, and never set: the ids of the latest games in the `tallies`. */
export const counted = new Slot("counted", Array.isArray);

/** @type {Collection<{ id: string }>} The dates whose puzzle was solved. */
export const solved = new Collection("solved", (day) => hasText(day, "id"));

/** @type {Collection<SavedPlayer>} Usually one. records/account.js says how there can be more. */
export const players = new Collection("player", (player) => hasText(player, "id", "name", "token"));

/** @type {Collection<{ id: string }>} Written and removed at once, to tell other tabs that the player has been erased. */
export const erasures = new Collection("erasure", (erasure) => hasText(erasure, "id"));
