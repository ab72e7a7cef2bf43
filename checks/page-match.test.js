// Playing a friend by link, each in a browser profile of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, assertAccessible, assertInSight, button, confirmed, discs, drop, join, myTurn, press, saved, savedAll } from "./page-visit.js";
import { secondTab, server, shows, visit } from "./page-visit.js";

async function invite(host) {
  await press(host, "Play a friend by link");
  return (await host.getAttribute("#note a", "href")).slice(server.url.length);
}

/** The two pages once their match has begun, red's first. */
async function seated(...pages) {
  for (const page of pages) await shows(page, "#status", /Your move| to move/);
  return (await saved(pages[0], "game")).match.side === "red" ? pages : pages.reverse();
}

test("one tap makes a link; the game is live, outlasts a reload and a lost connection, and ends in a rematch", async (t) => {
  const host = await visit(t, "/", PHONE);
  const link = await invite(host);
  await assertInSight(host, "#board", "#note a");
  await assertAccessible(host);
  await host.reload();
  await shows(host, "#note a", link);
  const [red, blue] = await seated(host, await visit(t, `${link}.`));
  await drop(red, 1);
  await myTurn(blue, 1);
  await blue.route(/v1\/matches\//, (route) => route.abort(), { times: 1 });
  await blue.reload();
  await shows(blue, "#trouble", "The server could not be reached.");
  await blue.evaluate(() => dispatchEvent(new Event("online")));
  await blue.locator("#trouble[data-state=idle]").waitFor({ state: "attached" });
  await drop(blue, 2);

  await myTurn(red, 2);
  await red.context().setOffline(true);
  await drop(red, 1);
  await shows(red, "#trouble", "The server could not be reached. Your game is safe.");
  assert.deepEqual([await discs(red), await discs(blue)], [3, 2]);
  await red.context().setOffline(false);
  await myTurn(blue, 3);

  const late = await visit(t, link);
  await shows(late, "#note", "The seat is no longer free. You are watching.");
  assert.deepEqual(await savedAll(late, "player"), []);
  for (const [page, column] of [[blue, 2], [red, 1], [blue, 2], [red, 1]]) await drop(page, column);
  await shows(red, "#status", "You win!");
  await shows(blue, "#status", "Your friend wins.");
  await shows(late, "#status", "Red wins.");

  await press(blue, "Rematch");
  await shows(red, "#note", "Your friend wants a rematch.");
  await press(red, "Rematch");
  await shows(blue, "#status", "Your move (red)");
  await drop(blue, 4);
  await drop(red, 4);
  await confirmed(red, "Resign");
  await shows(blue, "#note", "Your friend resigned.");
});

test("a match waits on the shelf, shows a name as text, and lets a guest join the leaderboard and be erased", async (t) => {
  const [host, friend] = [await visit(t), await visit(t)];
  await join(host, "<b>Host</b>");
  const link = await invite(host);
  await shows(await secondTab(host, link), "#status", "Waiting for your friend");
  await press(host, "New game");
  await myTurn(host, 0);

  await friend.goto(`${server.url}/#match=${"0".repeat(32)}&invite=x`);
  await shows(friend, "#notice", "This server has no such game.");
  await friend.goto(server.url + link);
  await shows(friend, "#status", / to move/);
  assert.equal(await friend.isVisible("#notice"), false);
  const [guest] = await savedAll(friend, "player");
  await join(friend, "Named");
  assert.deepEqual((await savedAll(friend, "player")).map(({ token, name, listed }) => [token, name, listed]), [[guest.token, "Named", true]]);

  await press(host, "Back to your last game");
  const [red, blue] = await seated(host, friend);
  await drop(red, 4);
  await myTurn(blue, 1);
  if (friend === blue) await drop(friend, 4);
  await shows(friend, "#status", /<b>Host<\/b>. to move/);
  await confirmed(friend, "Erase me");
  await shows(host, "#status", "You win!");
  await button(friend, "Join").waitFor();
});

/** Two pages in a match that red has just won. */
async function finished(t) {
  const red = await visit(t);
  const blue = await visit(t, await invite(red));
  for (const [ply, column] of [..."1212121"].entries()) await drop([red, blue][ply % 2], column);
  await shows(blue, "#status", "wins.");
  return [red, blue];
}

test("a match off the table says whose turn it is, in its row and in the title, and a double tap on the row plays nothing", async (t) => {
  const host = await visit(t, "/", PHONE);
  await host.selectOption("#colour", "blue");
  const link = await invite(host);
  await press(host, "New game");
  const friend = await visit(t, link);
  await join(friend, "Ann");
  await shows(friend, "#status", "Your move (red)");
  await drop(friend, 4);
  await shows(host, "#shelf", /Ann.: your move, 1 move, now/);
  assert.match(await host.title(), /^\(1\) /);

  const row = host.locator("#shelf button").first();
  await row.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 250));
  const { x, y } = await row.boundingBox();
  await sleep(410);
  for (let tap = 0; tap < 2; tap++) await host.touchscreen.tap(x + 100, y + 10);
  await shows(host, "#status", "Your move (blue)");
  await host.selectOption("#size", "6x5");
  assert.deepEqual([await discs(host), (await saved(host, "game")).kind], [1, "match"]);

  await host.context().setOffline(true);
  await drop(host, 3);
  await press(host, "New game");
  await host.context().setOffline(false);
  await myTurn(friend, 2);
});

