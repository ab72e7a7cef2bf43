// What the page saves and sends: results, the player, two tabs at once, and what earlier releases saved.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { button, confirmed, drop, join, myTurn, nearlyOver, press, problem, savedAll, secondTab, server, shows, visit } from "./page-visit.js";
import { startServer } from "./server.js";

const WON = await nearlyOver();
const signUp = async (name) => (await fetch(`${server.url}/v1/players`, { method: "POST", body: JSON.stringify({ name }) })).json();
const onServer = ({ id, token }) => server.get(`/v1/players/${id}`, token);

async function win(page) {
  await drop(page, WON.last);
  await shows(page, "#status", "You win!");
}

test("a win from before joining reaches the leaderboard, which is always shown and marks you; erasing empties all", async (t) => {
  const [page, name] = [await visit(t, "/", { saved: { game: WON.game } }), `<img src=x onerror="alert(1)"><b>&amp;</b>`];
  await shows(page, "#leaders-caption", "Nobody has won yet against Medium");
  await win(page);
  assert.ok((await page.locator(".winning").count()) >= 4);
  await shows(page, "#note", "Join the leaderboard, and this win will be on it.");
  await join(page, name);
  await shows(page, "#leaders .you", `1.${name} (you)1`);
  await shows(page, "#note", "This win is on the leaderboard.");
  assert.equal(await page.locator("#leaders-card img, #leaders-card b").count(), 0);

  await page.route("**/v1/players/*", problem(503, "store_unavailable"), { times: 1 });
  await confirmed(page, "Erase me");
  await shows(page, "#member-trouble", "You have not been erased.");
  await shows(page, "#tally tr", /^Medium100$/);
  await press(page, "Try again");
  await shows(page, "#leaders-caption", "Nobody has won yet");
  await shows(page, "#tally tr", /^Medium000$/);
  await page.reload();
  await shows(page, "#status", "Your move");
  await shows(page, "#tally tr", /^Medium000$/);
});

test("two tabs that finish different games give two results, and a reload no third", async (t) => {
  const player = await signUp("Two tabs");
  const page = await visit(t, "/", { saved: { player, game: { ...WON.game, opponent: "hard", moves: "121212" } } });
  const tab = await secondTab(page);
  await drop(page, 1);
  await shows(page, "#status", "You win!");
  await drop(tab, 7);
  await shows(tab, "#status", "Hard wins.");
  await shows(page, "#tally tr", /^Hard110$/);
  await shows(page, "#note", "not on the leaderboard, because the server could not confirm the computer's moves");
  await page.reload();
  await shows(page, "#status", "You win!");
  await shows(page, "#tally tr", /^Hard110$/);
  const [{ wins, losses }] = (await onServer(player)).records;
  assert.deepEqual([wins, losses], [1, 1]);

  await confirmed(tab, "Reset");
  await shows(page, "#tally tr", /^Hard000$/);
  assert.deepEqual((await onServer(player)).records, []);
});

test("joining in two tabs at once leaves one player, and erasing leaves none", async (t) => {
  const page = await visit(t);
  const tabs = [page, await secondTab(page)];
  const requests = [];
  for (const tab of tabs) {
    const held = new Promise((hold) => tab.route("**/v1/players", hold));
    await tab.fill("#name", `Tab ${requests.length}`);
    await press(tab, "Join");
    requests.push(await held);
  }
  const replies = await Promise.all(requests.map((route) => route.fetch()));
  const made = await Promise.all(replies.map((reply) => reply.json()));
  const known = async () => (await Promise.all(made.map(onServer))).flatMap(({ name }) => name ?? []);
  const erased = page.context().waitForEvent("response", (response) => response.request().method() === "DELETE");
  await Promise.all(requests.map((route, index) => route.fulfill({ response: replies[index] })));
  await erased;
  const names = await known();
  assert.equal(names.length, 1);
  for (const tab of tabs) await shows(tab, "#member-name", names[0]);

  await confirmed(page, "Erase me");
  for (const tab of tabs) await button(tab, "Join").waitFor();
  assert.deepEqual([await known(), await savedAll(page, "player")], [[], []]);
});

