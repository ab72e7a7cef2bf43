// Stepping through a finished game, with what the coach says of each move.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { make, makeButton, setAttribute } from "../dom.js";
import { t } from "../language.js";
import * as table from "../table/table.js";
import { explain, verdict } from "./coach.js";
import { drawChances } from "./graph.js";
import { showLine, stepActions } from "./line.js";

/** @import { Names } from "./words.js" */

const DEEPER_MS = 8000;

/** The lines about a move. `undone` is 1 if the line replaces that move. */
const LINES = /** @type {const} */ ([
  { field: "best_line", name: t("Better line"), undone: 1 },
  { field: "refutation", name: t("What it allows"), undone: 0 },
]);

/** @type {Record<string, string | undefined>} As in chess, so that colour is not all that tells the grades apart. */
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @typedef {object} Subject The game to review.
 * @property {api.Position} position
 * @property {Names} names
 * @property {() => void} close Goes back to the game.
 * @property {(moves: string) => void} retry Starts a game from an earlier position.
 */

/** @type {(subject: Subject, isDeep?: boolean) => Promise<void>} */
export async function review(subject, isDeep = false) {
  const { position, names, close, retry } = subject;
  const found = await ask(position, { you: names.you }, isDeep);
  const { game, plies, summary } = found;
  const graph = drawChances(plies, showPly);
  const chips = plies.map((ply) => chip(ply, names, () => showPly(ply.ply)));
  const strip = make("ol", "strip", ...chips.map((element) => make("li", "", element)));
  const comment = make("p", "comment");
  const deeper = summary.exact || isDeep ? [] : [" ", makeButton(t("Look deeper"), () => review(subject, true), "quiet")];
  const lessons = summary.lessons.map(({ ply, text }) => make("li", "", makeButton(t("Move {ply}", { ply }), () => showPly(ply), "quiet"), " ", text));
  const panel = make("div", "review", graph.element, strip, comment);
  const footer = make("div", "", make("p", "verdict", verdict(found), ...deeper), make("ul", "lessons", ...lessons));

  /** @param {api.Ply} ply */
  const linesOf = ({ ply, exact, grade }) => LINES.filter(({ undone }) => exact && grade !== "best" && ply - undone < plies.length);

  /** @param {number} number */
  function showPly(number) {
    const ply = plies[number - 1];
    if (!ply) return;
    table.clear();
    const [text, moves] = [explain(ply, names), game.moves.slice(0, number)];
    comment.replaceChildren(text);
    graph.point(number);
    const again = { label: t("Try again from here"), run: () => retry(moves.slice(0, -1)) };
    chips.forEach((element, index) => setAttribute(element, "aria-current", index + 1 === number && "step"));
    table.show({
      picture: { size: game.size, moves, marked: ply.cells, winning: number === plies.length ? game.winning_cells : [] },
      heading: t("Move {ply} of {count}", { ply: number, count: plies.length }),
      side: ply.side,
      spoken: text,
      panel,
      footer,
      step: (by) => showPly(number + by),
      actions: [...stepActions(number, plies.length, showPly), { label: t("Close review"), run: close }],
      offers: [...linesOf(ply).map((kind) => ({ label: kind.name, run: () => follow(ply, kind) })), again],
    });
    centre(chips[number - 1], strip);
  }

  /** @type {(ply: api.Ply, kind: (typeof LINES)[number]) => Promise<void>} */
  async function follow(ply, { field, name, undone }) {
    const upTo = (/** @type {number} */ count) => ({ size: game.size, moves: game.moves.slice(0, count) });
    ply[field] ??= (await ask(upTo(ply.ply), { ply: ply.ply }, true)).plies[0][field];
    const [columns, back] = [ply[field], { label: t("Back to the game"), run: () => showPly(ply.ply) }];
    if (columns) showLine({ from: upTo(ply.ply - undone), columns, name, back });
    else table.say(t("The computer could not work that line out in time."));
  }

  showPly(summary.turning_point ?? plies.length);
  table.reveal();
}

/** @type {(position: api.Position, options: { you?: api.Side, ply?: number }, isDeep: boolean) => Promise<api.Review>} */
function ask(position, options, isDeep) {
  const work = async (/** @type {AbortSignal} */ signal) => {
    // An operator may allow less time than that.
    const deep = isDeep && (await api.review(position, { ...options, time_ms: DEEPER_MS }, signal).catch(refusal(422)));
    return deep && !(deep instanceof Failure) ? deep : api.review(position, options, signal);
  };
  return table.ask(work, { slowMs: 300, slow: t("Working it out…") });
}

/** @type {(ply: api.Ply, names: Names, onclick: () => void) => HTMLButtonElement} */
function chip(ply, names, onclick) {
  const element = makeButton("", onclick, `chip ${ply.grade}`);
  element.dataset.side = ply.side;
  element.append(`${ply.ply}${MARKS[ply.grade] ?? ""}`);
  element.setAttribute("aria-label", `${t("Move {ply}", { ply: ply.ply })}. ${explain(ply, names)}`);
  return element;
}

/** @type {(element: HTMLElement, strip: HTMLElement) => void} Unlike `scrollIntoView`, it leaves the page where it is. */
function centre(element, strip) {
  strip.scrollTo(element.offsetLeft - (strip.clientWidth - element.offsetWidth) / 2, element.offsetTop - (strip.clientHeight - element.offsetHeight) / 2);
}
