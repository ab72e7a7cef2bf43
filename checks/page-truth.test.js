// The page shows and stores only what is so, whatever the timing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "./page-drivers.js";
import { PHONE, button, confirmed, discs, drop, join, myTurn, nearlyOver, press, saved, savedAll, secondTab, server, shows, visit } from "./page-visit.js";

const { game, last } = await nearlyOver();
const day = () => new Date().toLocaleDateString("sv");
const soloOf = async (page) => (await server.get("/v1/me", (await savedAll(page, "player"))[0].token)).solo;

test("an outcome that is proved without its length has no length, and the scores on 9x9 do not overlap", async (t) => {
  const page = await visit(t, "/?moves=55&size=9x9", { ...PHONE, locale: "de" });
  const worths = [{ outcome: "win" }, { outcome: "draw" }, { estimate: -1 }, { outcome: "loss", plies_to_end: 40 }];
  const columns = Array.from({ length: 9 }, (_, index) => ({ column: index + 1, ...worths[index % 4] }));
  await page.route(/v1\/analysis/, (route) => route.fulfill({ json: { columns } }));
  await myTurn(page, 2);
  await press(page, "Bewerten");
  await shows(page, ".worth", /^Sieg$/);
  const spills = ({ firstChild, clientWidth }) => firstChild.getBoundingClientRect().width > clientWidth - 2;
  const spilling = (await Promise.all((await page.locator(".worth").all()).map((worth) => worth.evaluate(spills)))).filter(Boolean);
  assert.deepEqual(spilling, []);
});

test("one game that is finished in the same way in two tabs is one result", async (t) => {
  const page = await visit(t, "/", { saved: { game } });
  await join(page, "Twice");
  const tabs = [page, await secondTab(page)];
  for (const tab of tabs) await drop(tab, last);
  for (const tab of tabs) await shows(tab, "#note", "This win is on the leaderboard.");
  assert.deepEqual([(await savedAll(page, "result")).length, (await soloOf(page)).wins], [1, 1]);
});

test("a winning disc that is dropped offline counts, even after New game", async (t) => {
  const page = await visit(t, "/", { saved: { game } });
  await myTurn(page, game.moves.length);
  await page.context().setOffline(true);
  await drop(page, last);
  await press(page, "New game");
  await page.context().setOffline(false);
  await shows(page, "#tally", "Medium100");
  await shows(page, "#shelf", "You won");
});

test("a win that is on its way during Reset does not stay on the server, and Reset keeps the puzzle streak", async (t) => {
  const page = await visit(t, "/", { saved: { game, [`solved.${day()}`]: { id: day() } } });
  await join(page, "Slow");
  let held;
  await page.route(/\/games\/./, (route) => (held = route));
  await drop(page, last);
  await eventually("the win to be sent", () => held);
  await confirmed(page, "Reset");
  await shows(page, "#tally", "Medium000");
  const resetAgain = page.waitForResponse((response) => response.request().method() === "DELETE");
  await held.continue();
  await resetAgain;
  assert.equal((await soloOf(page)).wins, 0);
  await button(page, "Daily puzzle ✓").waitFor();
});

test("after Erase me no game comes back, from this tab or another", async (t) => {
  const page = await visit(t, "/", { saved: { game } });
  await join(page, "Gone");
  await drop(page, last);
  await shows(page, "#note", "This win is on the leaderboard.");
  const tab = await secondTab(page);
  await confirmed(page, "Erase me");
  for (const each of [page, tab]) {
    await myTurn(each, 0);
    await each.reload();
    await press(each, "New game");
  }
  assert.deepEqual([await savedAll(page, "shelf"), await savedAll(page, "result")], [[], []]);
});

test("the daily puzzle loses its tick at midnight", async (t) => {
  const page = await visit(t, "/", { saved: { [`solved.${day()}`]: { id: day() } }, prepare: (page) => page.clock.install() });
  await button(page, "Daily puzzle ✓").waitFor();
  await page.clock.fastForward(24 * 3600_000);
  await button(page, "Daily puzzle").waitFor();
});

test("a stranger's game shows their result, and leaves my setup alone", async (t) => {
  const setup = { opponent: "easy", side: "blue", size: "6x5" };
  for (const [moves, status] of [["1212121", "Red wins."], ["12", "Your move (red)"]]) {
    const page = await visit(t, `/?moves=${moves}&size=7x6&difficulty=hard&side=red`, { saved: { setup } });
    await shows(page, "#status", status);
    assert.deepEqual(await saved(page, "setup"), setup);
  }
});

test("a former member can reset their record once the server has no store", async (t) => {
  const prepare = async (page) => {
    await page.route(/readyz/, (route) => route.fulfill({ json: { store: "disabled" } }));
    await page.route(/v1\/players/, (route) => route.fulfill({ status: 501, json: { code: "store_disabled" } }));
  };
  const page = await visit(t, "/", { saved: { game, "player.a": { id: "a", name: "Former", token: "t", listed: true } }, prepare });
  await drop(page, last);
  await shows(page, "#tally", "Medium100");
  await confirmed(page, "Reset");
  await shows(page, "#tally", "Medium000");
});

test("games of one move push no game under way off the list", async (t) => {
  const starts = Array.from({ length: 8 }, (_, index) => [`shelf.${index}`, { id: `${index}`, touched: 2, game: { ...game, id: `${index}`, moves: "44" } }]);
  const page = await visit(t, "/", { saved: { "shelf.saved": { id: "saved", touched: 1, game }, ...Object.fromEntries(starts) } });
  await drop(page, 1);
  await myTurn(page, 2);
  assert.deepEqual([(await savedAll(page, "shelf")).length, (await saved(page, "shelf.saved")).game.moves], [9, game.moves]);
});

test("a second Enter or tap lands on nothing", async (t) => {
  const page = await visit(t, "/?moves=44&difficulty=friend", PHONE);
  const enterTwice = async () => {
    await sleep(410);
    for (let press = 0; press < 2; press++) await page.keyboard.press("Enter", { delay: 60 });
    await page.locator("#board[data-turn]").waitFor();
  };
  await myTurn(page, 2);
  await page.focus(".chosen");
  await enterTwice();
  assert.equal(await discs(page), 3);
  await button(page, "Undo").focus();
  await enterTwice();
  assert.equal(await discs(page), 2);

  await button(page, "Daily puzzle").dblclick({ delay: 60 });
  await shows(page, "#status", "Win in");
  const { puzzle, attempt } = await saved(page, "game");
  assert.equal(attempt, undefined);
  const { line } = await server.get(`/v1/puzzles/${puzzle.id}/solution`);
  await drop(page, puzzle.game.legal_columns.find((column) => column !== Number(line[0])));
  await button(page, "Take it back").dblclick({ delay: 60 });
  await shows(page, "#status", "Win in");
  assert.equal((await saved(page, "game")).hasSeenSolution, undefined);
});
