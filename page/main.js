// Starts the page: the setup, the help, and the links that share a position.

import { offerAdvice } from "./advice.js";
import * as api from "./api.js";
import { button, find, make, title, write } from "./dom.js";
import { FRIEND, Table, newMatch, offerRetry } from "./game.js";
import { keepRecords } from "./records.js";
import { load } from "./saved.js";

/** @import { Level } from "./api.js" */
/** @import { Match, Setup } from "./saved.js" */

/** @type {Setup} */
const DEFAULT_SETUP = { opponent: "medium", side: "red", size: "7x6" };
const EXTENTS = [4, 5, 6, 7, 8, 9];
const SIZES = new Set(["7x6", "7x7", ...EXTENTS.flatMap((columns) => EXTENTS.map((rows) => `${columns}x${rows}`))]);

const [opponent, colour, size] = ["opponent", "colour", "size"].map((id) => find(id, HTMLSelectElement));

/** @type {() => Setup} */
const chosenSetup = () => ({ opponent: opponent.value, side: colour.value === "blue" ? "blue" : "red", size: size.value });

async function start() {
  const [{ levels }, { store }] = await Promise.all([api.levels(), api.readiness()]);
  const opponents = [...levels.map((level) => level.name), FRIEND];
  const { match, note } = await firstMatch(opponents);
  const table = new Table(match);
  offerSetup(table, levels);
  offerAdvice(table);
  keepRecords(table, levels, store !== "disabled");
  button("undo").onclick = () => {
    table.undo();
    table.board.focus();
  };
  button("share").onclick = () => share(table.match);
  table.addEventListener("position", () => write("note", note), { once: true });
  table.start(match);
}

/**
 * The match in the link, or else the saved one, or else a new one.
 * @param {string[]} opponents
 * @returns {Promise<{ match: Match, note: string }>}
 */
async function firstMatch(opponents) {
  const saved = load("match");
  const savedGame = saved && opponents.includes(saved.opponent) ? await api.referee(saved).catch(refusal) : "";
  const match = saved && typeof savedGame !== "string" ? saved : newMatch(DEFAULT_SETUP);
  const link = new URLSearchParams(location.search);
  if (!link.has("moves") && !link.has("size")) return { match, note: "" };

  const word = (/** @type {string} */ name) => link.get(name)?.trim().toLowerCase() ?? "";
  const game = await api.referee({ moves: word("moves"), size: word("size") || DEFAULT_SETUP.size }).catch(refusal);
  // From here on the match is saved, and a reload must not go back to the link's position.
  history.replaceState(null, "", location.pathname);
  if (typeof game === "string") return { match, note: `The link could not be used. ${game}` };
  const isUnderWay = typeof savedGame !== "string" && savedGame.status === "in_progress" && match.moves.length > 1;
  const isOwn = game.moves === match.moves && game.size === match.size;
  if (isUnderWay && (isOwn || !confirm("Leave your game for the position in this link?"))) return { match, note: "" };

  const level = opponents.find((name) => name === word("difficulty")) ?? DEFAULT_SETUP.opponent;
  const linked = newMatch({ opponent: level, side: game.turn ?? "red", size: game.size }, game.moves);
  return { match: linked, note: linked.shared ? "This position came from a link, so the game will not count." : "" };
}

/**
 * Why the server refused a position. Any other failure is thrown again.
 * @type {(error: unknown) => string}
 */
function refusal(error) {
  if (error instanceof api.Failure && [400, 413, 422].includes(error.status)) return error.message;
  throw error;
}

/**
 * @param {Table} table
 * @param {Level[]} levels
 */
function offerSetup(table, levels) {
  opponent.append(...levels.map(({ name }) => new Option(`Computer: ${title(name)}`, name)), new Option("A friend, on this device", FRIEND));
  size.append(...[...SIZES].map((name) => new Option(name.replace("x", " × "), name)));
  [opponent.value, colour.value, size.value] = [table.match.opponent, table.match.side, table.match.size];
  const items = levels.map(({ name, description }) => make("li", "", make("b", "", `${title(name)}. `), description));
  find("help-levels", HTMLElement).append(...items);

  const describe = (prefix = "") => {
    colour.disabled = opponent.value === FRIEND;
    write("setup-note", prefix + (levels.find(({ name }) => name === opponent.value)?.description ?? "Take turns on this device."));
  };
  for (const select of [opponent, colour, size]) {
    select.onchange = () => {
      // A game under way is not thrown out by a slip of the finger.
      const isUnderWay = table.undoPoint >= 0 && table.game?.status === "in_progress";
      if (!isUnderWay) table.start(newMatch(chosenSetup()));
      describe(isUnderWay ? "Press New game to use this setup. " : "");
    };
  }
  button("new-game").onclick = () => {
    table.start(newMatch(chosenSetup()));
    table.board.focus();
    describe();
  };
  describe();
}

/** @param {Match} match */
async function share(match) {
  const link = new URL(`?${new URLSearchParams({ moves: match.moves, size: match.size, difficulty: match.opponent })}`, location.href).href;
  // There is no clipboard over plain HTTP, or without permission.
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  find("note", HTMLElement).replaceChildren(isCopied ? "Link copied:" : "Copy this link:", Object.assign(make("a", "", link), { href: link }));
}

function startOrOfferRetry() {
  start().catch((error) => offerRetry(error, startOrOfferRetry));
}

button("open-help").onclick = () => find("help", HTMLDialogElement).showModal();
startOrOfferRetry();
