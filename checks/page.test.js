// Playing on the page: the board, its keys, waiting for the server, links, the review and the layout.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { openPage } from "./browser.js";
import { PHONE, SIDEWAYS, assertAccessible, assertInSight, browser, button, column, discs, drop, hasFocus, myTurn } from "./page-visit.js";
import { nearlyOver, press, saved, server, shows, visit } from "./page-visit.js";

const LOST = await nearlyOver({ opponent: "hard", skill: "beginner", side: "blue" });
const sharedLink = async (page) => {
  await press(page, "Share");
  return (await page.getAttribute("#note a", "href")).slice(server.url.length);
};

test("the server holds every file of the page", async () => {
  const folder = `${import.meta.dirname}/../page`;
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css|svg)$/.test(name) && name !== "docs.js")) {
    assert.equal(await (await fetch(`${server.url}/page/${name}`)).text(), readFileSync(`${folder}/${name}`, "utf8"), name);
  }
});

test("arrows choose, three keys drop, and a full column costs no turn", async (t) => {
  const page = await visit(t, "/?moves=444444&difficulty=friend&unknown=1");
  await drop(page, "Enter");
  await shows(page, "#note", "Column 4 is full");
  for (const [index, keys] of [["ArrowLeft", "Enter"], ["ArrowRight", "ArrowRight", " "], ["ArrowDown"], ["9", "1"]].entries()) {
    for (const key of keys) await page.keyboard.press(key);
    await myTurn(page, 7 + index);
  }
  assert.equal((await saved(page, "game")).moves, "4444443551");
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  await shows(page, "#announcer", /^Blue played column 1, row 1\. Red to move$/);
});

test("keys play no disc from outside the board, after a refused name, or with the board out of sight", async (t) => {
  const page = await visit(t, "/", { viewport: { width: 360, height: 500 } });
  const pressAll = async () => {
    for (const key of ["ArrowDown", " ", "4", "Enter"]) await page.keyboard.press(key);
  };
  await myTurn(page, 0);
  await pressAll();

  await column(page, 4).focus();
  await page.evaluate(() => scrollTo(0, 450));
  await pressAll();

  await page.fill("#name", " ");
  await press(page, "Join");
  await shows(page, "#name-complaint", "A name needs 1 to 64");
  await page.keyboard.press("4");
  assert.equal(await page.inputValue("#name"), " 4");
  assert.equal(await discs(page), 0);
});

test("a double tap plays one disc, and a later tap another", async (t) => {
  const page = await visit(t, "/?size=7x6&difficulty=friend", PHONE);
  const { x, y } = await column(page, 4).boundingBox();
  const input = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [seconds, count] of [[0, 1], [0.25, 1], [1, 2]]) {
    await page.locator("#board[data-turn]").waitFor();
    for (const type of ["mousePressed", "mouseReleased"]) {
      await input.send("Input.dispatchMouseEvent", { type, x: x + 20, y: y + 100, button: "left", clickCount: 1, timestamp: start + seconds });
    }
    assert.equal(await discs(page), count);
  }
});

test("there is a way back from New game and from a change of setup", async (t) => {
  const page = await visit(t, "/", { saved: { game: LOST.game } });
  await myTurn(page, LOST.game.moves.length);
  await page.selectOption("#size", "7x7");
  await shows(page, "#setup-note", "Press New game to use this setup");
  await press(page, "New game");
  await myTurn(page, 1);
  assert.equal(await page.locator(".cell").count(), 49);
  await press(page, "Back to your last game");
  await drop(page, LOST.last);
  await shows(page, "#status", "Hard wins.");

  await page.selectOption("#opponent", "easy");
  await myTurn(page, 1);
  await drop(page, 4);
  await myTurn(page, 3);
  await page.reload();
  await page.getByRole("button", { name: /^Hard: Hard won, \d+ moves$/ }).click();
  await shows(page, "#status", "Hard wins.");
  await shows(page, "#shelf", "Easy: unfinished, 3 moves");
  await shows(page, "#tally tr", /^Hard010$/);
});

test("a disc drops at once on a slow server, and a failure shows, is tried again, and keeps the focus", async (t) => {
  const page = await visit(t, "/", { prepare: (page) => page.clock.install() });
  await myTurn(page, 0);
  await page.clock.pauseAt(Date.now() + 60_000);
  const held = new Promise((hold) => page.route("**/v1/game", hold, { times: 1 }));
  await column(page, 4).click();
  assert.equal(await discs(page), 1);
  await page.clock.runFor(1600);
  await shows(page, "#trouble", "Waiting for the server…");

  await page.route("**/v1/move", (route) => route.fulfill({ status: 502, body: "<h1>Bad gateway</h1>" }), { times: 2 });
  await (await held).continue();
  await shows(page, "#trouble", "The server could not be reached. Your game is safe.");
  await shows(page, "#status", /^Paused$/);
  await Promise.all([page.waitForResponse("**/v1/move"), page.clock.runFor(2000)]);
  await press(page, "Try again");
  await myTurn(page, 2);
  assert.ok(await hasFocus(page, ".column"));
  assert.equal(await page.innerText("#trouble"), "");
});

