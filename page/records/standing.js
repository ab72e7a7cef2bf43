// Tells a player whether a game counts, and if not, why.

import { t } from "../language.js";
import { offer } from "../offer.js";
import { FRIEND } from "../opponents.js";
import { results } from "../saved/format.js";
import { member } from "./account.js";

/** @import { LocalGame, Result } from "../saved/format.js" */

const UNCOUNTED = {
  link: t("This game came from a link, so it does not count."),
  replay: t("This game had ended already, so it does not count again."),
};

/** @type {(game: LocalGame) => string} */
export function standing({ id, opponent, uncounted, assisted, ending }) {
  if (uncounted === "link") return UNCOUNTED.link;
  if (opponent === FRIEND) return ending ? t("Only games against the computer go in your record.") : "";
  if (uncounted) return UNCOUNTED[uncounted];
  if (!offer.hasStore) return "";
  const result = results.get(id);
  return result ? onLeaderboard(result) : assisted ? t("With help, this game stays off the leaderboard.") : "";
}

/** @param {Result} result */
function onLeaderboard({ outcome, assisted, sentTo, answer }) {
  if (outcome !== "win") return "";
  if (assisted) return t("This win is in your record but not on the leaderboard, because you used a hint, the scores or Undo.");
  const who = member();
  if (!who) return t("Join the leaderboard, and this win will be on it.");
  if (sentTo !== who.id) return t("This win is on its way to the leaderboard.");
  if (answer === "verified") return t("This win is on the leaderboard.");
  return t("This win is in your record but not on the leaderboard, because the server could not confirm the computer's moves.");
}
