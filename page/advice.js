// Hints, the worth of each column, and the review after a game.

import * as api from "./api.js";
import { button, find, make, show, title, write } from "./dom.js";

/** @import { Game, Ply, Review, Worth } from "./api.js" */
/** @import { Table } from "./game.js" */

/** @param {Table} table */
export function offerAdvice(table) {
  let isRating = false;
  // Advice on a position that has passed would hold a thread that the computer's move may need.
  let current = new AbortController();

  /**
   * Asks about the game on the board, and uses the answer only if that game is still there.
   * @template Answer
   * @param {(game: Game, signal: AbortSignal) => Promise<Answer>} ask
   * @param {(answer: Answer, game: Game) => void} use
   */
  async function consult(ask, use) {
    const { game } = table;
    if (!game) return;
    try {
      const answer = await ask(game, current.signal);
      if (game === table.game) use(answer, game);
    } catch (error) {
      if (!(error instanceof api.Failure)) throw error;
      if (game === table.game) write("note", `${error.message} Ask again in a moment.`);
    }
  }

  function rate() {
    table.board.label(new Map());
    if (!isRating || !table.isOpen) return;
    table.markAssisted();
    consult(api.analyse, ({ columns }) => {
      if (isRating) table.board.label(new Map(columns.map((worth) => [worth.column, describe(worth)])));
    });
  }

  /** @param {boolean} rating */
  function setRating(rating) {
    isRating = rating;
    button("worth").ariaPressed = String(rating);
  }

  /** @type {(review: Review, game: Game) => void} */
  function showReview({ plies, summary }, game) {
    const decider = plies[(summary.decided_at_ply ?? 0) - 1];
    const verdict = decider ? `The game was decided at move ${decider.ply}. ${explain(decider)}` : "No move changed the outcome.";
    write("review-summary", verdict + (summary.exact ? "" : " Grades with ~ are estimates."));
    const buttons = plies.map((ply) => {
      const element = make("button", ply.grade, `${ply.ply}. ${title(ply.side)} ${ply.column}: ${ply.exact ? "" : "~"}${ply.grade}`);
      const showPly = (/** @type {Game} */ then) => {
        buttons.forEach((other) => (other.ariaCurrent = other === element ? "step" : null));
        table.board.draw(then, false);
        write("note", `Move ${ply.ply}. ${explain(ply)}`);
      };
      element.onclick = () => consult(() => api.referee({ size: game.size, moves: game.moves.slice(0, ply.ply) }), showPly);
      return element;
    });
    find("review-moves", HTMLElement).replaceChildren(...buttons.map((element) => make("li", "", element)));
    write("announcer", verdict);
    show("review-card", true);
  }

  button("hint").onclick = () => {
    table.markAssisted();
    table.board.focus();
    consult(api.analyse, ({ hint }) => {
      write("note", hint?.text ?? "");
      table.board.point(hint?.column);
    });
  };
  button("worth").onclick = () => {
    setRating(!isRating);
    rate();
  };
  button("review").onclick = () => consult(api.review, showReview);

  let matchId = "";
  table.addEventListener("position", () => {
    current.abort();
    current = new AbortController();
    // A new game starts without help, so that it can count.
    if (matchId !== table.match.id) setRating(false);
    matchId = table.match.id;
    const isOver = table.game?.status !== "in_progress";
    button("hint").disabled = !table.isOpen;
    for (const id of ["hint", "worth"]) show(id, !isOver);
    show("review", isOver);
    show("review-card", false);
    table.board.point();
    rate();
  });
}

/** @type {(worth: Worth) => { text: string, className: string }} */
function describe({ outcome, plies_to_end: plies, estimate = 0 }) {
  if (!outcome) return { text: `~${estimate > 0 ? "+" : ""}${estimate.toFixed(1)}`, className: "" };
  const when = plies && outcome !== "draw" ? `\nin ${Math.ceil(plies / 2)}` : "";
  return { text: title(outcome) + when, className: outcome };
}

/** @type {(ply: Ply) => string} */
function explain({ side, column, grade, best_columns: best }) {
  const better = grade === "best" ? "" : ` Best was column ${best.join(" or ")}.`;
  return `${title(side)} played column ${column}: ${grade}.${better}`;
}
