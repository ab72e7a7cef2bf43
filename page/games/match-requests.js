// What the page asks of the server about a match, whether or not that match is on the table.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { actAs, look, player } from "../records/account.js";
import { learn, savedMatch, shelve } from "../saved/games.js";

/** @import { SavedMatch } from "../saved/format.js" */
/** @typedef {(who: api.Player, id: string) => Promise<api.Match>} Deed */

/** @type {(id: string, after: number | undefined, signal: AbortSignal) => Promise<api.Match>} */
export const fetchMatch = (id, after, signal) => look((who) => api.match(who, id, after, signal));

/**
 * A refusal means that the match has gone on elsewhere, as in another tab, so it is fetched again.
 * @type {(id: string, deed: Deed, signal: AbortSignal) => Promise<{ match: api.Match, why?: string }>}
 */
export async function attempt(id, deed, signal) {
  const who = player();
  const reply = who && (await actAs(who, () => deed(who, id)).catch(refusal(403, 409, 422)));
  return reply && !(reply instanceof Failure) ? { match: reply } : { match: await fetchMatch(id, undefined, signal), why: reply?.message };
}

/** @type {(saved: SavedMatch, signal: AbortSignal) => Promise<api.Match>} */
export async function sendMove({ id, match: before, unsent = 0 }, signal) {
  const { match } = await attempt(id, (who) => api.playInMatch(who, id, before.game.moves.length + 1, unsent), signal);
  const saved = savedMatch(id) && learn(match);
  // The move was refused, and would be again.
  if (saved?.unsent && saved.match.game.moves === before.game.moves) shelve({ ...saved, unsent: undefined });
  return match;
}

/** @type {Deed} If the rematch has been played already, the next one follows that. */
export async function offerRematch(who, id) {
  const next = await api.rematch(who, id);
  return next.state === "finished" ? offerRematch(who, next.id) : next;
}
