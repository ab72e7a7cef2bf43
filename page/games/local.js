// A game on this device, against the computer or between two people. The page holds a move string, and the server
// judges it.

import * as api from "../api/routes.js";
import { t } from "../language.js";
import { FITTING, FRIEND, computer, isOpponent, opponentName } from "../opponents.js";
import { addResult } from "../records/results.js";
import { fittingOpponent, suggestion } from "../records/run.js";
import { standing } from "../records/standing.js";
import { players, results, setup, shelf } from "../saved/format.js";
import { keep, shelve } from "../saved/games.js";
import { watch } from "../saved/storage.js";
import { turnAfter } from "../table/position.js";
import * as table from "../table/table.js";
import { advise } from "./advice.js";
import { positionLink, share } from "./links.js";
import { review } from "./review.js";
import { COLOURS, briefEnding, countMoves, sayEnding, sayLastMove, youAgainst, yourMove } from "./words.js";

/** @import { LocalGame, Setup } from "../saved/format.js" */
/** @import { View } from "../table/table.js" */

/** @typedef {{ hint?: boolean, scores?: boolean }} Help What the player has asked to be shown. */

/** @type {Setup} */
const FIRST_SETUP = { opponent: FITTING, side: "red", size: "7x6" };

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function chosenSetup() {
  const chosen = setup.get();
  return chosen && (chosen.opponent === FITTING || isOpponent(chosen.opponent)) ? chosen : FIRST_SETUP;
}

/** The chosen opponent if that is the computer, and otherwise the one that fits the player. */
export function chosenComputer() {
  const { opponent } = chosenSetup();
  return opponent === FRIEND || opponent === FITTING ? fittingOpponent() : opponent;
}

/** @type {(setup?: Setup, from?: Partial<LocalGame>) => void} `from` has the moves of a game that does not count. */
export function startLocal(setup = chosenSetup(), from = {}) {
  const [[seed], isFitted] = [crypto.getRandomValues(new Uint32Array(1)), setup.opponent === FITTING];
  const opponent = isFitted ? fittingOpponent() : setup.opponent;
  openLocal({ ...setup, opponent, isFitted, kind: "local", id: randomId(), seed, moves: "", ...from });
}

/** @type {(game: LocalGame) => Setup} */
export const setupOf = ({ opponent, isFitted, side, size }) => ({ opponent: isFitted ? FITTING : opponent, side, size });

/** @param {LocalGame} game */
export function openLocal(game) {
  // Someone else's game says nothing of what this player wants next.
  if (!game.uncounted) setup.set(setupOf(game));
  play(game);
}

/** @type {(position: api.Position, opponent: string) => void} Plays on from a reviewed position, as the side to move. */
export function tryAgain({ moves, size }, opponent) {
  startLocal({ opponent, side: turnAfter(moves), size }, { moves, uncounted: "replay" });
  table.reveal();
}

/** @type {(game: LocalGame) => boolean} Whether a person moved last, so that the server may not have judged the move. */
export const mayHaveEnded = (game) => !game.ending && game.moves !== "" && (game.opponent === FRIEND || !isPersonsTurn(game));

/** @type {(game: LocalGame, signal: AbortSignal) => Promise<void>} Judges a game that has left the table. */
export async function judgeShelved(game, signal) {
  const judged = await api.referee(game, signal);
  if (!judged.turn && shelf.get(game.id)) shelve(count(game, judged));
}

/** @type {(played: LocalGame, judged: api.Game) => LocalGame} Puts a game that has ended in the record. */
function count(played, judged) {
  /** @type {LocalGame} */
  const game = { ...played, ending: judged.winner ?? "draw" };
  if (!played.ending && !game.uncounted && game.opponent !== FRIEND) addResult(game);
  return game;
}

/** @type {(game: LocalGame) => boolean} Whether no person has had a hand in it yet. */
export const isBlank = (game) => undoPoint(game) < 0 && !game.uncounted;

/** @type {(game: LocalGame) => string} */
export function describeLocal(game) {
  const opponent = game.opponent === FRIEND ? t("Two people") : opponentName(game.opponent);
  return `${opponent}: ${game.ending ? briefEnding(game.ending, names(game)) : t("unfinished")}, ${countMoves(game.moves.length)}`;
}

/** @type {(game: LocalGame) => import("./words.js").Names} */
const names = ({ opponent, side }) => (opponent === FRIEND ? COLOURS : youAgainst(side, opponentName(opponent)));

/** @type {(game: LocalGame) => boolean} */
const isPersonsTurn = ({ opponent, side, moves }) => opponent === FRIEND || turnAfter(moves) === side;

/** @type {(game: LocalGame) => number} How many moves there were before a person's latest; negative if there is none. */
const undoPoint = (game) => game.moves.length - (game.opponent !== FRIEND && isPersonsTurn(game) ? 2 : 1);

