// A puzzle: win in so many moves, against the server's longest defence.

import * as api from "../api/routes.js";
import { t } from "../language.js";
import { day, daysInARow } from "../records/days.js";
import { shelf, solved } from "../saved/format.js";
import { keep } from "../saved/games.js";
import { turnAfter } from "../table/position.js";
import * as table from "../table/table.js";
import { showLine } from "./line.js";
import { newGameAction } from "./local.js";
import { colour, countMoves, sayLastMove, youAgainst } from "./words.js";

/** @import { SavedPuzzle } from "../saved/format.js" */
/** @import { View } from "../table/table.js" */

export function openDailyPuzzle() {
  const today = day();
  fetchPuzzle((signal) => api.dailyPuzzle(today, signal), today);
}

/** @type {(ask: (signal: AbortSignal) => Promise<api.Puzzle>, day?: string) => Promise<void>} */
async function fetchPuzzle(ask, day) {
  table.clear();
  table.show({ picture: { size: "7x6", moves: "" }, heading: t("Finding a puzzle…"), isBusy: true, actions: [newGameAction(false)] });
  const puzzle = await table.ask(ask);
  const known = shelf.get(puzzle.id)?.game;
  openPuzzle(known?.kind === "puzzle" && known.day === day ? known : { kind: "puzzle", id: puzzle.id, puzzle, day });
}

/** @param {SavedPuzzle} saved */
export function openPuzzle(saved) {
  table.clear();
  keep(saved, { isBlank: isUntried(saved) });
  table.show(view(saved));
}

/** @type {(saved: SavedPuzzle) => boolean} Leafing through puzzles must not push games off the shelf. */
export const isUntried = ({ attempt, hasSeenSolution }) => !attempt && !hasSeenSolution;

/** @type {(saved: SavedPuzzle) => string} */
export function describePuzzle({ puzzle, day, attempt }) {
  const state = attempt?.result === "solved" ? t("solved") : t("unsolved");
  return `${day ? t("Puzzle of {day}", { day }) : t("Puzzle")}: ${t("win in {count}", { count: puzzle.win_in })}, ${state}`;
}

/** @type {(saved: SavedPuzzle) => api.Game} The game as far as it has been played rightly. */
function rightSoFar({ puzzle, attempt }) {
  if (attempt?.result !== "wrong") return attempt?.game ?? puzzle.game;
  return { ...puzzle.game, moves: attempt.game.moves.slice(0, -1) };
}

/** @type {(saved: SavedPuzzle) => string} The solver's own columns among those. */
const ownColumns = (saved) => [...rightSoFar(saved).moves.slice(saved.puzzle.game.moves.length)].filter((_, ply) => ply % 2 === 0).join("");

/** @type {(saved: SavedPuzzle, column: number) => Promise<void>} */
async function tryColumn(saved, column) {
  const { size, moves } = rightSoFar(saved);
  table.clear();
  table.show({ ...view(saved), picture: { size, moves: moves + column }, isBusy: true, drop: undefined });
  const [attempt] = await table.ask((signal) => Promise.all([api.attempt(saved.id, ownColumns(saved) + column, signal), table.landed()]));
  if (attempt.result === "solved" && saved.day && !saved.hasSeenSolution) solved.put({ id: saved.day });
  openPuzzle({ ...saved, attempt });
}

/** @param {SavedPuzzle} saved */
function takeBack(saved) {
  openPuzzle({ ...saved, attempt: { result: "continue", game: rightSoFar(saved), text: "" } });
  table.focus();
}

/** @param {SavedPuzzle} saved */
async function showSolution(saved) {
  openPuzzle(saved);
  const { line } = await table.ask((signal) => api.solution(saved.id, signal));
  const seen = { ...saved, hasSeenSolution: true };
  keep(seen);
  showLine({ from: saved.puzzle.game, columns: line, name: t("Solution"), back: { label: t("Back to the puzzle"), run: () => openPuzzle(seen) } });
}

/** @type {(saved: SavedPuzzle) => View} */
function view(saved) {
  const { puzzle, attempt } = saved;
  const [game, side] = [attempt?.game ?? puzzle.game, turnAfter(puzzle.game.moves)];
  const left = puzzle.win_in - ownColumns(saved).length;
  const another = { label: t("Another puzzle"), run: () => fetchPuzzle(api.randomPuzzle) };
  const solution = { label: t("Solution"), run: () => showSolution(saved) };
  const shared = { picture: { ...game, winning: game.winning_cells }, side, spoken: sayLastMove(game.moves, youAgainst(side, t("The defence"))) };
  switch (attempt?.result) {
    case "solved":
      return { ...shared, heading: t("Solved!"), note: `${attempt.text} ${streak(saved)}`.trim(), actions: [{ ...another, isPrimary: true }, newGameAction(false)] };
    case "wrong":
      return { ...shared, heading: t("Wrong column"), note: attempt.text, actions: [{ label: t("Take it back"), run: () => takeBack(saved), isPrimary: true }, solution, another] };
    default:
      return {
        ...shared,
        heading: t("Win in {moves} ({colour})", { moves: countMoves(left), colour: colour(side) }),
        note: attempt?.text || `${saved.day === day() ? t("Today's puzzle.") : ""} ${left > 1 ? t("Only one column does it.") : ""}`.trim(),
        drop: (column) => tryColumn(saved, column),
        actions: [solution, another, newGameAction(false)],
      };
  }
}

/** @param {SavedPuzzle} saved */
function streak(saved) {
  const days = saved.day === day() ? daysInARow() : 0;
  return days === 0 ? "" : `${days > 1 ? t("That is {days} days in a row.", { days }) : ""} ${t("There is a new one tomorrow.")}`.trim();
}
