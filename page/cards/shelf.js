// The way back to earlier games.

import { find, make, makeButton, write } from "../dom.js";
import { kindOf } from "../games/kinds.js";
import { current, shelf } from "../saved/format.js";
import { shelved } from "../saved/games.js";
import { watch } from "../saved/storage.js";
import * as table from "../table/table.js";

/** @import { SavedGame } from "../saved/format.js" */

export function offerShelf() {
  watch([shelf, current], () => {
    const game = current.get();
    const others = shelved().filter(({ id }) => id !== game?.id);
    write("shelf", ...others.map((other) => make("li", "", makeButton(kindOf(other).description, () => reopen(other)))));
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
