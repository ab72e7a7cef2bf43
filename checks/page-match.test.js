// Playing a friend by link, each in a browser profile of their own.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertAccessible, assertInSight, button, confirmed, discs, drop, join, myTurn, press, saved, savedAll } from "./page-visit.js";
import { secondTab, server, shows, visit } from "./page-visit.js";

async function invite(host) {
  await press(host, "Play a friend by link");
  return (await host.getAttribute("#note a", "href")).slice(server.url.length);
}

/** The two pages once their match has begun, red's first. */
async function seated(...pages) {
  for (const page of pages) await button(page, "Resign").waitFor();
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
  await blue.route(/after=/, (route) => route.abort(), { times: 1 });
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
  await button(friend, "Resign").waitFor();
  const [guest] = await savedAll(friend, "player");
  await join(friend, "Named");
  assert.deepEqual(await savedAll(friend, "player"), [{ ...guest, name: "Named", listed: true }]);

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
