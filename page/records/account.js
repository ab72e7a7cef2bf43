// Who this browser is to the server.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { players } from "../saved/format.js";

/** @import { SavedPlayer } from "../saved/format.js" */

/** Every tab sorts them alike, so all agree on which is the player. */
const byAge = () => players.all().sort((a, b) => (a.since ?? 0) - (b.since ?? 0) || (a.id < b.id ? -1 : 1));

/** @type {() => SavedPlayer | undefined} */
export const player = () => byAge()[0];

/** Players that another tab made at the same moment. They are kept only until they have been erased. */
export const spares = () => byAge().slice(1);

/** @type {Promise<void> | undefined} A second press waits for the first, or it would make a second player. */
let signingUp;

/** @param {string} name */
export async function join(name) {
  if (!player()) await (signingUp ??= signUp(name).finally(() => (signingUp = undefined)));
}

/** @param {string} name */
async function signUp(name) {
  const made = await api.signUp(name).catch(refusal(401, 403));
  if (made instanceof Failure) throw new Failure({ ...made, detail: "this server takes no new players" });
  players.put({ ...made, since: Date.now() });
}

/**
 * Makes a request with a player's token. If the server no longer knows the player, nor does the page from then on.
 * @template Reply
 * @param {SavedPlayer} who
 * @param {(who: SavedPlayer) => Promise<Reply>} ask
 * @returns {Promise<Reply | undefined>}
 */
export async function actAs(who, ask) {
  try {
    return await ask(who);
  } catch (error) {
    if (!(error instanceof Failure && error.status === 401)) throw error;
    players.remove(who.id);
    return undefined;
  }
}

/** @param {SavedPlayer[]} [whom] */
export async function erase(whom = byAge().reverse()) {
  for (const who of whom) {
    await actAs(who, api.erase);
    players.remove(who.id);
  }
}
