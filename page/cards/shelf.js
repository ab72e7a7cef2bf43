// The way back to earlier games.

import { asTimePasses } from "../clock.js";
import { find } from "../dom.js";
import { kindOf } from "../games/kinds.js";
import { isMyTurn } from "../games/match-words.js";
import { current, shelf } from "../saved/format.js";
import { shelved } from "../saved/games.js";
import { watch } from "../saved/storage.js";
import { showActions } from "../table/actions.js";
import * as table from "../table/table.js";

/** @import { SavedGame } from "../saved/format.js" */

export function offerShelf() {
  watch([shelf, current], showShelf);
  asTimePasses(showShelf);
}

/** @type {(game: SavedGame) => boolean} */
const needsMe = (game) => game.kind === "match" && isMyTurn(game.match) && !game.unsent;

function showShelf() {
  const [game, all] = [current.get(), shelved()];
  const others = all.filter((other) => other.id !== game?.id && !(other.kind === "match" && other.match.end === "abandoned"));
  const rows = [...others.filter(needsMe), ...others.filter((other) => !needsMe(other))];
  showActions(find("shelf"), rows.map((other) => ({ label: kindOf(other).description, run: () => reopen(other), isPrimary: needsMe(other) })));
  find("shelf-card").hidden = others.length === 0;
  find("back").hidden = !(game && kindOf(game).isBlank && others.length > 0);
  find("back").onclick = () => reopen(others[0]);
  table.callToPlay(all.filter(needsMe).length);
}

/** @param {SavedGame} game */
function reopen(game) {
  kindOf(game).open();
  table.reveal();
}
