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
    if (this.undoPoint < 0) return;
    const moves = this.match.moves.slice(0, this.undoPoint);
    this.start({ ...this.match, moves, assisted: true });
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
      this.match = { ...match, moves: game.moves };
      this.game = game;
      this.#busy = false;
      save("match", this.match);
      const landed = this.#show(game);
      if (game.turn && !this.isOpen) this.#advance(this.match, () => computerMove(game, match, landed));
    } catch (error) {
      if (step !== this.#step) return;
      this.#busy = false;
      offerRetry(error, () => this.#advance(match, ask));
    }
  }

  /** @param {Game} game */
  #show(game) {
    const status = this.#status(game);
    const last = game.last_move;
    const lastMove = last ? `${this.#name(last.side)} played column ${last.column}, row ${last.row}. ` : "";
    write("status", status);
    write("announcer", lastMove + status);
    write("note", "");
    button("undo").disabled = this.undoPoint < 0;
    const landed = this.board.draw(game, this.isOpen);
    this.dispatchEvent(new Event("position"));
    return landed;
  }

  /** @param {Game} game */
  #status({ winner, turn }) {
    if (winner) return this.#name(winner) === "You" ? "You win!" : `${this.#name(winner)} wins.`;
    if (!turn) return "A draw: the board is full.";
    if (this.match.opponent === FRIEND) return `${this.#name(turn)} to move`;
    return this.isOpen ? `Your move (${this.match.side})` : `${this.#name(turn)} is thinking…`;
  }

  /**
   * What the player of a colour is called.
   * @param {string} colour
   */
  #name(colour) {
    const { opponent, side } = this.match;
    if (opponent === FRIEND) return title(colour);
    return colour === side ? "You" : title(opponent);
  }
}

/**
 * The game after the computer's answer. It thinks while the person's disc falls, and moves once that has landed.
 * @param {Game} game
 * @param {Match} match
 * @param {unknown} landed
 */
async function computerMove(game, { opponent, seed }, landed) {
  const [reply] = await Promise.all([api.move(game, opponent, seed), landed]);
  return reply.game;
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
