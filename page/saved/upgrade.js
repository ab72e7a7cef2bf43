// Takes over what format 1 saved. Its `player`, `tallies` and `counted` are still read where they are.

import { FORMAT, counted, current, results } from "./format.js";
import { isAllStored, read, write } from "./storage.js";

/** @import { Position, Side } from "../api/routes.js" */
/** @import { Setup } from "./format.js" */

/**
 * @typedef {object} Format1
 * @property {Setup & { id: string, seed: number, moves: string, assisted: boolean, shared: boolean }} match
 * @property {Record<string, Position & { difficulty: string, side: Side, played_at: string }>} outbox
 */

/** Runs at every start, since a tab that still shows the old page may have saved more. To run it twice does no harm. */
export function upgrade() {
  take("outbox", adoptOutbox);
  take("match", adoptMatch);
  take("match", adoptMatch, "sessionStorage");
  if (read("format") === undefined) write("format", FORMAT);
}

/**
 * Hands over the value of an old key, and removes the key once its successor is safely stored.
 * @template {keyof Format1} Key
 * @param {Key} key
 * @param {(value: Format1[Key]) => void} adopt
 * @param {"sessionStorage"} [area]
 */
function take(key, adopt, area) {
  const value = read(key, area);
  if (typeof value !== "object") return;
  adopt(/** @type {Format1[Key]} */ (value));
  if (isAllStored()) write(key, undefined, area);
}

/** @param {Format1["outbox"]} outbox */
function adoptOutbox(outbox) {
  for (const [id, { difficulty, played_at: playedAt, ...game }] of Object.entries(outbox)) {
    results.put({ ...game, id, opponent: difficulty, playedAt });
  }
}

/** @param {Format1["match"]} match */
function adoptMatch({ shared, ...match }) {
  const isReplay = match.assisted && counted.get()?.includes(match.id);
  current.set({ ...match, kind: "local", uncounted: shared ? "link" : isReplay ? "replay" : undefined });
}
