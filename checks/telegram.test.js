// The example bot, with its real library, between a real server and a stand-in for Telegram.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";

import { eventually } from "./page-drivers.js";
import { startServer } from "./server.js";
import { startTelegram } from "./telegram.js";

const KEY = "an-operator-key-for-the-checks";
const [server, telegram, folder] = [await startServer("--api-key", KEY), await startTelegram(), mkdtempSync(`${tmpdir()}/bot-`)];
cpSync(`${import.meta.dirname}/../examples/telegram-bot`, folder, { recursive: true });
symlinkSync(`${import.meta.dirname}/node_modules`, `${folder}/node_modules`);

const env = { TELEGRAM_TOKEN: "1:token", TELEGRAM_API: telegram.url, FOURINAROW_URL: server.url, FOURINAROW_API_KEY: KEY };
const start = () => spawn(process.execPath, ["bot.js"], { cwd: folder, env, stdio: ["ignore", "ignore", "inherit"] });
let bot = start();
after(async () => {
  bot.kill("SIGKILL");
  telegram.stop();
  await server.stop();
  rmSync(folder, { recursive: true });
});

const [ann, bob] = [{ id: 7, first_name: "<Ann>" }, { id: 8, first_name: "Bob", language_code: "de" }];
const [group, alone] = [{ id: -100, type: "group" }, { id: 7, type: "private" }];

let seen = 0;
const nextMessage = async () => (await eventually("a message", () => telegram.messages[seen]), telegram.messages[seen++]);
const refusal = () => eventually("a refusal", () => telegram.answers.splice(0).find(Boolean));

test("a challenge is played to its end across a kill and a repeated update, and ranks its players in that chat", async () => {
  const challenge = telegram.say(ann, group, "/challenge", { reply_to_message: { from: bob } });
  let message = await nextMessage();
  assert.match(message.text, /^Bob, you are challenged\./);
  telegram.tap(bob, message, "Accept");
  message = await nextMessage();
  assert.deepEqual([message.text.split("\n")[0], message.entities[0].url], ["<Ann>, your turn.", "tg://user?id=7"]);
  telegram.tap(bob, message, 4);
  assert.match(await refusal(), /nicht/);

  for (const [ply, column] of [..."4343434"].entries()) {
    const tap = telegram.tap([ann, bob][ply % 2], message, column);
    message = await nextMessage();
    if (ply !== 2) continue;
    const { next } = await server.get("/v1/events", KEY);
    await eventually("the cursor to be saved", () => readFileSync(`${folder}/cursor`, "utf8") === next);
    bot.kill("SIGKILL");
    await once(bot, "exit");
    [challenge, tap].forEach(telegram.deliver);
    bot = start();
  }
  assert.match(message.text, /<Ann> wins/);
  assert.equal((await server.get("/v1/players/tg:7/matches", KEY)).matches.length, 1);

  telegram.say(bob, group, "/top");
  assert.equal((await nextMessage()).text, "Against each other\n1. <Ann> 1662?\n2. Bob 1338?");
  telegram.say(ann, alone, "/top");
  assert.match((await nextMessage()).text, /^Nobody/);
  assert.deepEqual([telegram.messages.length, readdirSync(folder).sort()], [11, ["bot.js", "cursor", "node_modules", "package.json"]]);
});

test("the computer fits the player, and answers in the same message", async () => {
  telegram.say(ann, alone, "/play");
  telegram.tap(ann, await nextMessage(), 4);
  const answered = await nextMessage();
  assert.equal(answered.text.match(/🔴|🔵/gu).length, 2);
  telegram.tap(ann, answered, "Resign");
  assert.match((await nextMessage()).text, /<Ann> resigned/);
  assert.equal((await server.get("/v1/players/tg:7", KEY)).records[0].difficulty, "strength-30");
});

test("the daily puzzle refuses a wrong column, and can be solved", async () => {
  const { id, game } = await server.get("/v1/puzzles/daily");
  const { line } = await server.get(`/v1/puzzles/${id}/solution`);
  telegram.say(ann, alone, "/puzzle");
  let message = await nextMessage();
  telegram.tap(ann, message, game.legal_columns.find((column) => column !== Number(line[0])));
  assert.match(await refusal(), /Not that one|more slowly/);
  for (let ply = 0; ply < line.length; ply += 2) {
    telegram.tap(ann, message, line[ply]);
    message = await nextMessage();
  }
  assert.match(message.text, /^Solved/);
});
