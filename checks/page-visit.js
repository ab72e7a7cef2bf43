// What the page's tests share: a server and a browser for each file, and the things that a player does.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import axe from "axe-core";

import { openPage, startBrowser } from "./browser.js";
import { startServer } from "./server.js";

export const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(() => Promise.all([server.stop(), browser.close()]));

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 640, height: 360 } };

/** Opens the page, with `saved` in the browser's storage under the page's prefix. */
export async function visit(t, path = "/", { saved = {}, url = server.url, ...options } = {}) {
  const localStorage = Object.entries(saved).map(([key, value]) => ({ name: `fourinarow.${key}`, value: JSON.stringify(value) }));
  const storageState = localStorage.length > 0 ? { cookies: [], origins: [{ origin: url, localStorage }] } : undefined;
  const page = await openPage(t, browser, url + path, { storageState, ...options });
  page.context().setDefaultTimeout(15_000);
  await page.locator("#cards").waitFor({ state: "visible" });
  return page;
}

export async function secondTab(page, path = "/") {
  const tab = await page.context().newPage();
  await tab.goto(server.url + path);
  await tab.locator("#cards").waitFor({ state: "visible" });
  return tab;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

const lastPresses = new WeakMap();

/** The page takes a quick second press of one kind for a double press, so this leaves a pause, as a person does. */
export async function calmly(page, kind, act) {
  const last = lastPresses.get(page);
  if (last?.kind === kind) await sleep(Math.max(0, last.time + 410 - Date.now()));
  await act();
  lastPresses.set(page, { kind, time: Date.now() });
}

export const press = (page, name) => calmly(page, "click", () => button(page, name).click());
export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
export const column = (page, number) => page.locator(".column").nth(number - 1);
export const discs = (page) => page.locator(".cell .disc").count();
export const hasFocus = (page, selector) => page.evaluate((selector) => document.activeElement.matches(selector), selector);
export const saved = (page, key) => page.evaluate((key) => JSON.parse(localStorage.getItem(`fourinarow.${key}`)), key);
export const savedAll = (page, name) =>
  page.evaluate((name) => Object.entries(localStorage).flatMap(([key, value]) => (key.split(".")[1] === name ? [JSON.parse(value)] : [])), name);

/** Waits until a person may move, with this many discs down. */
export const myTurn = (page, count) =>
  page.waitForFunction((count) => document.querySelectorAll("#board[data-turn] .cell .disc").length === count && document.querySelector("#board[data-turn]"), count);

/** Drops a disc by its digit, as soon as one may be dropped. */
export const drop = (page, number) => calmly(page, String(number), () => page.locator("#board[data-turn] .chosen").press(String(number)));

export async function join(page, name) {
  await page.fill("#name", name);
  await press(page, "Join");
  await shows(page, "#member-name", name);
}

export function confirmed(page, name) {
  page.once("dialog", (dialog) => dialog.accept());
  return press(page, name);
}

/** Answers a request as the server does when it has this problem. */
export const problem = (status, code) => (route) => route.fulfill({ status, json: { status, code, title: "Problem", detail: "words for programmers" } });

/**
 * A real game against the computer, stopped before the person's last move: the game to save, and that move.
 * The person plays at the level `skill`.
 */
export async function nearlyOver({ opponent = "medium", skill = "perfect", side = "red", size = "7x6", seed = 1 } = {}) {
  const computer = opponent.replace(/^(strength)-|^/, (_, field) => `${field ?? "difficulty"}=`);
  let [game, stop] = [{ moves: "", turn: "red" }, 0];
  while (game.turn) {
    if (game.turn === side) stop = game.moves.length;
    ({ game } = await server.get(`/v1/move?moves=${game.moves}&size=${size}&seed=${seed}&${game.turn === side ? `difficulty=${skill}` : computer}`));
  }
  return { game: { kind: "local", id: "saved", opponent, side, size, seed, moves: game.moves.slice(0, stop) }, last: game.moves[stop] };
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

/** Asserts that each of these is wholly on the screen, and that nothing is wider than it. */
export async function assertInSight(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${selector}: ${JSON.stringify(box)}`);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
}
