// The board that `open_board` shows in a chat. A click calls the tool again, and then the model is told what was played.

import { find, setAttribute, title, write } from "../dom.js";
import { Board } from "../table/board.js";
import { guardPresses } from "../table/guard.js";
import { Hand } from "../table/hand.js";
import { fillIn } from "../text.js";
import { askHost, connect } from "./host.js";

/** @import { Game, Side } from "../api/routes.js" */

/**
 * @typedef {{ game: Game & { first?: Side }, column?: number, next_call?: { arguments: object } }} Turn
 * @typedef {{ content: { text?: string }[], structuredContent?: Turn, isError?: boolean }} ToolResult
 */

const board = new Board(find("board"), fillIn);
const hand = new Hand(board, play);

/** @type {Turn | undefined} Absent while no disc may be dropped. */
let openTurn;

/** @param {Turn} turn */
function showTurn(turn) {
  const { game, column } = turn;
  openTurn = turn.next_call && turn;
  board.draw({ ...game, winning: game.winning_cells }, Boolean(openTurn));
  hand.follow();
  const state = game.turn ? `Your move (${game.turn})` : game.winner ? `${title(game.winner)} wins.` : "A draw: the board is full.";
  write("status", column ? `The computer played column ${column}. ${state}` : state);
  setAttribute(find("status"), "data-side", game.turn ?? game.winner);
  write("note", "");
}

/** @param {number} column */
async function play(column) {
  const turn = openTurn;
  if (!turn) return;
  openTurn = undefined;
  write("status", "The computer is thinking…");
  /** @type {ToolResult | undefined} */
  const result = await askHost("tools/call", { name: "open_board", arguments: { ...turn.next_call?.arguments, play: column } }).catch(() => {});
  if (!result?.structuredContent) {
    showTurn(turn);
    return write("note", explain(result));
  }
  showTurn(result.structuredContent);
  const text = `On the board in the chat, the user played column ${column}. ${result.content[0].text}`;
  // A host need not support this, and the game goes on without it.
  askHost("ui/update-model-context", { content: [{ type: "text", text }] }).catch(() => {});
}

/** @type {(refused?: ToolResult) => string} The second block of a refusal is the problem, as JSON. */
function explain(refused) {
  const problem = JSON.parse(refused?.content[1]?.text ?? "{}");
  return problem.message ?? "That did not work. Try again.";
}

guardPresses();
connect((/** @type {ToolResult} */ result) => (result.structuredContent ? showTurn(result.structuredContent) : write("status", explain(result))));
