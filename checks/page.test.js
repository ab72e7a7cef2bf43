import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";

import { openPage, startBrowser } from "./browser.js";
import { startServer } from "./server.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(() => Promise.all([server.stop(), browser.close()]));

const open = (t, path = "/", options) => openPage(t, browser, server.url + path, options);
const saved = (page, key) => page.evaluate((key) => JSON.parse(localStorage.getItem(`fourinarow.${key}`)), key);
const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const click = (page, column) => page.locator(".column").nth(column - 1).click({ force: true });

/** Waits until a person may move or the game is over, with at least this many discs down. */
function settled(page, discs = 0) {
  const isSettled = (discs) =>
    document.querySelectorAll(".cell .disc").length >= discs &&
    (document.querySelector("#board[data-turn]") || !document.querySelector("#review").hidden);
  return page.waitForFunction(isSettled, discs);
}

async function choose(page, select, value) {
  const { id } = await saved(page, "match");
  await page.selectOption(select, value);
  await page.waitForFunction((id) => !localStorage.getItem("fourinarow.match").includes(id), id);
  await settled(page);
}

/** Plays to the end, with the moves of a level. */
async function playOut(page, level, drop) {
  for (await settled(page); !(await page.isVisible("#review")); ) {
    const { moves, size } = await saved(page, "match");
    await drop(page, (await server.get(`/v1/move?moves=${moves}&size=${size}&difficulty=${level}`)).column);
    await settled(page, moves.length + 1);
  }
}

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

test("a win by mouse reaches the tally and the leaderboard, under a name full of markup", async (t) => {
  const [page, name] = [await open(t), `<img src=x onerror="alert(1)"><b>&amp;</b>`];
  await page.fill("#name", name);
  await press(page, "Join");
  await shows(page, "#member-name", name);
  await playOut(page, "perfect", click);
  await shows(page, "#status", "You win!");
  assert.ok((await page.locator(".winning").count()) >= 4);
  await shows(page, "#leaders li", `${name}: 1`);
  assert.equal(await page.locator("#member img, #member b").count(), 0);

  await page.reload();
  await shows(page, "#status", "You win!");
  await shows(page, "#tally tr", /^Medium100$/);
  await press(page, "Review");
  await page.locator("#review-moves button").nth(2).click();
  await shows(page, "#note", /^Move 3\. Red played column \d: best\.$/);
  assert.equal(await page.locator(".cell .disc").count(), 3);
  await assertAccessible(page);

  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Erase me");
  await page.locator("#join").waitFor();
  assert.deepEqual(await server.get("/v1/leaderboard?difficulty=medium"), { entries: [] });
});

test("a whole game by keyboard, as blue on 7x7, with falling discs and no store", async (t) => {
  const storeless = await startServer("--database", "none");
  t.after(storeless.stop);
  const page = await openPage(t, browser, storeless.url, { reducedMotion: "no-preference" });
  await settled(page);
  for (const [select, value] of [["#opponent", "hard"], ["#size", "7x7"], ["#colour", "blue"]]) await choose(page, select, value);
  await press(page, "New game");
  await page.waitForTimeout(200);
  await playOut(page, "beginner", (page, column) => page.keyboard.press(String(column)));
  await shows(page, "#announcer", /^Hard played column \d, row \d\. Hard wins\.$/);
  await shows(page, "#tally tr", /^Hard010$/);
  assert.equal(await page.isVisible("#join"), false);
});

test("arrows choose, three keys drop, and a full column costs no turn", async (t) => {
  const page = await open(t, "/?moves=444444&difficulty=friend&unknown=1");
  await settled(page, 6);
  await page.keyboard.press("Enter");
  await shows(page, "#note", "Column 4 is full");
  for (const [index, keys] of [["ArrowLeft", "Enter"], ["ArrowRight", "ArrowRight", " "], ["ArrowDown"], ["9", "1"]].entries()) {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page, 7 + index);
  }
  assert.equal((await saved(page, "match")).moves, "4444443551");
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  await shows(page, "#status", "Red to move");
});

test("hints, ratings and undo work, and keep the game off the server", async (t) => {
  const page = await open(t);
  await page.fill("#name", "Helped");
  await press(page, "Join");
  await shows(page, "#member-name", "Helped");
  await press(page, "Hint");
  await shows(page, "#note", "Play column 4: it is the only move that forces a win");
  await press(page, "Scores");
  await shows(page, ".worth.win", /Win\sin 21/);
  await click(page, 1);
  await settled(page, 2);
  await press(page, "Undo");
  await page.waitForFunction(() => !document.querySelector(".cell .disc"));
  await playOut(page, "perfect", click);
  await page.reload();
  await shows(page, "#leaders-title", "Nobody has won yet");
  const { id, token } = await saved(page, "player");
  assert.deepEqual((await server.get(`/v1/players/${id}`, token)).records, []);
});

test("a failed request can be retried, a reload keeps the game, and a link shares it", async (t) => {
  const page = await open(t);
  await settled(page);
  await page.route("**/v1/move", (route) => route.abort(), { times: 1 });
  await click(page, 4);
  await press(page, "Try again");
  await settled(page, 2);
  const { moves } = await saved(page, "match");
  await page.reload();
  await settled(page, 2);
  await press(page, "Share");
  const other = await openPage(t, browser, await page.getAttribute("#note a", "href"));
  await settled(other, 2);
  assert.equal((await saved(other, "match")).moves, moves);

  await page.goto(`${server.url}/?moves=48`);
  await shows(page, "#note", "The link could not be used");
  assert.equal((await saved(page, "match")).moves, moves);

  // Playwright declines a question unless told otherwise.
  await page.goto(`${server.url}/?moves=1234`);
  await settled(page, 2);
  assert.equal((await saved(page, "match")).moves, moves);
  page.once("dialog", (dialog) => dialog.accept());
  await page.goto(`${server.url}/?moves=1234`);
  await shows(page, "#note", "came from a link");
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1280]) {
    test(`accessible and within the screen at ${width} px, ${colorScheme}`, async (t) => {
      const page = await open(t, "/?moves=5546&size=9x9", { colorScheme, viewport: { width, height: 740 } });
      await settled(page, 4);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await assertAccessible(page);
      await press(page, "Help");
      await shows(page, "#help-levels", "Beginner");
      await assertAccessible(page);
    });
  }
}

test("Swagger UI tries out a move, and authorizes, with no outside request", async (t) => {
  const page = await open(t, "/docs");
  await page.locator("#operations-play-make_move .opblock-summary-control").click();
  await press(page, "Try it out");
  await press(page, "Execute");
  await shows(page, ".live-responses-table", '"engine_version"');

  const player = await (await fetch(`${server.url}/v1/players`, { method: "POST", body: '{"name": "Swagger"}' })).json();
  await page.locator(".auth-wrapper .authorize").click();
  await page.fill(".auth-container input", player.token);
  await page.locator(".auth-container .authorize").click();
  await page.locator(".auth-container .btn-done").click();
  const operation = page.locator("#operations-records-get_player");
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Try it out" }).click();
  await operation.locator("input").fill(player.id);
  await operation.getByRole("button", { name: "Execute" }).click();
  await shows(page, ".live-responses-table", '"Swagger"');
});
