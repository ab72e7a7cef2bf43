// An opponent is saved as a word: a level's name, a strength such as `strength-37`, or `friend` for a second person
// at this device. A setup can also have `fitting`, which becomes a strength when a game starts.

import { title } from "./dom.js";
import { t } from "./language.js";
import { offer } from "./offer.js";

/** @import { Computer } from "./api/routes.js" */

export const FRIEND = "friend";
export const FITTING = "fitting";

/** @type {Record<string, string | undefined>} */
const LEVEL_NAMES = { beginner: t("Beginner"), easy: t("Easy"), medium: t("Medium"), hard: t("Hard"), expert: t("Expert"), perfect: t("Perfect") };

/** @type {(strength: number | string) => string} */
export const atStrength = (strength) => `strength-${strength}`;

/** @type {(opponent: string) => number | undefined} From 1 to 100, if it was chosen by strength. */
export const dialled = (opponent) => Number(/^strength-([1-9]\d?|100)$/.exec(opponent)?.[1]) || undefined;

/** @param {string} opponent */
export const level = (opponent) => offer.levels.find(({ name }) => name === opponent);

/** @type {(opponent: string) => number | undefined} For a level, the nearest. */
export const strengthOf = (opponent) => dialled(opponent) ?? level(opponent)?.strength;

/** @type {(opponent: string) => boolean} */
export const isOpponent = (opponent) => opponent === FRIEND || (dialled(opponent) ?? level(opponent)) !== undefined;

/** @type {(opponent: string) => Computer} The fields that name it to the server. */
export function computer(opponent) {
  const strength = dialled(opponent);
  return strength ? { strength } : { difficulty: opponent };
}

/** @type {(opponent: string) => string} */
export function opponentName(opponent) {
  const strength = dialled(opponent);
  return strength ? t("Strength {strength}", { strength }) : (LEVEL_NAMES[opponent] ?? title(opponent));
}
