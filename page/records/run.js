// Finds an opponent that fits the player, and suggests a better matched one after a run of wins or losses.

import { t } from "../language.js";
import { offer } from "../offer.js";
import { atStrength, strengthOf } from "../opponents.js";
import { member } from "./account.js";
import { history } from "./results.js";

const SHORTEST_RUN = 3;

/** Enough to be felt within a few games. */
const STEP = 8;

/** What the server suggests for a newcomer too. */
const GENTLE = 30;

/** @param {number} strength */
const withinRange = (strength) => Math.min(Math.max(strength, 1), 100);

/** The server knows only a member's games. For anyone else, the opponent takes half a step after each win or loss. */
export function fittingOpponent() {
  const told = offer.hasStore && member()?.nextStrength;
  if (told) return atStrength(told);
  const last = history().filter(({ isFitted }) => isFitted).at(-1);
  const direction = last?.outcome === "loss" ? -1 : last?.outcome === "win" && !last.assisted ? 1 : 0;
  return atStrength(withinRange((strengthOf(last?.opponent ?? "") ?? GENTLE) + (direction * STEP) / 2));
}

/**
 * Looks at the run that this game ends: against one opponent on one board, with no win by help.
 * @type {(gameId: string) => { text: string, opponent: string } | undefined}
 */
export function suggestion(gameId) {
  const [last, ...earlier] = history().reverse();
  if (last?.id !== gameId || last.outcome === "draw" || last.isFitted) return undefined;
  const isWin = last.outcome === "win";
  const games = [last, ...earlier.filter(({ opponent, size }) => opponent === last.opponent && size === last.size)];
  const broken = games.findIndex(({ outcome, assisted }) => outcome !== last.outcome || (isWin && assisted));
  const run = broken < 0 ? games.length : broken;

  const now = strengthOf(last.opponent);
  if (!now || run < SHORTEST_RUN) return undefined;
  const next = withinRange(now + (isWin ? STEP : -STEP));
  const text = isWin ? t("{run} wins in a row. Step up?", { run }) : t("{run} losses in a row. Step down?", { run });
  return next === now ? undefined : { text, opponent: atStrength(next) };
}