test("a result is sent by itself once the store is back", async (t) => {
  const page = await visit(t, "/", { saved: { player: await signUp("Patient"), game: WON.game }, prepare: (page) => page.clock.install() });
  await page.route("**/games/*", problem(503, "store_unavailable"));
  await win(page);
  await shows(page, "#send-trouble", "The server cannot reach its records just now. Your result is safe here, and will be sent by itself.");
  await page.clock.runFor(10_000);
  await page.unrouteAll({ behavior: "wait" });
  await page.clock.runFor(5000);
  await shows(page, "#leaders .you", "Patient");
  assert.equal(await page.innerText("#send-trouble"), "");
});

test("a game with help says why it is not sent, and counts once however often it is taken back", async (t) => {
  const player = await signUp("Helped");
  const page = await visit(t, "/", { saved: { player, game: WON.game } });
  await press(page, "Hint");
  await win(page);
  await shows(page, "#note", "not on the leaderboard, because you used a hint, the scores or Undo");
  await press(page, "Undo");
  await win(page);
  await shows(page, "#note", "does not count again");
  await shows(page, "#tally tr", /^Medium100$/);
  assert.deepEqual((await onServer(player)).records, []);
});

test("a player whom the server has forgotten can join again, with their wins", async (t) => {
  const page = await visit(t, "/", { saved: { player: { ...(await signUp("Gone")), token: "ended" }, game: WON.game } });
  await win(page);
  await join(page, "Back");
  await shows(page, "#leaders .you", "Back");
});

/** Sends a tab's requests to a server with an empty database, as if it had been started from another folder. */
async function loseTheDatabase(t, page) {
  const empty = await startServer();
  t.after(empty.stop);
  await page.route("**/v1/**", async (route) => route.fulfill({ response: await route.fetch({ url: route.request().url().replace(server.url, empty.url) }) }));
}

async function findTheDatabase(page) {
  await page.unrouteAll({ behavior: "wait" });
  await page.reload();
}

test("a token that the server refuses is kept, and works again once the server has its database back", async (t) => {
  const player = await signUp("Kept");
  const page = await visit(t, "/", { saved: { player, game: WON.game } });
  await loseTheDatabase(t, page);
  await page.reload();
  await shows(page, "#unknown", "The server does not know this player just now: Kept.");
  await win(page);
  await findTheDatabase(page);
  await shows(page, "#leaders .you", "Kept");
  assert.equal(await page.isVisible("#unknown"), false);
});

test("joining again while the server has lost its database costs neither token", async (t) => {
  const page = await visit(t);
  await join(page, "First");
  await loseTheDatabase(t, page);
  await page.reload();
  await join(page, "Second");
  const erasures = [];
  page.on("request", (request) => request.method() === "DELETE" && erasures.push(request.url()));
  await findTheDatabase(page);
  await shows(page, "#member-name", "First");
  // Any erasure of spare players begins before the rating is fetched.
  await shows(page, "#rating", "Finish a game");
  assert.deepEqual([(await savedAll(page, "player")).map(({ name }) => name).sort(), erasures], [["First", "Second"], []]);
});

test("Erase me and Reset fail when the server refuses the token, which only Forget then deletes", async (t) => {
  for (const [action, banner, words] of [["Erase me", "#member-trouble", "You have not been erased."], ["Reset", "#reset-trouble", "Your record was not reset."]]) {
    const player = await signUp("Stays");
    const page = await visit(t, "/", { saved: { player, game: WON.game } });
    await win(page);
    await shows(page, "#leaders .you", "Stays");
    await loseTheDatabase(t, page);
    await confirmed(page, action);
    await shows(page, banner, `The server does not know Stays. ${words}`);
    await shows(page, "#tally tr", /^Medium100$/);
    assert.deepEqual((await savedAll(page, "player")).map(({ token }) => token), [player.token]);

    await confirmed(page, "Forget");
    await page.locator("#member").waitFor({ state: "hidden" });
    assert.deepEqual(await savedAll(page, "player"), []);
    await page.unrouteAll({ behavior: "wait" });
  }
});

// Both releases saved the same format. The fixture is what 02f3591 left in Chromium after a win that was sent, a loss
// that was not, and two moves of a third game. Its player is made anew, since a token is good on one server only.
test("the record, the player, the unsent result and the game that a released page saved are all still there", async (t) => {
  const released = JSON.parse(readFileSync(`${import.meta.dirname}/fixtures/storage-1.json`));
  const player = { ...released.player, ...(await signUp(released.player.name)) };
  const page = await visit(t, "/", { saved: { ...released, player } });
  await page.waitForFunction(() => Object.values(localStorage).some((value) => value.includes("sentTo")));
  for (const tab of [page, await secondTab(page)]) {
    await myTurn(tab, released.match.moves.length);
    await shows(tab, "#member-name", released.player.name);
    await shows(tab, "#tally tr", /^Medium110$/);
  }
  assert.deepEqual((await onServer(player)).records.map(({ difficulty, losses }) => [difficulty, losses]), [["medium", 1]]);
});

