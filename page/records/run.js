// Suggests a better matched opponent after a run of wins or losses.

import { atStrength, strengthOf } from "../opponents.js";
import { history } from "./results.js";

const SHORTEST_RUN = 3;

/** Enough to be felt within a few games. */
const STEP = 8;

/**
 * Looks at the run that this game ends: against one opponent on one board, with no win by help.
 * @type {(gameId: string) => { text: string, opponent: string } | undefined}
 */
export function suggestion(gameId) {
  const [last, ...earlier] = history().reverse();
  if (last?.id !== gameId || last.outcome === "draw") return undefined;
  const isWin = last.outcome === "win";
  const games = [last, ...earlier.filter(({ opponent, size }) => opponent === last.opponent && size === last.size)];
  const broken = games.findIndex(({ outcome, assisted }) => outcome !== last.outcome || (isWin && assisted));
  const run = broken < 0 ? games.length : broken;

  const now = strengthOf(last.opponent);
  if (!now || run < SHORTEST_RUN) return undefined;
  const next = Math.min(Math.max(now + (isWin ? STEP : -STEP), 1), 100);
  const text = isWin ? `${run} wins in a row. Step up?` : `${run} losses in a row. Step down?`;
  return next === now ? undefined : { text, opponent: atStrength(next) };
}
