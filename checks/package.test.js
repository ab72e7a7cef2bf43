// The npm package, installed from its tarball outside the checkout, beside the server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { openPage, startBrowser } from "./browser.js";
import { app, appUrl, dist } from "./package-app.js";
import { startServer } from "./server.js";

writeFileSync(join(app, "entry.js"), 'export * from "fourinarow";');
const { Engine, ProblemError } = await import(join(app, "entry.js"));

const server = await startServer();
const browser = await startBrowser();
const engine = await Engine.load();
await engine.loadBook("7x6");
await engine.loadPuzzles();
after(() => Promise.all([server.stop(), browser.close()]));

const send = async (method, path, body, headers) => (await fetch(server.url + path, { method, headers, body: JSON.stringify(body) })).json();

/** Every move of some whole games at every level and many strengths, as the server plays them. */
const played = [];
const levels = engine.levels().levels.map(({ name }) => ({ difficulty: name }));
for (const opponent of [...levels, ...[1, 17, 40, 55, 78, 93].map((strength) => ({ strength }))]) {
  const dear = { perfect: ["7x6", "7x6", "5x4"], expert: ["7x6", "7x7"], 93: ["7x6", "7x7"] };
  const sizes = dear[opponent.difficulty ?? opponent.strength] ?? ["7x6", "7x6", "7x7", "9x8"];
  for (const [seed, size] of sizes.entries()) {
    for (let game = { moves: "", status: "in_progress" }; game.status === "in_progress"; ) {
      const request = { moves: game.moves, size, seed, ...opponent, time_ms: 10000 };
      const reply = await send("POST", "/v1/move", request);
      played.push({ request, column: reply.column });
      game = reply.game;
    }
  }
}

test("in Node, whole games at every level and many strengths are the server's", () => {
  assert.ok(played.length > 400);
  assert.deepEqual(played.map(({ request }) => ({ request, column: engine.move(request).column })), played);
});

test("in Chromium, whole games at every level and many strengths are the server's", async (t) => {
  const page = await openPage(t, browser, appUrl);
  const replayed = await page.evaluate(async (played) => {
    const engine = await (await import("/node_modules/fourinarow/dist/index.js")).Engine.load();
    await engine.loadBook("7x6");
    return played.map(({ request }) => ({ request, column: engine.move(request).column }));
  }, played);
  assert.deepEqual(replayed, played);
});

test("the README's example gives what it says", () => {
  const [, example, said] = readFileSync(join(dist, "../README.md"), "utf8").match(/```js\n([^]*?)\/\/ (.*)\n```/);
  writeFileSync(join(app, "readme.js"), `${example}console.log('column is %d, and game.moves is "%s"', column, game.moves);`);
  assert.equal(execFileSync(process.execPath, ["readme.js"], { cwd: app, encoding: "utf8" }).trim(), said);
});

test("a win that was played offline is verified by the server", async () => {
  let game = engine.game();
  while (game.turn) game = engine.move({ moves: game.moves, difficulty: game.turn === "red" ? "perfect" : "hard", time_ms: 10000 }).game;
  const { id, token } = await send("POST", "/v1/players", { name: "On a train" });
  const claim = { moves: game.moves, difficulty: "hard", side: "red" };
  assert.equal((await send("PUT", `/v1/players/${id}/games/1`, claim, { Authorization: `Bearer ${token}` })).verified, true);
});

