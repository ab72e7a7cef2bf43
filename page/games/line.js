// Stepping through a line: moves that could follow a position, but were not played.

import * as api from "../api/routes.js";
import { t } from "../language.js";
import { discs } from "../table/position.js";
import * as table from "../table/table.js";
import { COLOURS, sayLastMove } from "./words.js";

/**
 * @typedef {object} Line
 * @property {api.Position} from
 * @property {string} columns
 * @property {string} name
 * @property {import("../table/actions.js").Action} back
 */

/** @param {Line} line */
export async function showLine({ from, columns, name, back }) {
  const end = await table.ask((signal) => api.referee({ size: from.size, moves: from.moves + columns }, signal));
  table.clear();
  const ending = end.winner
    ? t("With the best play by both sides from here, {name} wins.", { name: COLOURS[end.winner] })
    : t("With the best play by both sides from here, it is a draw.");

  /** @param {number} count */
  function showDiscs(count) {
    if (count < 1 || count > columns.length) return;
    const moves = from.moves + columns.slice(0, count);
    table.show({
      picture: { size: from.size, moves, supposedFrom: from.moves.length, winning: moves === end.moves ? end.winning_cells : [] },
      heading: t("{name}: {step} of {count}", { name, step: count, count: columns.length }),
      side: discs(moves).at(-1)?.side,
      spoken: sayLastMove(moves, COLOURS),
      note: end.turn ? "" : ending,
      step: (by) => showDiscs(count + by),
      actions: [...stepActions(count, columns.length, showDiscs), back],
    });
  }

  showDiscs(1);
  table.reveal();
}

/** @type {(at: number, last: number, go: (to: number) => void) => import("../table/actions.js").Action[]} */
export const stepActions = (at, last, go) => [
  { label: t("Previous"), run: at > 1 && (() => go(at - 1)), repeats: true },
  { label: t("Next"), run: at < last && (() => go(at + 1)), repeats: true },
];
