// Puts a review into words.

import { t } from "../language.js";
import { COLOURS, colour } from "./words.js";

/** @import { Ply, Review } from "../api/routes.js" */
/** @import { Names } from "./words.js" */

/** @type {Record<string, string | undefined>} */
const GRADES = { best: t("the best move"), good: t("a good move"), inaccuracy: t("an inaccuracy"), mistake: t("a mistake"), blunder: t("a blunder") };

/** @type {(review: Review) => string} */
export function verdict({ summary: { turning_point: ply, exact } }) {
  if (ply) return t("The game turned at move {ply}.", { ply });
  return exact ? t("No one move decided this game.") : t("The computer could not tell where the game turned.");
}

/** @type {(ply: Ply, names: Names) => string} */
export function explain({ side, column, grade, exact, best_columns: best, text }, names) {
  // The server's text knows the other players only by their colours.
  const name = names[side] === COLOURS[side] ? names[side] : `${names[side]} (${colour(side)})`;
  const graded = GRADES[grade] ?? grade;
  const values = { name, column, grade: exact ? graded : t("probably {grade}", { grade: graded }) };
  const move = side === names.you ? t("You played column {column}: {grade}.", values) : t("{name} played column {column}: {grade}.", values);
  const better = grade !== "best" && t("Best was column {columns}.", { columns: best.join(t(" or ")) });
  return [move, text ?? better].filter(Boolean).join(" ");
}
