// Wins and losses: always in the browser, and on the server too for a player who has given a name.

import * as api from "./api.js";
import { button, find, make, show, title, write } from "./dom.js";
import { FRIEND } from "./game.js";
import { load, save } from "./saved.js";

/** @import { Game, Level } from "./api.js" */
/** @import { Table } from "./game.js" */
/** @import { Match } from "./saved.js" */

const NO_GAMES = { win: 0, loss: 0, draw: 0 };

/**
 * @param {Table} table
 * @param {Level[]} levels
 * @param {boolean} hasStore
 */
export function keepRecords(table, levels, hasStore) {
  function showTallies() {
    const { size } = table.match;
    const tallies = load("tallies") ?? {};
    const rows = levels.map(({ name }) => {
      const { win, loss, draw } = tallies[`${size} ${name}`] ?? NO_GAMES;
      return make("tr", "", make("th", "", title(name)), ...[win, loss, draw].map((games) => make("td", "", String(games))));
    });
    write("record-size", size);
    find("tally", HTMLElement).replaceChildren(...rows);
  }

  /**
   * Does something with the server's records, sends what waits in the outbox, and shows the leaderboard.
   * @param {() => Promise<void>} [change]
   */
  async function sync(change) {
    if (!hasStore) return;
    try {
      await change?.();
      await sendOutbox();
      if (load("player")) await showLeaders(table.match);
      write("record-note", "");
    } catch (error) {
      if (!(error instanceof api.Failure)) throw error;
      if (error.status === 401) forget();
      const waiting = Object.keys(load("outbox") ?? {}).length > 0 ? " Your results will be sent later." : "";
      write("record-note", error.status === 401 ? "The server no longer knows you. Join again." : error.message + waiting);
    }
    const player = load("player");
    write("member-name", player?.name ?? "");
    show("join", !player);
    show("member", Boolean(player));
  }

  find("join", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    const form = find("join", HTMLFormElement);
    form.inert = true;
    await sync(async () => save("player", await api.signUp(find("name", HTMLInputElement).value)));
    form.inert = false;
  };
  button("leave").onclick = () => {
    const player = load("player");
    if (player && confirm("Erase your name and your games from the server?")) sync(() => api.erase(player).then(forget));
  };
  addEventListener("online", () => sync());

  let matchId = "";
  table.addEventListener("position", () => {
    const isCounted = table.game !== undefined && count(table.match, table.game);
    showTallies();
    if (isCounted || matchId !== table.match.id) sync();
    matchId = table.match.id;
  });
}

/**
 * Counts a match the first time that it ends, and tells whether this was that time.
 * @type {(match: Match, game: Game) => boolean}
 */
function count({ id, opponent, side, size, moves, assisted, shared }, game) {
  const counted = load("counted") ?? [];
  if (game.status === "in_progress" || opponent === FRIEND || shared || counted.includes(id)) return false;
  const [tallies, key] = [load("tallies") ?? {}, `${size} ${opponent}`];
  const tally = { ...NO_GAMES, ...tallies[key] };
  tally[game.winner ? (game.winner === side ? "win" : "loss") : "draw"] += 1;
  save("tallies", { ...tallies, [key]: tally });
  save("counted", [id, ...counted].slice(0, 50));
  if (load("player") && !assisted) {
    save("outbox", { ...load("outbox"), [id]: { moves, size, side, difficulty: opponent, played_at: new Date().toISOString() } });
  }
  return true;
}

/** Storing a game is idempotent, so whatever was not acknowledged is simply sent again. */
async function sendOutbox() {
  const player = load("player");
  if (!player) return;
  for (const [id, result] of Object.entries(load("outbox") ?? {})) {
    // A result is refused if this device's clock is far ahead, so it is tried without its time too. After that, the
    // server will never take it, and it must not hold up the rest.
    const ifRefused = (/** @type {() => unknown} */ next) => (/** @type {api.Failure} */ error) =>
      [409, 422].includes(error.status) ? next() : Promise.reject(error);
    await api
      .storeGame(player, id, result)
      .catch(ifRefused(() => api.storeGame(player, id, { ...result, played_at: undefined })))
      .catch(ifRefused(() => {}));
    const outbox = { ...load("outbox") };
    delete outbox[id];
    save("outbox", outbox);
  }
}

/** @param {Match} match */
async function showLeaders({ opponent, size }) {
  const level = opponent === FRIEND ? "hard" : opponent;
  const { entries } = await api.leaderboard(level, size);
  const items = entries.map(({ rank, name, wins }) => Object.assign(make("li", "", make("bdi", "", name), `: ${wins}`), { value: rank }));
  write("leaders-title", `${entries.length ? "Most wins" : "Nobody has won yet"} against ${title(level)}`);
  find("leaders", HTMLElement).replaceChildren(...items);
}

function forget() {
  save("player", undefined);
  save("outbox", undefined);
}