test("a finished game that a released page had counted is not counted again", async (t) => {
  const match = { id: "1-2-3-4", opponent: "easy", side: "red", size: "7x6", seed: 1, moves: "1212121", assisted: false, shared: false };
  const page = await visit(t, "/", { saved: { match, counted: [match.id], tallies: { "7x6 easy": { win: 1, loss: 0, draw: 0 } } } });
  await shows(page, "#status", "You win!");
  await shows(page, "#tally tr", /^Easy100$/);
});

test("the page plays with damaged storage, with storage refused, and with no store", async (t) => {
  const damaged = await visit(t, "/", { saved: { game: { kind: "local" }, setup: 7, player: "?", "result.a": [], "shelf.a": {}, match: null } });
  await myTurn(damaged, 0);

  const storeless = await startServer("--database", "none");
  t.after(storeless.stop);
  const refuse = () => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  };
  const page = await visit(t, "/", { url: storeless.url, prepare: (page) => page.addInitScript(refuse) });
  await drop(page, 4);
  await myTurn(page, 2);
  await press(page, "New game");
  await press(page, "Back to your last game");
  await myTurn(page, 2);
  assert.equal(await page.isVisible("#leaders-card"), false);
});

const earlier = (opponent, outcomes) =>
  Object.fromEntries(outcomes.map((outcome, n) => [`result.${n}`, { ...WON.game, id: `${n}`, opponent, outcome, playedAt: `2026-01-0${n + 1}T12:00:00Z` }]));

test("a win at any strength is verified by its seed, and a run of them suggests a step up", async (t) => {
  const { game, last } = await nearlyOver({ opponent: "strength-20" });
  const page = await visit(t, "/", { saved: { game, ...earlier("strength-20", ["loss", "win", "win"]) } });
  await drop(page, last);
  await shows(page, "#note", "3 wins in a row. Step up?");
  await shows(page, "#tally tr", /^Strength 20310$/);
  await join(page, "Climber");
  await shows(page, "#note", "This win is on the leaderboard.");
  await shows(page, "#leaders-caption", "Most wins against Strength 20");

  await press(page, "Play Strength 28");
  await page.getByRole("slider", { name: "Strength" }).press("ArrowRight");
  const [request] = await Promise.all([page.waitForRequest("**/v1/move"), drop(page, 4)]);
  assert.equal(request.postDataJSON().strength, 29);
  await myTurn(page, 2);
  await press(page, "Share");
  await shows(page, "#note a", "strength=29");
});

test("a run of losses to a level suggests a strength below it", async (t) => {
  const { levels } = await server.get("/v1/levels");
  const game = { ...WON.game, opponent: "hard", moves: "121212" };
  const page = await visit(t, "/", { saved: { game, ...earlier("hard", ["loss", "loss"]) } });
  await drop(page, 7);
  await shows(page, "#note", "3 losses in a row. Step down?");
  await press(page, `Play Strength ${levels.find(({ name }) => name === "hard").strength - 8}`);
  await myTurn(page, 0);
  await page.selectOption("#opponent", "easy");
  await page.selectOption("#opponent", "strength");
  await shows(page, "#strength-value", String(levels.find(({ name }) => name === "easy").strength));
});

test("the leaderboard marks you and not a namesake, even below its last row", async (t) => {
  const games = await Promise.all([1, 2].map((seed) => nearlyOver({ opponent: "easy", seed })));
  const players = await Promise.all(Array.from({ length: 11 }, () => signUp("Namesake")));
  for (const [index, { id, token }] of players.entries()) {
    for (const { game, last } of games.slice(0, index === 0 ? 1 : 2)) {
      const body = JSON.stringify({ moves: game.moves + last, difficulty: "easy", side: "red" });
      await fetch(`${server.url}/v1/players/${id}/games/${game.seed}`, { method: "PUT", headers: { Authorization: `Bearer ${token}` }, body });
    }
  }
  const page = await visit(t, "/", { saved: { player: players[0], game: games[0].game } });
  await shows(page, "#leaders .you", "11.Namesake (you)1");
  assert.equal(await page.locator("#leaders .you").count(), 1);
});
