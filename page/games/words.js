// What every kind of game says about its players.

import { plural, t } from "../language.js";
import { discs } from "../table/position.js";

/** @import { Side } from "../api/routes.js" */

/** @typedef {Record<Side, string> & { you?: Side }} Names What each colour's player is called, and which is the reader. */

/** @type {Names} */
export const COLOURS = { red: t("Red"), blue: t("Blue") };

/** @type {(side: Side) => string} As it is written inside a sentence. */
export const colour = (side) => (side === "red" ? t("red") : t("blue"));

/** @type {(side: Side, opponent: string) => Names} */
export const youAgainst = (side, opponent) => ({ red: opponent, blue: opponent, [side]: t("You"), you: side });

/** @type {(ending: Side | "draw", names: Names) => string} */
export function sayEnding(ending, names) {
  if (ending === "draw") return t("A draw: the board is full.");
  return ending === names.you ? t("You win!") : t("{name} wins.", { name: names[ending] });
}

/** @type {(ending: Side | "draw", names: Names) => string} For a row of a list. */
export function briefEnding(ending, names) {
  if (ending === "draw") return t("a draw");
  return ending === names.you ? t("You won") : t("{name} won", { name: names[ending] });
}

/** @type {(moves: string, names: Names) => string} */
export function sayLastMove(moves, names) {
  const last = discs(moves).at(-1);
  if (!last) return "";
  const values = { name: names[last.side], column: last.column, row: last.row };
  return last.side === names.you ? t("You played column {column}, row {row}.", values) : t("{name} played column {column}, row {row}.", values);
}

/** @param {Side} side */
export const yourMove = (side) => t("Your move ({colour})", { colour: colour(side) });

/** @param {number} count */
export const countMoves = (count) => plural(count, "{count} move", "{count} moves");
