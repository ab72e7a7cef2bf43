// Who has won most against the chosen opponent.

import * as api from "../api/routes.js";
import { find, make, write } from "../dom.js";
import { chosenSetup } from "../games/local.js";
import { FRIEND, computer, opponentName } from "../opponents.js";
import { look, member } from "../records/account.js";
import { players, results, setup } from "../saved/format.js";
import { watch } from "../saved/storage.js";
import { Waiting } from "../table/waiting.js";

export function offerLeaderboard() {
  const waiting = new Waiting(find("leaders-trouble"), () => find("leaders-title").focus({ preventScroll: true }));
  let shown = "";
  watch([setup, results, players], async () => {
    const { opponent: chosen, size } = chosenSetup();
    const opponent = chosen === FRIEND ? "hard" : chosen;
    // It is fetched again only when something has happened that could change it.
    const state = JSON.stringify([opponent, size, member(), results.all().filter(({ sentTo }) => sentTo).length]);
    if (state === shown) return;
    shown = state;
    const { entries, you } = await waiting.ask((signal) => look((who) => api.leaderboard(who, computer(opponent), size, signal)));
    // Entries carry no id, but two that are alike in rank and name cannot be told apart by a reader either.
    const own = entries.find(({ rank, name }) => rank === you?.rank && name === you.name) ?? you;
    write("leaders-caption", `${entries.length ? "Most wins" : "Nobody has won yet"} against ${opponentName(opponent)}`);
    write("leaders", ...[...new Set(own ? [...entries, own] : entries)].map((entry) => row(entry, entry === own)));
  });
  find("leaders-card").hidden = false;
}

/** @type {(entry: api.Entry, isYou: boolean) => HTMLElement} */
function row({ rank, name, wins }, isYou) {
  const who = make("span", "", make("bdi", "", name), isYou ? " (you)" : "");
  return make("li", isYou ? "you" : "", make("span", "", `${rank}.`), who, make("span", "", String(wins)));
}
