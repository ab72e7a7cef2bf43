// The player's record: each finished game against the computer, saved once under its own id.

import * as api from "../api/routes.js";
import { offer } from "../offer.js";
import { counted, results, tallies } from "../saved/format.js";
import { insistAs, player } from "./account.js";

/** @import { LocalGame, Tally } from "../saved/format.js" */

/** @param {LocalGame} game One that has ended. */
export function addResult({ id, opponent, side, size, moves, seed, assisted, isFitted, ending }) {
  if (results.get(id) || counted.get()?.includes(id)) return;
  const outcome = ending === "draw" ? "draw" : ending === side ? "win" : "loss";
  results.put({ id, opponent, side, size, moves, seed, assisted, isFitted, outcome, playedAt: new Date().toISOString() });
}

/** Oldest first. */
export const history = () => results.all().sort((a, b) => Date.parse(a.playedAt) - Date.parse(b.playedAt));

/**
 * The games on one size of board, by opponent.
 * @type {(size: string) => Map<string, Tally>}
 */
export function tally(size) {
  /** @type {Map<string, Tally>} */
  const byOpponent = new Map();
  for (const [key, counts] of Object.entries(tallies.get() ?? {})) {
    if (key.startsWith(`${size} `)) byOpponent.set(key.slice(size.length + 1), counts);
  }
  for (const { opponent, outcome } of results.all().filter((result) => result.size === size)) {
    const counts = byOpponent.get(opponent) ?? { win: 0, loss: 0, draw: 0 };
    if (outcome) byOpponent.set(opponent, { ...counts, [outcome]: counts[outcome] + 1 });
  }
  return byOpponent;
}

/** Empties the record: on the server first, so that a failure leaves it whole. */
export async function resetRecord() {
  const who = player();
  const countSent = () => results.all().filter(({ sentTo }) => sentTo).length;
  // A result that the server acknowledges meanwhile may have arrived just after the reset.
  for (let sent; who && offer.hasStore && sent !== countSent(); ) {
    sent = countSent();
    await insistAs(who, api.eraseGames);
  }
  for (const kept of [results, tallies, counted]) kept.clear();
}
