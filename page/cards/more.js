// The other ways to play.

import { asTimePasses } from "../clock.js";
import { find } from "../dom.js";
import { inviteFriend, playAnyone } from "../games/match.js";
import { openDailyPuzzle } from "../games/puzzle.js";
import { t } from "../language.js";
import { offer } from "../offer.js";
import { day } from "../records/days.js";
import { solved } from "../saved/format.js";
import { watch } from "../saved/storage.js";
import { showActions } from "../table/actions.js";
import * as table from "../table/table.js";

/** @type {(start: () => void) => () => void} */
const atTable = (start) => () => {
  start();
  table.reveal();
};

export function offerMore() {
  const people = [
    { label: t("Play someone now"), run: atTable(playAnyone) },
    { label: t("Play a friend by link"), run: atTable(inviteFriend) },
  ];
  const puzzle = () => ({ label: `${t("Daily puzzle")}${solved.get(day()) ? " ✓" : ""}`, run: atTable(openDailyPuzzle) });
  const show = () => showActions(find("more"), [...(offer.hasStore ? people : []), puzzle()]);
  watch([solved], show);
  asTimePasses(show);
}
