// The game loop. The server is the only judge: the page holds a move string, and draws what comes back.

import * as api from "./api.js";
import { Board } from "./board.js";
import { button, show, title, write } from "./dom.js";
import { save } from "./saved.js";

/** @import { Game } from "./api.js" */
/** @import { Match, Setup } from "./saved.js" */

export const FRIEND = "friend";

/** @type {(setup: Setup, moves?: string) => Match} */
export function newMatch(setup, moves = "") {
  const [seed, ...id] = crypto.getRandomValues(new Uint32Array(5));
  return { ...setup, id: id.join("-"), seed, moves, assisted: false, shared: moves !== "" };
}

/** Fires `position` whenever the game on the board has changed. */
export class Table extends EventTarget {
  board = new Board((column) => this.#drop(column));
  /** @type {Game | undefined} */
  game;
  /** Counts the steps begun, so that the answer to one that was overtaken is dropped. */
  #step = 0;
  #busy = false;

  /** @param {Match} match */
  constructor(match) {
    super();
    this.match = match;
  }

  /** Whether a person may drop a disc now. */
  get isOpen() {
    const turn = this.game?.turn;
    return !this.#busy && turn !== undefined && (this.match.opponent === FRIEND || turn === this.match.side);
  }

  /** How many moves there were before a person's latest; negative if nobody has moved. */
  get undoPoint() {
    const { moves, opponent, side } = this.match;
    const lastIsOwn = opponent === FRIEND || (moves.length % 2 === 1) === (side === "red");
    return moves.length - (lastIsOwn ? 1 : 2);
  }

  /** @param {Match} match */
  start(match) {
    this.#advance(match, () => api.referee(match));
  }

  undo() {
    if (this.undoPoint >= 0) this.start({ ...this.match, moves: this.match.moves.slice(0, this.undoPoint), assisted: true });
  }

  markAssisted() {
    this.match.assisted = true;
    save("match", this.match);
  }

  /** @param {number} column */
  #drop(column) {
    if (!this.isOpen) return;
    if (this.game?.legal_columns.includes(column)) this.#advance(this.match, () => api.referee(this.match, column));
    else write("note", `Column ${column} is full. Choose another.`);
  }

  /**
   * Asks for the next state and shows it, then lets the computer answer if it is its turn.
   * A failure changes nothing, so the same step can be tried again.
   * @param {Match} match
   * @param {() => Promise<Game>} ask
   */
  async #advance(match, ask) {
    const step = ++this.#step;
    this.#busy = true;
    show("trouble", false);
    try {
      const game = await ask();
      if (step !== this.#step) return;
      [this.match, this.game, this.#busy] = [{ ...match, moves: game.moves }, game, false];
      save("match", this.match);
      const landed = this.#show(game);
      if (game.turn && !this.isOpen) {
        this.#advance(this.match, async () => (await Promise.all([api.move(game, match.opponent, match.seed), landed]))[0].game);
      }
    } catch (error) {
      if (step !== this.#step) return;
      this.#busy = false;
      offerRetry(error, () => this.#advance(match, ask));
    }
  }

  /** @param {Game} game */
  #show(game) {
    const { opponent, side } = this.match;
    const name = (/** @type {string} */ colour) => (opponent === FRIEND ? title(colour) : colour === side ? "You" : title(opponent));
    let status = "A draw: the board is full.";
    if (game.winner) status = name(game.winner) === "You" ? "You win!" : `${name(game.winner)} wins.`;
    else if (game.turn && opponent === FRIEND) status = `${name(game.turn)} to move`;
    else if (game.turn) status = this.isOpen ? `Your move (${side})` : `${name(game.turn)} is thinking…`;

    const last = game.last_move;
    write("status", status);
    write("announcer", (last ? `${name(last.side)} played column ${last.column}, row ${last.row}. ` : "") + status);
    write("note", "");
    button("undo").disabled = this.undoPoint < 0;
    const landed = this.board.draw(game, this.isOpen);
    this.dispatchEvent(new Event("position"));
    return landed;
  }
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function offerRetry(error, retry) {
  if (!(error instanceof api.Failure)) throw error;
  show("trouble", true);
  write("trouble-text", `${error.message} Your game is safe.`);
  button("retry").onclick = () => {
    show("trouble", false);
    retry();
  };
}
