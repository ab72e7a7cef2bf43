// What goes on for the games that are not on the table: the feed of matches, and moves that have yet to be sent.

import { Failure, refusal } from "./api/request.js";
import { find } from "./dom.js";
import { judgeShelved, mayHaveEnded } from "./games/local.js";
import { sendMove } from "./games/match-requests.js";
import { t } from "./language.js";
import { offer } from "./offer.js";
import { player } from "./records/account.js";
import { Feed } from "./records/feed.js";
import { current, players, shelf } from "./saved/format.js";
import { shelved } from "./saved/games.js";
import { watch } from "./saved/storage.js";
import * as table from "./table/table.js";
import { Waiting } from "./table/waiting.js";

/** @import { SavedGame } from "./saved/format.js" */

export function startBackground() {
  finishMoves();
  if (offer.hasStore) followMatches();
}

/** A game can leave the table before the server has heard of its last move, as when the player is offline. */
function finishMoves() {
  const waiting = new Waiting(find("move-trouble"), table.focus);
  const judged = new Set();
  const isOwed = (/** @type {SavedGame} */ game) =>
    game.kind === "match" ? offer.hasStore && Boolean(game.unsent) : game.kind === "local" && mayHaveEnded(game) && !judged.has(game.id);
  const owed = () => shelved().find((game) => game.id !== current.get()?.id && isOwed(game));
  const settle = async (/** @type {AbortSignal} */ signal) => {
    for (let game; (game = owed()); judged.add(game.id)) {
      if (game.kind === "local") await judgeShelved(game, signal).catch(refusal(422));
      else if (game.kind === "match" && (await sendMove(game, signal).catch(refusal(404))) instanceof Failure) shelf.remove(game.id);
    }
  };
  waiting.askWhenever([shelf, current], () => owed() !== undefined, settle, { failed: t("Your last move is safe here, and will be sent by itself.") });
}

function followMatches() {
  const waiting = new Waiting(find("feed-trouble"), table.focus);
  /** @type {string | undefined} */
  let following;
  const restart = async () => {
    const who = player();
    waiting.cancel();
    following = who?.id;
    if (!who) return;
    const feed = new Feed(who);
    for (;;) await waiting.ask((signal) => feed.advance(signal), { failed: t("Your matches may be out of date."), slowMs: 60_000 });
  };
  watch([players], () => player()?.id !== following && restart());
  // A connection may have died unnoticed while the tab slept.
  document.addEventListener("visibilitychange", restart);
}
