// Puts a match into words, for a player or for someone who watches.

import { title } from "../dom.js";
import { GUEST } from "../records/account.js";
import { other } from "../table/position.js";
import { COLOURS, YOU, sayEnding, several, youAgainst } from "./words.js";

/** @import { Match, Seat } from "../api/routes.js" */
/** @import { Names } from "./words.js" */

/** @type {(seat?: Seat) => string | undefined} Isolated, so that a right-to-left name does not turn the sentence round. */
const nameAt = (seat) => (seat?.name && seat.name !== GUEST ? `\u2068${seat.name}\u2069` : undefined);

/** @type {(match: Match) => Names} */
export function names(match) {
  if (match.side) return youAgainst(match.side, nameAt(match[other(match.side)]) ?? "Your friend");
  return { red: nameAt(match.red) ?? COLOURS.red, blue: nameAt(match.blue) ?? COLOURS.blue };
}

/** @param {Match} match */
export function heading(match) {
  const { state, winner, end, side, game } = match;
  if (state === "waiting") return side ? "Waiting for your friend…" : "Waiting for a second player…";
  if (state === "finished") return winner || end === "full_board" ? sayEnding(winner ?? "draw", names(match)) : "This game was called off.";
  return game.turn === side ? `Your move (${side})` : `${names(match)[game.turn ?? "red"]} to move`;
}

/** @param {Match} match */
export function remark(match) {
  const { state, winner, end, side, deadline, game } = match;
  const loser = winner && names(match)[other(winner)];
  if (loser && end === "resigned") return `${loser} resigned.`;
  if (loser && end === "timeout") return `${loser} ran out of time.`;
  if (!side) return "You are watching.";
  if (state !== "playing" || !deadline) return "";
  const time = new Date(deadline).toLocaleString("en", { weekday: "long", hour: "numeric", minute: "2-digit" });
  return game.turn === side ? `You have until ${time}.` : `You play ${side}. Their move will appear here, and you can leave and come back.`;
}

/** @param {Match} match */
export function describeMatch(match) {
  const { state, winner, end, game } = match;
  const who = Object.values(names(match)).filter((name) => name !== YOU);
  const result = winner ? `${names(match)[winner]} won` : end === "full_board" ? "a draw" : "called off";
  const progress = { waiting: "not begun", playing: "unfinished", finished: result }[state];
  return `${title(who.join(" and "))}, by link: ${progress}, ${several(game.moves.length, "move")}`;
}
