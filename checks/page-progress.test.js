// Learning from a game, an opponent that fits, the rating, a second device, and the page's languages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, assertAccessible, assertInSight, button, drop, join, myTurn, nearlyOver, press, saved, savedAll, server, shows, visit } from "./page-visit.js";
import { PAGE, sentences } from "./page-words.js";

test("a review opens at the turning point, with its lesson, a graph to tap and a way to try again", async (t) => {
  const game = { kind: "local", id: "lost", opponent: "easy", side: "red", size: "7x6", seed: 1, moves: "14255637", ending: "blue" };
  const page = await visit(t, "/", { saved: { game }, ...PHONE });
  await press(page, "Review");
  await shows(page, "#status", "Move 5 of 8");
  await shows(page, ".lessons", /Move 5 .*both ends open/);
  await assertAccessible(page);
  const { width } = await page.locator(".chances").boundingBox();
  await page.locator(".chances").tap({ position: { x: (width * 2.5) / 8, y: 10 } });
  await shows(page, "#status", "Move 3 of 8");
  await press(page, "Move 5");
  await press(page, "Try again from here");
  await myTurn(page, 4);
  await shows(page, "#note", "does not count again");
  await press(page, "Hint");
  await page.locator(".marked").first().waitFor();
});

test("a newcomer starts gently, steps up by themselves, and as a member follows the server", async (t) => {
  assert.equal((await saved(await visit(t), "game")).opponent, "strength-30");
  const { game, last } = await nearlyOver({ opponent: "strength-30" });
  const page = await visit(t, "/", { saved: { game: { ...game, isFitted: true } } });
  await drop(page, last);
  await shows(page, "#status", "You win!");
  await press(page, "New game");
  assert.equal((await saved(page, "game")).opponent, "strength-34");

  await join(page, "Climber");
  await shows(page, "#rating", /Your rating is \d+\. Won 1,/);
  await shows(page, "#ranking .you", "Climber");
  const { solo } = await server.get("/v1/me", (await savedAll(page, "player"))[0].token);
  await press(page, "New game");
  assert.deepEqual([solo.next_strength > 34, (await saved(page, "game")).opponent], [true, `strength-${solo.next_strength}`]);
});

test("a code brings the player to a second device, and costs its guest nothing", async (t) => {
  const [first, second] = [await visit(t), await visit(t, "/", PHONE)];
  await join(first, "Traveller");
  await press(first, "Get a code for another device");
  const code = await first.textContent(".code");
  await press(second, "Play a friend by link");
  await button(second, "Call it off").waitFor();
  const [guest] = await savedAll(second, "player");
  await second.click("summary");
  for (const [typed, answer] of [["AAAA-AAAA", "That code is wrong"], [code.toLowerCase(), "You are signed in."]]) {
    await second.fill("#code", typed);
    await press(second, "Sign in");
    await shows(second, "#code-note", answer);
  }
  await shows(second, "#member-name", "Traveller");
  assert.equal((await server.get("/v1/me", guest.token)).id, guest.id);
});

test("every language has every sentence of the page, with the same gaps", () => {
  const gaps = (sentence) => (sentence.match(/\{\w+\}/g) ?? []).sort();
  for (const language of ["es", "de", "fr", "pt"]) {
    const translations = JSON.parse(readFileSync(`${PAGE}/languages/${language}.json`, "utf8"));
    assert.deepEqual(Object.keys(translations).sort(), sentences().sort(), language);
    for (const [english, translated] of Object.entries(translations)) assert.deepEqual(gaps(translated), gaps(english), translated);
  }
});

test("the page and the coach speak the browser's language", async (t) => {
  const page = await visit(t, "/?moves=445&side=blue", { ...PHONE, locale: "es-MX" });
  await shows(page, "#status", "Te toca (azul)");
  await press(page, "Pista");
  await shows(page, "#note", (await server.get("/v1/analysis?moves=445&lang=es")).hint.text);
  assert.deepEqual([await page.getAttribute("html", "lang"), await page.textContent("#open-help")], ["es", "Ayuda"]);
  await assertInSight(page, "#board", "#actions");
});
