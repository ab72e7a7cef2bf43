// Who has won most against the chosen opponent.

import * as api from "../api/routes.js";
import { find, write } from "../dom.js";
import { chosenComputer, chosenSetup } from "../games/local.js";
import { t } from "../language.js";
import { computer, opponentName } from "../opponents.js";
import { look, member } from "../records/account.js";
import { players, results, setup } from "../saved/format.js";
import { watch } from "../saved/storage.js";
import { Waiting } from "../table/waiting.js";
import { rankingRows } from "./ranking.js";

export function offerLeaderboard() {
  const waiting = new Waiting(find("leaders-trouble"), () => find("leaders-title").focus({ preventScroll: true }));
  let shown = "";
  watch([setup, results, players], async () => {
    const [opponent, { size }] = [chosenComputer(), chosenSetup()];
    // It is fetched again only when something has happened that could change it.
    const state = JSON.stringify([opponent, size, member(), results.all().filter(({ sentTo }) => sentTo).length]);
    if (state === shown) return;
    shown = state;
    const ranking = await waiting.ask((signal) => look((who) => api.leaderboard(who, computer(opponent), size, signal)));
    const name = opponentName(opponent);
    write("leaders-caption", ranking.entries.length ? t("Most wins against {name}", { name }) : t("Nobody has won yet against {name}", { name }));
    write("leaders", ...rankingRows(ranking, "wins"));
  });
  find("leaders-card").hidden = false;
}
