// What every kind of game says about its players.

import { title } from "../dom.js";
import { discs } from "../table/position.js";

/** @import { Side } from "../api/routes.js" */

/** @typedef {Record<Side, string>} Names What each colour's player is called. */

export const YOU = "You";

/** @type {Names} */
export const COLOURS = { red: "Red", blue: "Blue" };

/** @type {(side: Side, opponent: string) => Names} */
export const youAgainst = (side, opponent) => (side === "red" ? { red: YOU, blue: opponent } : { red: opponent, blue: YOU });

/** @type {(ending: Side | "draw", names: Names) => string} */
export function sayEnding(ending, names) {
  if (ending === "draw") return "A draw: the board is full.";
  return names[ending] === YOU ? "You win!" : `${title(names[ending])} wins.`;
}

/** @type {(moves: string, names: Names) => string} */
export function sayLastMove(moves, names) {
  const last = discs(moves).at(-1);
  return last ? `${names[last.side]} played column ${last.column}, row ${last.row}.` : "";
}

/** @type {(count: number, noun: string) => string} */
export const several = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
