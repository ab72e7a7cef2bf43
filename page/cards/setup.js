// Choosing the opponent, the colour and the board.

import { find, findAs, title, write } from "../dom.js";
import { chosenSetup, isBlank, startLocal } from "../games/local.js";
import { offer } from "../offer.js";
import { FRIEND, atStrength, dialled, level, strengthOf } from "../opponents.js";
import { current, setup } from "../saved/format.js";
import { watch } from "../saved/storage.js";

const EXTENTS = [4, 5, 6, 7, 8, 9];
const SIZES = new Set(["7x6", "7x7", ...EXTENTS.flatMap((columns) => EXTENTS.map((rows) => `${columns}x${rows}`))]);

const [opponent, colour, size] = ["opponent", "colour", "size"].map((id) => findAs(id, HTMLSelectElement));
const strength = findAs("strength", HTMLInputElement);

/** The choice of opponent that brings out the slider. */
const ANY_STRENGTH = "strength";

export function offerSetup() {
  opponent.append(...offer.levels.map(({ name }) => new Option(`Computer: ${title(name)}`, name)));
  opponent.append(new Option("Computer: any strength", ANY_STRENGTH), new Option("A friend, on this device", FRIEND));
  size.append(...[...SIZES].map((name) => new Option(name.replace("x", " × "), name)));
  for (const field of [opponent, strength, colour, size]) field.onchange = choose;
  strength.oninput = () => write("strength-value", strength.value);
  watch([setup, current], showSetup);
}

/** The game on this device that is under way, if any is. */
function underWay() {
  const game = current.get();
  return game?.kind === "local" && !game.ending && !isBlank(game) ? game : undefined;
}

function choose() {
  const chosen = opponent.value === ANY_STRENGTH ? atStrength(strength.value) : opponent.value;
  setup.set({ opponent: chosen, side: colour.value === "blue" ? "blue" : "red", size: size.value });
  // A game under way is not broken off by a slip of the finger.
  if (!underWay()) startLocal();
}

function showSetup() {
  const [chosen, game] = [chosenSetup(), underWay()];
  const isDialled = dialled(chosen.opponent) !== undefined;
  [opponent.value, colour.value, size.value] = [isDialled ? ANY_STRENGTH : chosen.opponent, chosen.side, chosen.size];
  strength.value = String(strengthOf(chosen.opponent) ?? strength.value);
  write("strength-value", strength.value);
  find("dial").hidden = !isDialled;
  colour.disabled = chosen.opponent === FRIEND;
  const isForLater = game && (game.opponent !== chosen.opponent || game.side !== chosen.side || game.size !== chosen.size);
  const description = isDialled ? landmarks() : (level(chosen.opponent)?.description ?? "Take turns on this device.");
  write("setup-note", isForLater ? `Press New game to use this setup. ${description}` : description);
}

const landmarks = () => `For scale: ${offer.levels.map(({ name, strength }) => `${title(name)} ${strength}`).join(", ")}.`;
