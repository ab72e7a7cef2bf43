// Who this browser is to the server.
//
// A token is the only way into an account, so it is deleted only when the player asks. A server that refuses one may
// just have been started on the wrong database. That player is then set aside, and tried again at each visit.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { t } from "../language.js";
import { players } from "../saved/format.js";

/** @import { SavedPlayer } from "../saved/format.js" */

/** The name of a player who has given none. A guest is on no leaderboard, and their results are not sent. */
export const GUEST = "Guest";

/** Every tab sorts them alike, so all agree on which is the player. */
const byAge = () => players.all().sort((a, b) => (a.since ?? 0) - (b.since ?? 0) || (a.id < b.id ? -1 : 1));

const known = () => byAge().filter(({ isUnknown }) => !isUnknown);

/** The players whose tokens the server has refused. */
export const unknown = () => byAge().filter(({ isUnknown }) => isUnknown);

/** @type {() => SavedPlayer | undefined} */
export const player = () => known()[0];

/** The player, if they have joined the leaderboard. */
export const member = () => [player()].find((who) => who?.listed);

/** Players that another tab made at the same moment. They are kept only until they have been erased. */
export function spares() {
  const [first, ...others] = known();
  return first?.isSignedIn ? [] : others.filter(({ replaces, isSignedIn }) => !isSignedIn && !replaces?.includes(first.id));
}

/** @type {Promise<SavedPlayer> | undefined} A second press waits for the first, or it would make a second player. */
let signingUp;

/** @type {(name: string, listed: boolean) => Promise<SavedPlayer>} The player, who is made if there is none. */
const someone = async (name, listed) => player() ?? (signingUp ??= signUp(name, listed).finally(() => (signingUp = undefined)));

/** @type {(name: string, listed: boolean) => Promise<SavedPlayer>} */
async function signUp(name, listed) {
  const replaces = unknown().map(({ id }) => id);
  const made = await api.signUp(name, listed).catch(refusal(401, 403));
  if (made instanceof Failure) throw new Failure({ ...made, message: t("This server takes no new players.") });
  players.put({ ...made, since: Date.now(), replaces });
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
 * Takes over a player from another device. Anyone that this browser was before is kept, but set behind them.
 * @param {string} code
 */
export async function signIn(code) {
  const session = await api.signIn(code);
  // The code is spent, so the token is saved before anything else can fail.
  const who = { ...session, listed: session.name !== GUEST, since: -Date.now(), isSignedIn: true };
  players.remove(who.id);
  players.put(who);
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
 * Makes a request with a player's token. If the server does not know the token, the player is set aside and this fails.
 * @template Reply
 * @param {SavedPlayer} who
 * @param {(who: SavedPlayer) => Promise<Reply>} ask
 * @returns {Promise<Reply>}
 */
export async function insistAs(who, ask) {
  try {
    return await ask(who);
  } catch (error) {
    const refused = refusal(401)(error);
    players.amend(who.id, { isUnknown: true });
    throw new Failure({ ...refused, message: t("The server does not know {name}.", { name: who.name }) });
  }
}

/**
 * The same, for a caller that can go on without the player: it gets nothing if the server does not know the token.
 * @template Reply
 * @param {SavedPlayer} who
 * @param {(who: SavedPlayer) => Promise<Reply>} ask
 * @returns {Promise<Reply | undefined>}
 */
export async function actAs(who, ask) {
  try {
    return await insistAs(who, ask);
  } catch (error) {
    refusal(401)(error);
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

/** Takes back each player who was set aside, if the server knows them again. */
export async function retryUnknown() {
  await Promise.allSettled(unknown().map((who) => api.me(who).then(() => players.amend(who.id, { isUnknown: false }))));
}

/** Deletes the tokens that the server has refused. */
export const forgetUnknown = () => unknown().forEach(({ id }) => players.remove(id));

export async function eraseSpares() {
  for (const who of spares()) if (await actAs(who, api.erase)) players.remove(who.id);
}

/** Erases every player of this browser. A token is kept until the server has said that its player is gone. */
export async function erase() {
  for (const who of [...known().reverse(), ...unknown()]) {
    await insistAs(who, api.erase);
    players.remove(who.id);
  }
}