test("calling a match off never resigns it, and its link then says so", async (t) => {
  const host = await visit(t);
  const link = await invite(host);
  await host.route(/v1\/events/, () => {});
  const friend = await visit(t, link);
  await shows(friend, "#status", / to move/);
  await press(host, "Call it off");
  for (const page of [host, friend]) await shows(page, "#status", "This game was called off.");
  const late = await visit(t, link);
  await shows(late, "#status", "This game was called off.");
  assert.doesNotMatch(await late.textContent("#note"), /seat/);
});

test("a rematch can be withdrawn and declined, follows one that was played, and needs an opponent", async (t) => {
  const [red, blue] = await finished(t);
  const old = `/#match=${(await saved(red, "game")).id}`;
  const offer = async () => {
    await red.goto(server.url + old);
    await shows(red, "#status", "You win!");
    await sleep(410);
    await button(red, "Rematch").dblclick({ delay: 80 });
    await shows(red, "#status", "Waiting for your friend");
  };
  await offer();
  await shows(blue, "#note", "wants a rematch");
  await sleep(410);
  await press(red, "Call it off");
  await button(blue, "Decline").waitFor({ state: "detached" });
  await offer();
  await press(blue, "Decline");
  await shows(red, "#status", "This game was called off.");

  await offer();
  await shows(blue, "#note", "wants a rematch");
  await press(blue, "Rematch");
  await drop(blue, 4);
  await drop(red, 4);
  await confirmed(red, "Resign");
  await shows(red, "#note", "You resigned.");
  await offer();

  await confirmed(blue, "Erase me");
  await shows(red, "#status", "This game was called off.");
  await button(blue, "Erase me").waitFor({ state: "hidden" });
  await red.goto(server.url + old);
  await shows(red, "#note", "there can be no rematch");
});

test("two who ask for anyone meet, and one who finds nobody is offered the computer", async (t) => {
  const pages = [await visit(t), await visit(t)];
  for (const page of pages) await press(page, "Play someone now");
  const [red] = await seated(...pages);
  await shows(red, "#note", "You have 60 seconds for each move.");

  const alone = await visit(t, "/", { prepare: (page) => page.clock.install() });
  await press(alone, "Play someone now");
  await button(alone, "Call it off").waitFor();
  await alone.clock.fastForward(20_000);
  const { id } = await saved(alone, "game");
  await press(alone, "Play the computer");
  await myTurn(alone, 0);
  assert.equal((await server.get(`/v1/matches/${id}`)).end, "abandoned");
});

test("on a phone, a long name does not hide who won", async (t) => {
  const red = await visit(t);
  await join(red, "W".repeat(64));
  const blue = await visit(t, await invite(red), PHONE);
  for (const [ply, column] of [..."1212121"].entries()) await drop([red, blue][ply % 2], column);
  await shows(blue, "#status", "wins.");
  assert.ok(await blue.locator("#status").evaluate((status) => status.scrollWidth <= status.clientWidth));
  await assertInSight(blue, "#status");
});
