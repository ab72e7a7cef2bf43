// Keeps the game on the table, and the latest others on a shelf, so that starting a game never loses one.

import { current, shelf } from "./format.js";

/** @import { SavedGame } from "./format.js" */

const SHELF_LENGTH = 8;

const latestFirst = () => shelf.all().sort((a, b) => b.touched - a.touched);

export const shelved = () => latestFirst().map(({ game }) => game);

/**
 * @param {SavedGame} game
 * @param {object} [options]
 * @param {boolean} [options.isBlank] There is nothing in it to go back to.
 * @param {boolean} [options.isPinned] Somebody else is playing it, so later games must not push it off the shelf.
 */
export function keep(game, { isBlank = false, isPinned = false } = {}) {
  current.set(game);
  if (isBlank) return;
  shelf.put({ id: game.id, touched: Date.now(), isPinned, game });
  for (const { id, isPinned } of latestFirst().slice(SHELF_LENGTH)) if (!isPinned) shelf.remove(id);
}
