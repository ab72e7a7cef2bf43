// A Telegram bot for Four in a Row. The server keeps the players and the games, and the bot keeps only its place in the
// feed of events. docs/telegram.md says how to run it.

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { Bot, GrammyError, InlineKeyboard } from "grammy";

const { TELEGRAM_TOKEN = "", TELEGRAM_API, FOURINAROW_API_KEY, FOURINAROW_URL = "http://127.0.0.1:8080", CURSOR_FILE = "cursor" } = process.env;
const bot = new Bot(TELEGRAM_TOKEN, { client: TELEGRAM_API ? { apiRoot: TELEGRAM_API } : {} });

class Refusal extends Error {
  /** @param {{ code: string, detail: string, message?: string }} problem */
  constructor({ code, detail, message = detail }) {
    super(message);
    this.code = code;
  }
}

/**
 * Calls the server. Every request is safe to repeat, so one that fails in passing is simply sent again.
 * @type {(method: string, path: string, fields?: Record<string, any>, headers?: Record<string, string>) => Promise<any>}
 */
async function api(method, path, fields = {}, headers = {}) {
  for (; ; await sleep(1000)) {
    try {
      const url = `${FOURINAROW_URL}/v1/${path}?${new URLSearchParams(fields)}`;
      const response = await fetch(url, { method, headers: { ...headers, Authorization: `Bearer ${FOURINAROW_API_KEY}` } });
      if (response.ok) return await (path.endsWith(".txt") ? response.text() : response.json());
      if (response.status < 500) throw new Refusal(await response.json());
    } catch (error) {
      if (error instanceof Refusal) throw error;
      console.error(`The server cannot be reached: ${error}`);
    }
  }
}

/** @type {(who: { id: number }) => string} The id of a user as a player, or of a chat as a group. */
const idOf = ({ id }) => `tg:${id}`;

/** @type {(id: string) => string} */
const telegramId = (id) => id.slice("tg:".length);

/** @type {(user: import("grammy/types").User) => Promise<string>} Makes or renames a player. A refused name gives way to a plain one. */
async function enrol(user) {
  await api("PUT", `players/${idOf(user)}`, { name: user.first_name }).catch(() => api("PUT", `players/${idOf(user)}`, { name: "Player" }));
  return idOf(user);
}

/** @type {(columns: number[], data: string) => InlineKeyboard} */
const columnButtons = (columns, data) => InlineKeyboard.from([columns.map((column) => InlineKeyboard.text(`${column}`, `${data}${column}`))]);

// What the players ask for. None of this posts a match: that is left to the feed, so nothing is posted twice.

bot.use(async (context, next) => {
  let text;
  try {
    await next();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    text = error.message;
  }
  if (context.callbackQuery) await context.answerCallbackQuery({ text });
  else if (text) await context.reply(text);
});

bot.command(["start", "help"], (context) =>
  context.reply("/play the computer\n/challenge someone, as a reply to their message\n/puzzle of the day\n/top players in this chat"),
);

bot.command(["play", "challenge"], async (context) => {
  if (!context.from) return;
  const [red, rival] = [await enrol(context.from), context.msg.reply_to_message?.from];
  const isChallenge = context.hasCommand("challenge");
  if (isChallenge && (!rival || rival.is_bot || rival.id === context.from.id)) return context.reply("Send /challenge as a reply to your opponent's message.");
  const against = isChallenge && rival ? { blue: await enrol(rival), challenger: red, rated: true } : { difficulty: "auto" };
  // Telegram sends an update again if the bot dies before confirming it. With this key, that makes no second match.
  await api("POST", "matches", { red, group: idOf(context.chat), ...against }, { "Idempotency-Key": `tg:${context.me.id}:${context.update.update_id}` });
});

bot.callbackQuery(/^play:(\w+):(\d+):(\d)$/, ({ from, match: [, id, ply, play] }) =>
  api("PUT", `matches/${id}/moves/${ply}`, { play, player: idOf(from), lang: from.language_code ?? "en" }),
);

bot.callbackQuery(/^(join|abort|resign|rematch):(\w+)$/, ({ from, match: [, action, id] }) =>
  api("POST", `matches/${id}/${action}`, { player: idOf(from), lang: from.language_code ?? "en" }),
);

