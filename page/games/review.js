// Stepping through a finished game, with what the coach says of each move.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { make, makeButton, setAttribute } from "../dom.js";
import * as table from "../table/table.js";
import { decider, explain, verdict } from "./coach.js";
import { showLine, stepActions } from "./line.js";

/** @import { Names } from "./words.js" */

const DEEPER_MS = 8000;

/** The lines about a move. `undone` is 1 if the line replaces that move. */
const LINES = /** @type {const} */ ([
  { field: "best_line", name: "Better line", undone: 1 },
  { field: "refutation", name: "What it allows", undone: 0 },
]);

/** @type {Record<string, string | undefined>} As in chess, so that colour is not all that tells the grades apart. */
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {api.Position} position
 * @param {Names} names
 * @param {() => void} close Goes back to the game.
 * @param {boolean} [isDeep]
 */
export async function review(position, names, close, isDeep = false) {
  const found = await ask(position, isDeep);
  const { game, plies, summary } = found;
  const chips = plies.map((ply) => chip(ply, names, () => showPly(ply.ply)));
  const strip = make("ol", "strip", ...chips.map((element) => make("li", "", element)));
  const comment = make("p", "comment");
  const deeper = summary.exact || isDeep ? [] : [" ", makeButton("Look deeper", () => review(position, names, close, true), "quiet")];
  const panel = make("div", "review", strip, comment, make("p", "verdict", verdict(found), ...deeper));

  /** @param {api.Ply} ply */
  const linesOf = ({ ply, exact, grade }) => LINES.filter(({ undone }) => exact && grade !== "best" && ply - undone < plies.length);

  /** @param {number} number */
  function showPly(number) {
    const ply = plies[number - 1];
    if (!ply) return;
    table.clear();
    const [text, moves] = [explain(ply, names), game.moves.slice(0, number)];
    comment.replaceChildren(text);
    chips.forEach((element, index) => setAttribute(element, "aria-current", index + 1 === number && "step"));
    table.show({
      picture: { size: game.size, moves, marked: ply.cells, winning: number === plies.length ? game.winning_cells : [] },
      heading: `Move ${number} of ${plies.length}`,
      side: ply.side,
      spoken: text,
      panel,
      step: (by) => showPly(number + by),
      actions: [...stepActions(number, plies.length, showPly), { label: "Close review", run: close }],
      offers: linesOf(ply).map((kind) => ({ label: kind.name, run: () => follow(ply, kind) })),
    });
    centre(chips[number - 1], strip);
  }

  /** @type {(ply: api.Ply, kind: (typeof LINES)[number]) => Promise<void>} */
  async function follow(ply, { field, name, undone }) {
    const upTo = (/** @type {number} */ count) => ({ size: game.size, moves: game.moves.slice(0, count) });
    // A review leaves out the lines that it has no time for. It starts from the last move, so a shorter game gets this one.
    ply[field] ??= (await ask(upTo(ply.ply), true)).plies.at(-1)?.[field];
    const [columns, back] = [ply[field], { label: "Back to the game", run: () => showPly(ply.ply) }];
    if (columns) showLine({ from: upTo(ply.ply - undone), columns, name, back });
    else table.say("The computer could not work that line out in time.");
  }

  showPly(decider(found)?.ply ?? plies.length);
  table.reveal();
}

/** @type {(position: api.Position, isDeep: boolean) => Promise<api.Review>} */
function ask(position, isDeep) {
  const work = async (/** @type {AbortSignal} */ signal) => {
    // An operator may allow less time than that.
    const deep = isDeep && (await api.review(position, DEEPER_MS, signal).catch(refusal(422)));
    return deep && !(deep instanceof Failure) ? deep : api.review(position, undefined, signal);
  };
  return table.ask(work, { slowMs: 300, slow: "Working it out…" });
}

/** @type {(ply: api.Ply, names: Names, onclick: () => void) => HTMLButtonElement} */
function chip(ply, names, onclick) {
  const element = makeButton("", onclick, `chip ${ply.grade}`);
  element.dataset.side = ply.side;
  element.append(`${ply.ply}${MARKS[ply.grade] ?? ""}`);
  element.setAttribute("aria-label", `Move ${ply.ply}. ${explain(ply, names)}`);
  return element;
}

/** @type {(element: HTMLElement, strip: HTMLElement) => void} Unlike `scrollIntoView`, it leaves the page where it is. */
function centre(element, strip) {
  strip.scrollTo(element.offsetLeft - (strip.clientWidth - element.offsetWidth) / 2, element.offsetTop - (strip.clientHeight - element.offsetHeight) / 2);
}
