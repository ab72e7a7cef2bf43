// Brings the server up to date with what is saved. Every step may be repeated, by this tab or another.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { computer, dialled } from "../opponents.js";
import { results } from "../saved/format.js";
import { actAs, eraseSpares, member } from "./account.js";
import { history } from "./results.js";

/** @import { Result, SavedPlayer } from "../saved/format.js" */

/** The games played without help that the server has yet to hear of, those from before joining included. */
export function unsent() {
  const who = member();
  return who ? history().filter(({ assisted, sentTo }) => !assisted && sentTo !== who.id) : [];
}

export async function sendAll() {
  await eraseSpares();
  for (let who, result; (who = member()) && (result = unsent()[0]); ) {
    const { id } = result;
    const answer = await actAs(who, send.bind(null, result));
    if (answer) results.amend(id, { sentTo: who.id, answer });
  }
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