test("a link keeps the sides, while the computer thinks and after a loss", async (t) => {
  const page = await visit(t, "/", { saved: { game: LOST.game } });
  const held = new Promise((hold) => page.route("**/v1/move", hold, { times: 1 }));
  await drop(page, LOST.last);
  const other = await visit(t, await sharedLink(page));
  await shows(other, "#status", "Hard wins.");

  await (await held).continue();
  await shows(page, "#status", "Hard wins.");
  const link = await sharedLink(page);
  await other.goto(server.url + link);
  await shows(other, "#status", "Hard wins.");
  await shows(other, "#note", "came from a link, so it does not count");
  await shows(other, "#tally tr", /^Hard000$/);

  await other.goto(server.url + link.replace("&side=blue", ""));
  await shows(other, "#status", "Red wins.");
});

test("a bad link says so and leaves the game, and a good one puts the game on the shelf", async (t) => {
  const page = await visit(t, "/?moves=48", { saved: { game: LOST.game } });
  await shows(page, "#notice", "The link could not be used");
  await myTurn(page, LOST.game.moves.length);
  await page.goto(`${server.url}/?moves=1234`);
  await myTurn(page, 4);
  await shows(page, "#shelf", "Hard: unfinished");
});

test("scores are in words, large enough to read, and explained", async (t) => {
  const page = await visit(t, "/", PHONE);
  await press(page, "Hint");
  await shows(page, "#note", "It is the only move that forces a win");
  await drop(page, "Enter");
  await myTurn(page, 2);
  await press(page, "Undo");
  await myTurn(page, 0);
  await press(page, "Scores");
  await shows(page, ".worth.win", /Win\sin 21/);
  await shows(page, "#note", "how the game ends if you play there");

  await page.route("**/v1/analysis", (route) => route.continue({ postData: { ...route.request().postDataJSON(), time_ms: 20 } }));
  await page.selectOption("#size", "9x9");
  await press(page, "Scores");
  await shows(page, ".worth", /^(Good|Even|Poor)\?$/);
  await shows(page, "#note", "A question mark is the computer's guess");
  assert.ok(await page.locator(".worth").first().evaluate((label) => parseFloat(getComputedStyle(label).fontSize) >= 12));
});

test("a review that proves too little says that it could not tell", async (t) => {
  const page = await visit(t, "/?moves=1213141&size=7x7&side=blue");
  const withoutTheOpening = async (route) => {
    const json = await (await route.fetch({ postData: { ...route.request().postDataJSON(), time_ms: 50 } })).json();
    json.plies = json.plies.map((ply) => ({ ...ply, grade: "best", exact: ply.ply > 4 }));
    await route.fulfill({ json: { ...json, summary: { exact: false, lessons: [] } } });
  };
  await page.route("**/v1/review", withoutTheOpening, { times: 1 });
  await press(page, "Review");
  await shows(page, ".verdict", /could not tell where the game turned/);

  await page.route("**/v1/review", (route) => route.continue({ postData: { ...route.request().postDataJSON(), time_ms: 300 } }));
  await press(page, "Look deeper");
  await button(page, "Look deeper").waitFor({ state: "detached" });
  assert.match(await page.textContent(".verdict"), /turned at move [246]\.|could not tell/);
});

test("the coach gives the reason, marks its cells, and steps through the better line and the refutation", async (t) => {
  const page = await visit(t, "/?moves=3322441&size=5x4&side=blue");
  const { text, cells, best_line: better, refutation } = (await server.get("/v1/review?moves=3322&size=5x4&lines=true")).plies[3];
  // As if time had run out, so that the page has to ask for this line.
  const withoutBetterLines = async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, plies: json.plies.map((ply) => ({ ...ply, best_line: undefined })) } });
  };
  await page.route("**/v1/review", withoutBetterLines, { times: 1 });
  await press(page, "Review");
  await shows(page, ".comment", text);
  assert.ok(cells.length > 0);
  assert.equal(await page.locator(".marked").count(), cells.length);
  for (const { column: number, row } of cells) assert.match(await column(page, number).locator(".cell").nth(4 - row).getAttribute("class"), /marked/);

  await press(page, "Better line");
  await shows(page, "#status", `Better line: 1 of ${better.length}`);
  assert.equal(await column(page, better[0]).locator("[data-number='1']").count(), 1);
  assert.equal(await discs(page), 4);
  await press(page, "Back to the game");
  await press(page, "What it allows");
  await shows(page, "#note", "Red wins");
  for (let step = 1; step < refutation.length; step++) await press(page, "Next");
  assert.deepEqual([await discs(page), await page.locator("[data-number]").count()], [4 + refutation.length, refutation.length]);
  assert.ok((await page.locator(".winning").count()) >= 4);
});

