// The way back to earlier games.

import { find } from "../dom.js";
import { kindOf } from "../games/kinds.js";
import { current, shelf } from "../saved/format.js";
import { shelved } from "../saved/games.js";
import { watch } from "../saved/storage.js";
import { showActions } from "../table/actions.js";
import * as table from "../table/table.js";

/** @import { SavedGame } from "../saved/format.js" */

export function offerShelf() {
  watch([shelf, current], () => {
    const game = current.get();
    const others = shelved().filter(({ id }) => id !== game?.id);
    showActions(find("shelf"), others.map((other) => ({ label: kindOf(other).description, run: () => reopen(other) })));
    find("shelf-card").hidden = others.length === 0;
    find("back").hidden = !(game && kindOf(game).isBlank && others.length > 0);
    find("back").onclick = () => reopen(others[0]);
  });
}

/** @param {SavedGame} game */
function reopen(game) {
  kindOf(game).open();
  table.reveal();
}
