// Keeps the game on the table, and the latest others on a shelf, so that starting a game never loses one.

import { current, shelf } from "./format.js";

/** @import { SavedGame } from "./format.js" */

const SHELF_LENGTH = 8;

/** The games on the shelf, latest first. */
export const shelved = () =>
  shelf
    .all()
    .sort((a, b) => b.touched - a.touched)
    .map(({ game }) => game);

/**
 * @param {SavedGame} game
 * @param {{ isBlank?: boolean }} [options] A blank game has nothing in it to go back to.
 */
export function keep(game, { isBlank = false } = {}) {
  current.set(game);
  if (isBlank) return;
  shelf.put({ id: game.id, touched: Date.now(), game });
  for (const { id } of shelved().slice(SHELF_LENGTH)) shelf.remove(id);
}
