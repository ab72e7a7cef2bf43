// Puts a review into words.

import { COLOURS } from "./words.js";

/** @import { Ply, Review } from "../api/routes.js" */
/** @import { Names } from "./words.js" */

/** @type {Record<string, string | undefined>} */
const GRADES = { best: "the best move", good: "a good move", inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/**
 * The move that decided the game, if the review found it. Estimates can contradict the result, by blaming the winner.
 * @type {(review: Review) => Ply | undefined}
 */
export function decider({ game, plies, summary }) {
  const ply = plies[(summary.decided_at_ply ?? 0) - 1];
  return ply?.side === game.winner ? undefined : ply;
}

/** @type {(review: Review) => string} Claims no more than has been proved. */
export function verdict(review) {
  const { plies, summary } = review;
  const decided = decider(review);
  if (decided) return `The game was ${plies.slice(decided.ply - 1).every(({ exact }) => exact) ? "" : "probably "}decided at move ${decided.ply}.`;
  if (summary.exact) return "No move changed the outcome: it is the one that perfect play gives.";
  const lastGuess = plies.filter(({ exact }) => !exact).at(-1)?.ply;
  return `The computer could not tell where the game was decided. It was by move ${lastGuess}, and it cannot see to the end from there.`;
}

/** @type {(ply: Ply, names: Names) => string} */
export function explain({ side, column, grade, exact, best_columns: best, text }, names) {
  // The server's text knows the players only by their colours.
  const who = names[side] === COLOURS[side] ? names[side] : `${names[side]} (${side})`;
  const move = `${who} played column ${column}: ${exact ? "" : "probably "}${GRADES[grade] ?? grade}.`;
  const better = grade !== "best" && `Best was column ${best.join(" or ")}.`;
  return [move, text, better].filter(Boolean).join(" ");
}