test("replies and problems are the server's, byte for byte", async () => {
  for (const [target, body] of [
    ["/v1/levels"],
    ["/v1/game?moves=ddec&play=3"],
    ["/v1/game", { board: ["....", "....", ".O..", ".XX."] }],
    ["/v1/analysis", { moves: "4453623", time_ms: 10000 }],
    ["/v1/analysis", { moves: "412221311343112131122323", size: "4x9" }],
    ["/v1/review", { moves: "4453623", time_ms: 10000 }],
    ["/v1/analysis", { moves: "44444326555523", lines: true, time_ms: 10000 }],
    ["/solve?pos=4453"],
    ["/v1/puzzles/daily?date=2027-01-31"],
    ["/v1/puzzles/random?seed=4294967295&theme=even_threat"],
    ["/v1/puzzles/35/attempt", { columns: [1] }],
    ["/v1/puzzles/35/solution"],
    ["/v1/puzzles/0"],
    ["/v1/board.txt?moves=4343434"],
    ["/v1/board.svg", { moves: "4453", theme: "dark" }],
    ["/v1/move", { moves: "4444444" }],
    ["/v1/move", { dificulty: "hard" }],
    ["/v1/move", { time_ms: 10001 }],
    ["/v1/move?size=3x3"],
  ]) {
    const init = body && { method: "POST", body: JSON.stringify(body) };
    const seen = async (response) => [response.status, response.headers.get("Content-Type"), await response.text()];
    assert.deepEqual(await seen(await engine.fetch(target, init)), await seen(await fetch(server.url + target, init)), target);
  }
});

test("today's puzzle is solved by its solution, once the puzzles are loaded", async () => {
  const { id } = engine.dailyPuzzle();
  const columns = [...engine.puzzleSolution(id).line].filter((_, index) => index % 2 === 0).join("");
  assert.equal(engine.attemptPuzzle(id, { columns }).result, "solved");
  assert.equal(engine.puzzle(engine.randomPuzzle({ win_in: 4 }).id).win_in, 4);
  assert.equal((await engine.fetch("/v1/puzzles/daily")).status, 200);
  const bare = await Engine.load();
  assert.throws(() => bare.puzzle(id), /load them first/);
  await assert.rejects(bare.loadPuzzles(new Uint8Array(40)), /not a file of puzzles/);
});

test("what goes wrong is thrown with its cause, and the engine goes on", async () => {
  assert.throws(() => engine.move({ moves: "48" }), (error) => error instanceof ProblemError && error.problem.ply === 2);
  await assert.rejects(engine.loadBook(new Uint8Array(40)), /not an opening book/);
  await assert.rejects(engine.loadBook("9x9"), /9x9\.book/);
  await assert.rejects(Engine.load({ tableMb: -1 }), /tableMb/);
  assert.equal(engine.move({ size: "9x9", difficulty: "perfect", time_ms: 50 }).search.cut_short, true);
  assert.ok(new Set(Array.from({ length: 20 }, () => engine.move().search.seed)).size > 15);
});

test("without its books, the package is at most 400 KB compressed", () => {
  const code = readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name));
  const bytes = code.reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
  assert.ok(code.includes("fourinarow.wasm") && bytes <= 400_000, `${bytes} bytes`);
});

test("the types accept the example, and refuse a misspelt field", () => {
  writeFileSync(join(app, "typo.ts"), 'import { Engine } from "fourinarow";\n// @ts-expect-error\n(await Engine.load()).move({ dificulty: "hard" });');
  const flags = "--strict --checkJs --noEmit --target es2023 --module nodenext".split(" ");
  execFileSync(join(import.meta.dirname, "node_modules/.bin/tsc"), [...flags, "main.js", "typo.ts"], { cwd: app, stdio: "inherit" });
});

test("the example plays a whole game from its worker, with the network gone", async (t) => {
  const page = await openPage(t, browser, appUrl);
  await page.getByText("Your move.").waitFor();
  await page.context().setOffline(true);
  await page.getByLabel("Level").selectOption("perfect");
  const status = page.getByRole("status");
  for (let turn = 0; turn < 50 && !/wins|draw/.test(await status.textContent()); turn++) {
    await page.getByRole("button", { name: String((turn % 7) + 1) }).click();
    await status.filter({ hasNotText: "Thinking" }).waitFor();
  }
  assert.equal(await status.textContent(), "blue wins.");
});
