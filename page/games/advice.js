// Adds a hint, or the worth of each column, to a view.

import { t } from "../language.js";

/** @import { Analysis, Worth } from "../api/routes.js" */
/** @import { View } from "../table/table.js" */
/** @import { Help } from "./local.js" */

const PROVED = t("Each column shows how the game ends if you play there and both sides then play perfectly, and in how many of your moves.");
const GUESSED = t("A question mark is the computer's guess, where it cannot see to the end.");

/** @type {[least: number, text: string][]} An estimate runs from -1, lost, to 1, won. */
const GUESSES = [
  [0.6, t("Win")],
  [0.2, t("Good")],
  [-0.2, t("Even")],
  [-0.6, t("Poor")],
];

/** @type {(view: View, analysis: Analysis, help: Help) => View} */
export function advise(view, { columns, hint }, help) {
  const picture = {
    ...view.picture,
    hinted: help.hint ? hint?.column : undefined,
    marked: help.hint && hint ? [...(hint.cells ?? []), ...(hint.points[0]?.cells ?? [])] : undefined,
    labels: help.scores ? new Map(columns.map((worth) => [worth.column, label(worth)])) : undefined,
  };
  const legend = columns.every(({ outcome }) => outcome) ? PROVED : `${PROVED} ${GUESSED}`;
  return { ...view, picture, note: help.hint ? hint?.text : legend };
}

/** @type {(worth: Worth) => { text: string, tone: string }} */
function label({ outcome, plies_to_end: plies, estimate = 0 }) {
  if (!outcome) return { text: `${GUESSES.find(([least]) => estimate >= least)?.[1] ?? t("Loss")}?`, tone: "" };
  if (outcome === "draw") return { text: t("Draw"), tone: outcome };
  // An outcome can be proved before its length is.
  const length = plies === undefined ? "" : `\n${t("in {count}", { count: Math.ceil(plies / 2) })}`;
  return { text: (outcome === "win" ? t("Win") : t("Loss")) + length, tone: outcome };
}
