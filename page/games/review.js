// Stepping through a finished game, with what the coach says of each move.

import * as api from "../api/routes.js";
import { make, makeButton, setAttribute } from "../dom.js";
import * as table from "../table/table.js";
import { decider, explain, verdict } from "./coach.js";

/** @import { Names } from "./words.js" */

const DEEPER_MS = 8000;

/** @type {Record<string, string | undefined>} As in chess, so that colour is not all that tells the grades apart. */
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {api.Position} position
 * @param {Names} names
 * @param {() => void} close Goes back to the game.
 * @param {number} [timeMs]
 */
export async function review(position, names, close, timeMs) {
  const found = await table.ask((signal) => api.review(position, timeMs, signal), { slowMs: 300, slow: "Looking at every move…" });
  table.clear();
  const { game, plies, summary } = found;
  const chips = plies.map((ply) => chip(ply, names, () => showPly(ply.ply)));
  const strip = make("ol", "strip", ...chips.map((element) => make("li", "", element)));
  const comment = make("p", "comment");
  const deeper = summary.exact || timeMs ? [] : [" ", makeButton("Look deeper", () => review(position, names, close, DEEPER_MS), "quiet")];
  const panel = make("div", "review", strip, comment, make("p", "verdict", verdict(found), ...deeper));

  /** @param {number} number */
  function showPly(number) {
    const ply = plies[number - 1];
    if (!ply) return;
    const text = explain(ply, names);
    comment.replaceChildren(text);
    chips.forEach((element, index) => setAttribute(element, "aria-current", index + 1 === number && "step"));
    table.show({
      picture: { size: game.size, moves: game.moves.slice(0, number), winning: number === plies.length ? game.winning_cells : [] },
      heading: `Move ${number} of ${plies.length}`,
      side: ply.side,
      spoken: text,
      panel,
      step: (by) => showPly(number + by),
      actions: [
        { label: "Previous", run: number > 1 && (() => showPly(number - 1)) },
        { label: "Next", run: number < plies.length && (() => showPly(number + 1)) },
        { label: "Close review", run: close },
      ],
    });
    centre(chips[number - 1], strip);
  }

  showPly(decider(found)?.ply ?? plies.length);
  table.reveal();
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
