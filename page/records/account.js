// Who this browser is to the server.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { players } from "../saved/format.js";

/** @import { SavedPlayer } from "../saved/format.js" */

/** The name of a player who has given none. A guest is on no leaderboard, and their results are not sent. */
export const GUEST = "Guest";

/** Every tab sorts them alike, so all agree on which is the player. */
const byAge = () => players.all().sort((a, b) => (a.since ?? 0) - (b.since ?? 0) || (a.id < b.id ? -1 : 1));

/** @type {() => SavedPlayer | undefined} */
export const player = () => byAge()[0];

/** The player, if they have joined the leaderboard. */
export const member = () => [player()].find((who) => who?.listed);

/** Players that another tab made at the same moment. They are kept only until they have been erased. */
export const spares = () => byAge().slice(1);

/** @type {Promise<SavedPlayer> | undefined} A second press waits for the first, or it would make a second player. */
let signingUp;

/** @type {(name: string, listed: boolean) => Promise<SavedPlayer>} The player, who is made if there is none. */
const someone = async (name, listed) => player() ?? (signingUp ??= signUp(name, listed).finally(() => (signingUp = undefined)));

/** @type {(name: string, listed: boolean) => Promise<SavedPlayer>} */
async function signUp(name, listed) {
  const made = await api.signUp(name, listed).catch(refusal(401, 403));
  if (made instanceof Failure) throw new Failure({ ...made, detail: "this server takes no new players" });
  players.put({ ...made, since: Date.now() });
  return player() ?? made;
}

/**
 * Joins the leaderboard. A guest keeps their matches.
 * @param {string} name
 */
export async function join(name) {
  const who = await someone(name, true);
  if (who.listed) return;
  const listed = await actAs(who, () => api.list(who, name));
  if (listed) players.amend(who.id, { name: listed.name, listed: true });
  else await join(name);
}

/**
 * Makes a request as the player, or else as a new guest.
 * @template Reply
 * @param {(who: SavedPlayer) => Promise<Reply>} ask
 * @returns {Promise<Reply>}
 */
export async function actAsAnyone(ask) {
  return (await actAs(await someone(GUEST, false), ask)) ?? ask(await someone(GUEST, false));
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

/**
 * Makes a request that anyone may make, as the player if there is one.
 * @template Reply
 * @param {(who?: SavedPlayer) => Promise<Reply>} ask
 * @returns {Promise<Reply>}
 */
export async function look(ask) {
  const who = player();
  return (who && (await actAs(who, ask))) ?? ask();
}

/** @param {SavedPlayer[]} [whom] */
export async function erase(whom = byAge().reverse()) {
  for (const who of whom) {
    await actAs(who, api.erase);
    players.remove(who.id);
  }
}