test("the daily puzzle is that of the player's date, forgives a wrong disc, outlasts a reload, and leads to another", async (t) => {
  const prepare = (page) => page.clock.setFixedTime("2026-03-01T20:00:00Z");
  const page = await visit(t, "/", { ...PHONE, timezoneId: "Asia/Tokyo", saved: { "solved.2026-03-01": { id: "2026-03-01" } }, prepare });
  const { id, game, win_in: winIn } = await server.get("/v1/puzzles/daily?date=2026-03-02");
  const { line } = await server.get(`/v1/puzzles/${id}/solution`);
  await press(page, "Daily puzzle");
  await shows(page, "#status", `Win in ${winIn} moves (${game.turn})`);
  await assertInSight(page, "#board", "#actions");
  await drop(page, game.legal_columns.find((column) => column !== Number(line[0])));
  await press(page, "Take it back");
  for (let ply = 0; ply < line.length; ply += 2) {
    await myTurn(page, game.moves.length + ply);
    if (ply === 2) await page.reload();
    await drop(page, line[ply]);
  }
  await shows(page, "#status", "Solved!");
  await shows(page, "#note", "That is 2 days in a row.");
  await button(page, "Daily puzzle ✓").waitFor();

  await press(page, "Another puzzle");
  await press(page, "Solution");
  await shows(page, "#status", /^Solution: 1 of \d+$/);
  await press(page, "Back to the puzzle");
  await shows(page, "#status", /^Win in/);
});

for (const [name, screen, colorScheme] of [["a phone", PHONE, "light"], ["a phone on its side", SIDEWAYS, "dark"], ["a desktop", {}, "dark"]]) {
  test(`on ${name}, ${colorScheme}, the board is in sight with its buttons and with the review`, async (t) => {
    const game = { kind: "local", id: "won", opponent: "medium", side: "red", size: "7x6", seed: 1, moves: "4455667", ending: "red" };
    const page = await visit(t, "/", { saved: { game }, ...screen, colorScheme });
    await shows(page, "#status", "You win!");
    await assertInSight(page, "#status", "#board", "#actions");
    await assertAccessible(page);

    await press(page, "Review");
    await shows(page, ".verdict", "The game turned at move 4.");
    await shows(page, "#status", /^Move 4 of 7$/);
    await assertInSight(page, "#status", "#board", "#actions", ".strip", ".comment");
    await page.keyboard.press("ArrowLeft");
    await shows(page, ".comment", /^You played column 5: /);
    assert.equal(await discs(page), 3);
    if (screen === PHONE) await assertAccessible(page);
    await press(page, "Close review");
    await shows(page, "#status", "You win!");

    await page.selectOption("#size", "9x9");
    await myTurn(page, 0);
    await page.evaluate(() => scrollTo(0, 0));
    await assertInSight(page, "#status", "#board", "#actions");
    await press(page, "Help");
    await shows(page, "#help-levels", "Beginner");
    if (screen === SIDEWAYS) await assertAccessible(page);
  });
}

test("Swagger UI tries out a move, authorizes and follows a match, with no outside request", async (t) => {
  const page = await openPage(t, browser, `${server.url}/docs`);
  const press = (element, selector) => element.locator(selector).dispatchEvent("click");
  async function tryOut(name, reply, input) {
    const operation = page.locator(`#operations-${name}`);
    await press(operation, ".opblock-summary-control");
    await press(operation, ".try-out__btn");
    if (input) await operation.locator("input").fill(input);
    await operation.locator(".execute").click();
    await shows(operation, ".live-responses-table", reply);
  }
  await tryOut("play-make_move", '"engine_version"');

  const player = await (await fetch(`${server.url}/v1/players`, { method: "POST", body: '{"name": "Swagger"}' })).json();
  await press(page, ".auth-wrapper .authorize");
  await page.fill(".auth-container input", player.token);
  await press(page, ".auth-container .authorize");
  await press(page, ".auth-container .btn-done");
  await tryOut("records-get_player", '"Swagger"', player.id);
  await tryOut("matches-create_match", '"invite"');
  await tryOut("matches-resign_match", '"abandoned"');
});
