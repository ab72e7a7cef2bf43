// Choosing the opponent, the colour and the board.

import { find, findAs, write } from "../dom.js";
import { chosenSetup, isBlank, setupOf, startLocal } from "../games/local.js";
import { t } from "../language.js";
import { offer } from "../offer.js";
import { FITTING, FRIEND, atStrength, dialled, level, opponentName, strengthOf } from "../opponents.js";
import { current, setup } from "../saved/format.js";
import { isLive } from "../saved/games.js";
import { watch } from "../saved/storage.js";

const EXTENTS = [4, 5, 6, 7, 8, 9];
const SIZES = new Set(["7x6", "7x7", ...EXTENTS.flatMap((columns) => EXTENTS.map((rows) => `${columns}x${rows}`))]);

const [opponent, colour, size] = ["opponent", "colour", "size"].map((id) => findAs(id, HTMLSelectElement));
const strength = findAs("strength", HTMLInputElement);

/** The choice of opponent that brings out the slider. */
const ANY_STRENGTH = "strength";

export function offerSetup() {
  opponent.append(new Option(t("Computer: fits your play"), FITTING));
  opponent.append(...offer.levels.map(({ name }) => new Option(t("Computer: {name}", { name: opponentName(name) }), name)));
  opponent.append(new Option(t("Computer: any strength"), ANY_STRENGTH), new Option(t("A friend, on this device"), FRIEND));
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
  if (!underWay() && !isLive(current.get())) startLocal();
}

function showSetup() {
  const [chosen, game] = [chosenSetup(), underWay()];
  const isDialled = dialled(chosen.opponent) !== undefined;
  [opponent.value, colour.value, size.value] = [isDialled ? ANY_STRENGTH : chosen.opponent, chosen.side, chosen.size];
  strength.value = String(strengthOf(chosen.opponent) ?? strength.value);
  write("strength-value", strength.value);
  find("dial").hidden = !isDialled;
  colour.disabled = chosen.opponent === FRIEND;
  const isForLater = game && (setupOf(game).opponent !== chosen.opponent || game.side !== chosen.side || game.size !== chosen.size);
  write("setup-note", `${isForLater ? t("Press New game to use this setup.") : ""} ${describe(chosen.opponent)}`.trim());
}

/** @param {string} opponent */
function describe(opponent) {
  if (opponent === FITTING) return t("It starts gently, and gets stronger or weaker as you win or lose.");
  if (opponent === FRIEND) return t("Take turns on this device.");
  const levels = offer.levels.map(({ name, strength }) => `${opponentName(name)} ${strength}`).join(", ");
  return level(opponent)?.description ?? t("For scale: {levels}.", { levels });
}
