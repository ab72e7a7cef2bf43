// The player's wins, losses and draws, and the sending of them.

import { find, make, write } from "../dom.js";
import { chosenSetup } from "../games/local.js";
import { t } from "../language.js";
import { offer } from "../offer.js";
import { opponentName } from "../opponents.js";
import { player } from "../records/account.js";
import { isBehind, sendAll } from "../records/outbox.js";
import { resetRecord, tally } from "../records/results.js";
import { players, results, setup, tallies } from "../saved/format.js";
import { watch } from "../saved/storage.js";
import { Waiting } from "../table/waiting.js";

const home = () => find("record-title").focus({ preventScroll: true });

export function offerRecord() {
  watch([results, tallies, setup], showTally);
  const resetting = new Waiting(find("reset-trouble"), home);
  find("reset").onclick = () => {
    const isShared = offer.hasStore && player();
    if (!confirm(isShared ? t("Reset your record on every board, here and on the leaderboard?") : t("Reset your record on every board?"))) return;
    resetting.ask(resetRecord, { failed: t("Your record was not reset."), isManual: true });
  };
  if (offer.hasStore) keepSending();
}

function showTally() {
  const { size } = chosenSetup();
  const counts = tally(size);
  const played = [...counts.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const rows = [...new Set([...offer.levels.map(({ name }) => name), ...played])].map((opponent) => {
    const { win = 0, loss = 0, draw = 0 } = counts.get(opponent) ?? {};
    return make("tr", "", make("th", "", opponentName(opponent)), ...[win, loss, draw].map((games) => make("td", "", String(games))));
  });
  write("record-size", size.replace("x", " × "));
  write("tally", ...rows);
}

function keepSending() {
  const waiting = new Waiting(find("send-trouble"), home);
  waiting.askWhenever([results, players], isBehind, sendAll, { failed: t("Your result is safe here, and will be sent by itself.") });
}
