// The other ways to play.

import { find } from "../dom.js";
import { inviteFriend } from "../games/match.js";
import { openDailyPuzzle } from "../games/puzzle.js";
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
  const friend = offer.hasStore ? [{ label: "Play a friend by link", run: atTable(inviteFriend) }] : [];
  const puzzle = () => ({ label: solved.get(day()) ? "Daily puzzle ✓" : "Daily puzzle", run: atTable(openDailyPuzzle) });
  watch([solved], () => showActions(find("more"), [...friend, puzzle()]));
}
