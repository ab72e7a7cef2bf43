// Decides what a visitor finds on the table: the game in their link, or else the saved one, or else a new one.

import { Failure, refusal } from "./api/request.js";
import * as api from "./api/routes.js";
import { find, write } from "./dom.js";
import { kindOf } from "./games/kinds.js";
import { startLocal } from "./games/local.js";
import { openMatch } from "./games/match.js";
import { fetchMatch } from "./games/match-requests.js";
import { t } from "./language.js";
import { FRIEND, atStrength, isOpponent } from "./opponents.js";
import { current, erasures } from "./saved/format.js";
import { watch } from "./saved/storage.js";
import * as table from "./table/table.js";

export async function arrive() {
  const link = new URLSearchParams(location.search);
  if (fragment().has("match")) await followMatch(fragment());
  else if (link.has("moves") || link.has("size")) await followPosition(link);
  else resume();
  // A link that differs from the page's address only in its fragment loads nothing.
  addEventListener("hashchange", () => fragment().has("match") && followMatch(fragment()));
  watch([current], () => (find("notice").hidden ||= current.get()?.id !== gameAtRefusal));
  let isFirstCall = true;
  watch([erasures], () => (isFirstCall ? (isFirstCall = false) : startLocal()));
}

/** @type {string | undefined} The notice about a bad link stays only as long as this game does. */
let gameAtRefusal;

const fragment = () => new URLSearchParams(location.hash.slice(1));

function resume() {
  const saved = current.get();
  if (saved) kindOf(saved).open();
  else startLocal();
}

/** From here on the game is saved, and a reload must not go back to the link. */
const forgetLink = () => history.replaceState(null, "", location.pathname);

/** @param {URLSearchParams} link */
async function followPosition(link) {
  const word = (/** @type {string} */ name) => link.get(name)?.trim().toLowerCase() ?? "";
  const position = { moves: word("moves"), size: word("size") || "7x6" };
  const game = await table.ask((signal) => api.referee(position, signal).catch(refusal(400, 413, 422)));
  forgetLink();
  if (game instanceof Failure) return refuse(game.message);

  const named = word("side");
  const side = named === "red" || named === "blue" ? named : (game.turn ?? "red");
  const opponent = [atStrength(word("strength")), word("difficulty")].find(isOpponent) ?? "medium";
  const saved = current.get();
  const isOwn = saved?.kind === "local" && saved.moves === game.moves && saved.size === game.size && saved.opponent === opponent && saved.side === side;
  if (isOwn) resume();
  else if (!game.moves) startLocal({ opponent, side, size: game.size });
  // A finished game is someone else's, so it is told by its colours.
  else startLocal({ opponent: game.turn ? opponent : FRIEND, side, size: game.size }, { moves: game.moves, uncounted: "link" });
}

/** @param {URLSearchParams} link */
async function followMatch(link) {
  // A chat app can take the full stop after a link for part of it.
  const [id = "", invite] = ["match", "invite"].map((name) => link.get(name)?.match(/[\w-]+/)?.[0]);
  const match = await table.ask((signal) => fetchMatch(id, undefined, signal).catch(refusal(400, 404, 405, 422, 501)));
  forgetLink();
  find("notice").hidden = true;
  if (match instanceof Failure) refuse(t("This server has no such game."));
  else openMatch(match, invite);
}

/** @param {string} message */
function refuse(message) {
  resume();
  write("notice", `${t("The link could not be used.")} ${message}`);
  gameAtRefusal = current.get()?.id;
  find("notice").hidden = false;
}
