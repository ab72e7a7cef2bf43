// The player's rating against the computer and the ranking, and bringing the player to another device.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { find, findAs, make, write } from "../dom.js";
import { t } from "../language.js";
import { insistAs, look, member, player, signIn } from "../records/account.js";
import { players, results } from "../saved/format.js";
import { watch } from "../saved/storage.js";
import { Waiting } from "../table/waiting.js";
import { rankingRows } from "./ranking.js";

const home = () => find("progress-title").focus({ preventScroll: true });

export function offerProgress() {
  const waiting = new Waiting(find("progress-trouble"), home);
  let shown = "";
  watch([results, players], async () => {
    const who = member();
    find("make-code").hidden = !player();
    find("sign-in").hidden = Boolean(who);
    // It is fetched again only when something has happened that could change it.
    const state = JSON.stringify([who?.id, who?.needsReset, results.all().filter(({ sentTo }) => sentTo).length]);
    if (state === shown) return;
    shown = state;
    const ask = (/** @type {AbortSignal} */ signal) => Promise.all([look((who) => api.soloRanking(who, signal)), who && insistAs(who, api.me)]);
    const [ranking, profile] = await waiting.ask(ask);
    write("rating", describe(profile?.solo));
    write("ranking", ...rankingRows(ranking, "rating"));
    if (who && profile) players.amend(who.id, { nextStrength: profile.solo.next_strength, listed: profile.listed });
  });
  offerCodes();
  find("progress-card").hidden = false;
}

/** @param {api.Solo} [solo] */
function describe(solo) {
  if (!solo) return t("Join the leaderboard to get a rating from your games against the computer.");
  const { rating, wins, losses, draws } = solo;
  if (rating === undefined) return t("Finish a game on 7 × 6 without help to get a rating.");
  return t("Your rating is {rating}. Won {wins}, lost {losses}, drawn {draws}.", { rating, wins, losses, draws });
}

function offerCodes() {
  const [waiting, field] = [new Waiting(find("code-trouble"), home), findAs("code", HTMLInputElement)];
  find("make-code").onclick = async () => {
    const who = player();
    if (!who) return;
    const { code } = await waiting.ask(() => insistAs(who, api.newCode), { isManual: true });
    write("code-note", t("Type this on your other device within ten minutes:"), " ", make("b", "code", `${code.slice(0, 4)}-${code.slice(4)}`));
  };
  find("code-form").onsubmit = async (event) => {
    event.preventDefault();
    const refused = await waiting.ask(() => signIn(field.value).catch(refusal(400, 401, 403, 409)), { isManual: true });
    write("code-note", refused instanceof Failure ? refused.message : t("You are signed in."));
    if (!refused) home();
  };
}
