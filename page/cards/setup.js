// Choosing the opponent, the colour and the board.

import { findAs, title, write } from "../dom.js";
import { chosenSetup, isBlank, startLocal } from "../games/local.js";
import { FRIEND } from "../opponents.js";
import { offer } from "../offer.js";
import { current, setup } from "../saved/format.js";
import { watch } from "../saved/storage.js";

const EXTENTS = [4, 5, 6, 7, 8, 9];
const SIZES = new Set(["7x6", "7x7", ...EXTENTS.flatMap((columns) => EXTENTS.map((rows) => `${columns}x${rows}`))]);

const [opponent, colour, size] = ["opponent", "colour", "size"].map((id) => findAs(id, HTMLSelectElement));

export function offerSetup() {
  opponent.append(...offer.levels.map(({ name }) => new Option(`Computer: ${title(name)}`, name)), new Option("A friend, on this device", FRIEND));
  size.append(...[...SIZES].map((name) => new Option(name.replace("x", " × "), name)));
  for (const field of [opponent, colour, size]) field.onchange = choose;
  watch([setup, current], showSetup);
}

/** The game on this device that is under way, if any is. */
function underWay() {
  const game = current.get();
  return game?.kind === "local" && !game.ending && !isBlank(game) ? game : undefined;
}

function choose() {
  setup.set({ opponent: opponent.value, side: colour.value === "blue" ? "blue" : "red", size: size.value });
  // A game under way is not broken off by a slip of the finger.
  if (!underWay()) startLocal();
}

function showSetup() {
  const [chosen, game] = [chosenSetup(), underWay()];
  [opponent.value, colour.value, size.value] = [chosen.opponent, chosen.side, chosen.size];
  colour.disabled = chosen.opponent === FRIEND;
  const isForLater = game && (game.opponent !== chosen.opponent || game.side !== chosen.side || game.size !== chosen.size);
  const description = offer.levels.find(({ name }) => name === chosen.opponent)?.description ?? "Take turns on this device.";
  write("setup-note", isForLater ? `Press New game to use this setup. ${description}` : description);
}
