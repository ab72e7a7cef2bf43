// Puts a match into words, for a player or for someone who watches.

import { language, t } from "../language.js";
import { opponentName } from "../opponents.js";
import { GUEST } from "../records/account.js";
import { other } from "../table/position.js";
import { COLOURS, briefEnding, countMoves, sayEnding, youAgainst, yourMove } from "./words.js";

/** @import { Match, Seat } from "../api/routes.js" */
/** @import { Names } from "./words.js" */

/** In letters. A longer name is cut, so that the rest of its sentence fits a phone. */
const LONGEST_NAME = 20;

/** @type {(seat?: Seat) => string | undefined} Isolated, so that a right-to-left name does not turn the sentence round. */
function nameAt({ name, engine } = {}) {
  if (engine) return opponentName(engine);
  if (!name || name === GUEST) return undefined;
  const letters = [...name];
  return `\u2068${letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name}\u2069`;
}

/** @type {(match: Match) => Names} */
export function names(match) {
  if (match.side) return youAgainst(match.side, nameAt(match[other(match.side)]) ?? (match.open ? t("Your opponent") : t("Your friend")));
  return { red: nameAt(match.red) ?? COLOURS.red, blue: nameAt(match.blue) ?? COLOURS.blue };
}

/** @type {(match: Match) => { name: string }} The player's opponent, for a gap in a sentence. */
export const rival = (match) => ({ name: names(match)[other(match.side ?? "blue")] });

/** @type {(match: Match) => boolean} Whether the player must move, or answer a challenge. */
export const isMyTurn = ({ state, side, game, waiting_for: awaited }) => side !== undefined && side === (state === "playing" ? game.turn : awaited);

/** @type {(match: Match) => boolean} Whether it is a search for an opponent that has found none. */
export const isUnpaired = ({ open, red, blue }) => Boolean(open) && !(red && blue);

/** @param {Match} match */
export function heading(match) {
  const { state, winner, end, side, game } = match;
  if (end === "abandoned") return isUnpaired(match) ? t("Nobody came.") : t("This game was called off.");
  if (state === "finished") return sayEnding(winner ?? "draw", names(match));
  if (state === "playing") return side && game.turn === side ? yourMove(side) : t("{name} to move", { name: names(match)[game.turn ?? "red"] });
  if (!side) return t("Waiting for a second player…");
  if (isMyTurn(match)) return t("{name} wants to play.", rival(match));
  return match.open ? t("Looking for an opponent…") : t("Waiting for your friend…");
}

/** @param {Match} match */
export function remark(match) {
  const { state, winner, end, side, deadline, game } = match;
  const [name, isOwnLoss] = [winner ? names(match)[other(winner)] : "", side !== undefined && winner !== side];
  if (end === "resigned") return isOwnLoss ? t("You resigned.") : t("{name} resigned.", { name });
  if (end === "timeout") return isOwnLoss ? t("You ran out of time.") : t("{name} ran out of time.", { name });
  if (!side) return end === "abandoned" ? "" : t("You are watching.");
  if (state !== "playing" || !deadline) return "";
  const isQuick = match.seconds_per_move < 3600;
  if (game.turn !== side) return isQuick ? "" : t("Their move will appear here, and you can leave and come back.");
  if (isQuick) return t("You have {seconds} seconds for each move.", { seconds: match.seconds_per_move });
  return t("You have until {time}.", { time: new Date(deadline).toLocaleString(language, { weekday: "long", hour: "numeric", minute: "2-digit" }) });
}

/** @type {(match: Match) => string} Against whom it is, whose turn it is, and when it last changed. */
export function describeMatch(match) {
  const who = match.side ? rival(match).name : `${names(match).red} – ${names(match).blue}`;
  return `${who}: ${[progress(match), countMoves(match.game.moves.length), ago(lastChange(match))].filter(Boolean).join(", ")}`;
}

/** @param {Match} match */
function progress(match) {
  const { state, winner, end, side, game } = match;
  if (state === "finished") return end === "abandoned" ? t("called off") : briefEnding(winner ?? "draw", names(match));
  if (state === "waiting") return isMyTurn(match) ? t("wants to play") : t("not begun");
  return isMyTurn(match) ? t("your move") : side ? t("their move") : t("{name} to move", { name: names(match)[game.turn ?? "red"] });
}

/** @type {(match: Match) => number} Each move sets the deadline afresh. */
const lastChange = ({ finished_at: finished, deadline, seconds_per_move: seconds, created_at: created }) =>
  deadline ? Date.parse(deadline) - 1000 * seconds : Date.parse(finished ?? created);

/** @param {number} time */
function ago(time) {
  const minutes = Math.max(0, (Date.now() - time) / 60_000);
  if (!Number.isFinite(minutes)) return "";
  const [count, unit] = /** @type {const} */ ([[minutes / 1440, "day"], [minutes / 60, "hour"], [minutes, "minute"]]).find(([count]) => count >= 1) ?? [0, "second"];
  return new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(-Math.floor(count), unit);
}