bot.command("top", async (context) => {
  const lines = [];
  for (const [kind, title] of [["matches", "Against each other"], ["solo", "Against the computer"]]) {
    const { entries } = await api("GET", "ratings", { kind, group: idOf(context.chat), limit: 10 });
    if (entries.length > 0) lines.push(title);
    for (const { rank, name, rating, provisional } of entries) lines.push(`${rank}. ${name} ${rating}${provisional ? "?" : ""}`);
  }
  await context.reply(lines.join("\n") || "Nobody has finished a game here yet. Try /play.");
});

/** @type {(id: string, game: any, columns: string, text: string) => Promise<[string, { reply_markup: InlineKeyboard }]>} The buttons carry the columns so far. */
async function puzzleMessage(id, game, columns, text) {
  const board = await api("GET", "board.txt", { moves: game.moves });
  return [`${text}\n${board}`, { reply_markup: columnButtons(game.legal_columns, `puzzle:${id}:${columns}`) }];
}

bot.command("puzzle", async (context) => {
  const { id, game, win_in: moves } = await api("GET", "puzzles/daily");
  await context.reply(...(await puzzleMessage(id, game, "", `Win in ${moves} moves.`)));
});

bot.callbackQuery(/^puzzle:(\w+):(\d+)$/, async (context) => {
  const [, id, columns] = context.match;
  const { result, game, text } = await api("POST", `puzzles/${id}/attempt`, { columns });
  if (result === "wrong") throw new Refusal({ code: result, detail: text });
  await context.editMessageText(...(await puzzleMessage(id, game, columns, text)));
});

// What happens in the matches.

/** @type {(match: any) => InlineKeyboard} */
function matchButtons({ id, state, end, game }) {
  const keyboard = new InlineKeyboard();
  if (state === "waiting") return keyboard.text("Accept", `join:${id}`).text("Decline", `abort:${id}`);
  if (state === "finished") return end === "abandoned" ? keyboard : keyboard.text("Rematch", `rematch:${id}`);
  const [label, action] = game.moves.length < 2 ? ["Call it off", "abort"] : ["Resign", "resign"];
  return columnButtons(game.legal_columns, `play:${id}:${game.moves.length + 1}:`).row().text(label, `${action}:${id}`);
}

/** @param {any} match */
async function post(match) {
  // After a pause, the feed has events that later ones have overtaken.
  if (match.state !== "finished" && (await api("GET", `matches/${match.id}`)).version !== match.version) return;
  const { id, name = "Player" } = match[match.state === "playing" ? match.game.turn : match.waiting_for] ?? {};
  const call = id ? `${name}, ${match.state === "playing" ? "your turn" : "you are challenged"}.\n` : "";
  // A mention notifies the player. As an entity, it leaves their name as plain text.
  const entities = id ? [{ type: /** @type {const} */ ("text_link"), offset: 0, length: name.length, url: `tg://user?id=${telegramId(id)}` }] : [];
  const text = call + (await api("GET", `matches/${match.id}/board.txt`));
  for (; ; await sleep(2000)) {
    try {
      return void (await bot.api.sendMessage(telegramId(match.group), text, { entities, reply_markup: matchButtons(match) }));
    } catch (error) {
      console.error(`A message was not sent: ${error}`);
      // A chat that has removed the bot must not hold up the others.
      if (error instanceof GrammyError && [400, 403].includes(error.error_code)) return;
    }
  }
}

/** @type {(cursor: string) => string} Renaming is atomic, so a kill cannot leave half a cursor. */
function save(cursor) {
  writeFileSync(`${CURSOR_FILE}.new`, cursor);
  renameSync(`${CURSOR_FILE}.new`, CURSOR_FILE);
  return cursor;
}

let cursor = existsSync(CURSOR_FILE) ? readFileSync(CURSOR_FILE, "utf8") : save((await api("GET", "events")).next);
bot.catch(({ error }) => console.error(error));
bot.start();
for (;;) {
  const { events, next } = await api("GET", "events", { after: cursor, wait_ms: 25_000 }).catch((refusal) => {
    if (refusal.code !== "cursor_expired") throw refusal;
    return { events: [], next: "0" };
  });
  for (const { id, match } of events) {
    if (match.group?.startsWith("tg:")) await post(match);
    save(id);
  }
  cursor = save(next);
}
