// Keeps the game on the table, and the latest others on a shelf, so that starting a game never loses one.

import { current, shelf } from "./format.js";

/** @import { Match } from "../api/routes.js" */
/** @import { SavedGame, SavedMatch } from "./format.js" */

const SHELF_LENGTH = 8;

const latestFirst = () => shelf.all().sort((a, b) => b.touched - a.touched);

export const shelved = () => latestFirst().map(({ game }) => game);

/** @type {(game: SavedGame, options?: { isBlank?: boolean }) => void} A blank game has nothing in it to go back to. */
export function keep(game, { isBlank = false } = {}) {
  current.set(game);
  if (!isBlank) shelve(game);
}

/**
 * Games under way are counted apart from the rest, so that neither finished games nor false starts push them off.
 * A match that someone else is still playing always stays.
 * @param {SavedGame} game
 */
export function shelve(game) {
  shelf.put({ id: game.id, touched: Date.now(), game });
  const others = shelved().filter((game) => !isLive(game));
  const isUnderWay = (/** @type {SavedGame} */ game) => game.kind === "local" && !game.ending && game.moves.length > 3;
  for (const kind of [others.filter(isUnderWay), others.filter((game) => !isUnderWay(game))]) {
    for (const { id } of kind.slice(SHELF_LENGTH)) shelf.remove(id);
  }
}

/** @type {(game?: SavedGame) => boolean} Whether it is an unfinished match of the player's own. */
export const isLive = (game) => game?.kind === "match" && game.match.side !== undefined && game.match.state !== "finished";

/** @type {(id?: string) => SavedMatch | undefined} */
export function savedMatch(id = "") {
  const game = shelf.get(id)?.game;
  return game?.kind === "match" ? game : undefined;
}

/** @type {(match: Match) => SavedMatch} Saves what the server has said of a match, unless something newer is known. */
export function learn(match) {
  const known = savedMatch(match.id);
  const isNews = !known || known.match.version < match.version || (known.match.version === match.version && known.match.side !== match.side);
  if (!isNews) return known;
  const unsent = match.state === "playing" && match.game.moves === known?.match.game.moves ? known.unsent : undefined;
  /** @type {SavedMatch} */
  const saved = { ...known, kind: "match", id: match.id, match, unsent };
  shelve(saved);
  return saved;
}
