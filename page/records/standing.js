// Tells a player whether a game counts, and if not, why.

import { FRIEND } from "../opponents.js";
import { offer } from "../offer.js";
import { results } from "../saved/format.js";
import { member } from "./account.js";

/** @import { LocalGame, Result } from "../saved/format.js" */

const UNCOUNTED = {
  link: "This game came from a link, so it does not count.",
  replay: "This game had ended before Undo, so it does not count again.",
};

/** @type {(game: LocalGame) => string} */
export function standing({ id, opponent, uncounted, assisted, ending }) {
  if (opponent === FRIEND) return ending ? "Only games against the computer go in your record." : "";
  if (uncounted) return UNCOUNTED[uncounted];
  if (!offer.hasStore) return "";
  const result = results.get(id);
  return result ? onLeaderboard(result) : assisted ? "With help, this game stays off the leaderboard." : "";
}

/** @param {Result} result */
function onLeaderboard({ outcome, assisted, sentTo, answer }) {
  if (outcome !== "win") return "";
  const notRanked = "This win is in your record but not on the leaderboard, because";
  if (assisted) return `${notRanked} you used a hint, the scores or Undo.`;
  const who = member();
  if (!who) return "Join the leaderboard, and this win will be on it.";
  if (sentTo !== who.id) return "This win is on its way to the leaderboard.";
  return answer === "verified" ? "This win is on the leaderboard." : `${notRanked} the server could not confirm the computer's moves.`;
}
