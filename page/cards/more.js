// The other ways to play.

import { find } from "../dom.js";
import { inviteFriend } from "../games/match.js";
import { offer } from "../offer.js";
import { showActions } from "../table/actions.js";
import * as table from "../table/table.js";

/** @type {(start: () => void) => () => void} */
const atTable = (start) => () => {
  start();
  table.reveal();
};

export function offerMore() {
  showActions(find("more"), offer.hasStore ? [{ label: "Play a friend by link", run: atTable(inviteFriend) }] : []);
}
