// Adds a hint, or the worth of each column, to a view.

/** @import { Analysis, Worth } from "../api/routes.js" */
/** @import { View } from "../table/table.js" */
/** @import { Help } from "./local.js" */

const PROVED = "Each column shows how the game ends if you play there and both sides then play perfectly, and in how many of your moves.";
const GUESSED = "A question mark is the computer's guess, where it cannot see to the end.";

/** @type {[least: number, text: string][]} An estimate runs from -1, lost, to 1, won. */
const GUESSES = [
  [0.6, "Win?"],
  [0.2, "Good?"],
  [-0.2, "Even?"],
  [-0.6, "Poor?"],
];

/** @type {(view: View, analysis: Analysis, help: Help) => View} */
export function advise(view, { columns, hint }, help) {
  const picture = {
    ...view.picture,
    hinted: help.hint ? hint?.column : undefined,
    marked: help.hint ? hint?.cells : undefined,
    labels: help.scores ? new Map(columns.map((worth) => [worth.column, label(worth)])) : undefined,
  };
  const legend = columns.every(({ outcome }) => outcome) ? PROVED : `${PROVED} ${GUESSED}`;
  return { ...view, picture, note: help.hint ? hint?.text : legend };
}

/** @type {(worth: Worth) => { text: string, tone: string }} */
function label({ outcome, plies_to_end: plies = 0, estimate = 0 }) {
  if (!outcome) return { text: GUESSES.find(([least]) => estimate >= least)?.[1] ?? "Loss?", tone: "" };
  const text = outcome === "draw" ? "Draw" : `${outcome === "win" ? "Win" : "Loss"}\nin ${Math.ceil(plies / 2)}`;
  return { text, tone: outcome };
}