/**
 * Shows a game at once, then has it judged, and lets the computer answer if it is its turn.
 * @param {LocalGame} game
 * @param {Help} help
 * @param {api.Game} [judged] If the server has judged these moves already.
 */
async function play(game, help = {}, judged) {
  const signal = table.clear();
  keep(game, { isBlank: isBlank(game) });
  if (!judged) table.show({ ...view(game, help), isBusy: !game.ending });
  const manner = { failed: t("Your game is safe.") };
  judged ??= await table.ask((signal) => api.referee(game, signal), manner);
  if (!judged.turn) return finish(game, judged, signal);
  if (isPersonsTurn(game)) return takeTurn(game, help, judged);

  table.show({ ...view(game, help), isBusy: true });
  // The computer thinks while the person's disc falls, and moves once that has landed.
  const think = (/** @type {AbortSignal} */ signal) => api.move(game, computer(game.opponent), game.seed, signal);
  const [reply] = await table.ask((signal) => Promise.all([think(signal), table.landed()]), manner);
  play({ ...game, moves: reply.game.moves }, help, reply.game);
}

/**
 * Goes on from a person's move or Undo, under a new id.
 * @type {(game: LocalGame, change: Partial<LocalGame>, help: Help) => void}
 */
function goOn(game, change, { scores }) {
  const next = { ...game, ...change, id: `${game.seed}-${change.moves}${change.uncounted ?? game.uncounted ?? ""}` };
  if (!game.ending) shelf.remove(game.id);
  play(next, { scores });
}

/** @type {(game: LocalGame, help: Help, judged: api.Game) => Promise<void>} */
async function takeTurn(game, help, judged) {
  const askFor = (/** @type {Help} */ more) => play({ ...game, assisted: true }, { ...help, ...more }, judged);
  const hint = () => {
    askFor({ hint: true });
    table.focus();
  };
  const scores = () => askFor({ scores: !help.scores });
  const open = { ...view(game, help, { hint, scores }), drop: (/** @type {number} */ column) => goOn(game, { moves: game.moves + column }, help) };
  table.show(open);
  if (help.hint || help.scores) table.show(advise(open, await table.ask((signal) => api.analyse(game, signal)), help));
}

/** @type {(played: LocalGame, judged: api.Game, signal: AbortSignal) => void} */
function finish(played, judged, signal) {
  const game = count(played, judged);
  keep(game);
  const picture = { ...game, winning: judged.winning_cells };
  watch([results, players], () => table.show(withSuggestion({ ...view(game, {}), picture }, game)), signal);
}

/** @type {(view: View, game: LocalGame) => View} */
function withSuggestion(view, { id, side, size }) {
  const { text, opponent } = suggestion(id) ?? {};
  if (!opponent) return view;
  const run = () => startLocal({ opponent, side, size });
  return { ...view, note: `${view.note} ${text}`.trim(), offers: [{ label: t("Play {name}", { name: opponentName(opponent) }), run }] };
}

/** @type {(game: LocalGame, help: Help, ask?: { hint?: () => void, scores?: () => void }) => View} */
function view(game, help, ask = {}) {
  const { moves, ending } = game;
  const undo = () => {
    const uncounted = game.uncounted ?? (ending && "replay");
    goOn(game, { moves: moves.slice(0, undoPoint(game)), assisted: true, uncounted, ending: undefined }, help);
    table.focus();
  };
  const retry = (/** @type {string} */ moves) => tryAgain({ moves, size: game.size }, game.opponent);
  const advice = ending
    ? [{ label: t("Review"), run: () => review({ position: game, names: names(game), close: () => play(game), retry }) }]
    : [
        { label: t("Hint"), run: ask.hint },
        { label: t("Scores"), run: ask.scores, isPressed: Boolean(help.scores) },
      ];
  return {
    picture: game,
    heading: heading(game),
    side: ending === "draw" ? undefined : (ending ?? turnAfter(moves)),
    spoken: sayLastMove(moves, names(game)),
    note: standing(game),
    actions: [
      newGameAction(),
      { label: t("Undo"), run: undoPoint(game) >= 0 && undo },
      ...advice,
      { label: t("Share"), run: () => share(positionLink(game)) },
    ],
  };
}

/** @param {LocalGame} game */
function heading(game) {
  if (game.ending) return sayEnding(game.ending, names(game));
  const name = names(game)[turnAfter(game.moves)];
  if (game.opponent === FRIEND) return t("{name} to move", { name });
  return isPersonsTurn(game) ? yourMove(game.side) : t("{name} is thinking…", { name });
}

export function newGameAction(isPrimary = true) {
  const run = () => {
    startLocal();
    table.focus();
  };
  return { label: t("New game"), run, isPrimary };
}
