// Brings the server up to date with what is saved. Every step may be repeated, by this tab or another.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { computer, dialled } from "../opponents.js";
import { players, results } from "../saved/format.js";
import { actAs, eraseSpares, member, spares } from "./account.js";
import { history } from "./results.js";

/** @import { Result, SavedPlayer } from "../saved/format.js" */

/** The games played without help that the server has yet to hear of, those from before joining included. */
function unsent() {
  const who = member();
  return who ? history().filter(({ assisted, sentTo }) => !assisted && sentTo !== who.id) : [];
}

export const isBehind = () => unsent().length + spares().length > 0 || Boolean(member()?.needsReset);

export async function sendAll() {
  await eraseSpares();
  for (let who; (who = member()) && (who.needsReset || unsent().length > 0); ) {
    await (who.needsReset ? resetAgain(who) : sendOne(unsent()[0], who));
  }
}

/** @type {(result: Result, who: SavedPlayer) => Promise<void>} */
async function sendOne(result, who) {
  try {
    const answer = await actAs(who, () => send(result, who));
    if (answer) results.amend(result.id, { sentTo: who.id, answer });
  } finally {
    // The record was reset while this was on its way.
    if (!results.get(result.id)) players.amend(who.id, { needsReset: true });
  }
}

/** @type {(who: SavedPlayer) => Promise<void>} Any games that have been played since are then sent again. */
async function resetAgain(who) {
  await actAs(who, api.eraseGames);
  for (const { id } of results.all()) results.amend(id, { sentTo: undefined });
  players.amend(who.id, { needsReset: undefined });
}

/** @type {(result: Result, who: SavedPlayer) => Promise<Result["answer"]>} */
async function send({ id, moves, size, side, opponent, seed, playedAt }, who) {
  // A time is refused if this device's clock is far ahead, so the game is tried without it too.
  for (const time of [playedAt, undefined]) {
    const claim = { moves, size, side, ...computer(opponent), seed: dialled(opponent) && seed, played_at: time };
    const stored = await api.storeGame(who, id, claim).catch(refusal(400, 409, 422));
    if (!(stored instanceof Failure)) return stored.verified ? "verified" : "unverified";
  }
  return "refused";
}
