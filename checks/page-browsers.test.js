// The page beyond Chromium: a game in Firefox and in WebKit, and the linters that keep it to what 2023's browsers have.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ESLint } from "eslint";
import stylelint from "stylelint";

import { eventually, startFirefox, startWebKit } from "./page-drivers.js";
import { startServer } from "./server.js";

const server = await startServer();
after(server.stop);

const look = () => ({
  status: document.querySelector("#status").textContent,
  isOpen: document.querySelector("#board[data-turn]") !== null,
  moves: JSON.parse(localStorage.getItem("fourinarow.game"))?.moves,
  discs: document.querySelectorAll(".cell .disc").length,
  record: document.querySelector("#tally").textContent,
  cell: document.querySelector(".cell")?.getBoundingClientRect().toJSON(),
});

/** The page plays red. After its second move the tab sleeps: it is hidden, and every request is lost until it wakes. */
async function playMatch(page, until) {
  const post = async (path, token, method = "POST") =>
    (await fetch(`${server.url}/v1/${path}`, { method, headers: token ? { Authorization: `Bearer ${token}` } : {} })).json();
  const { token } = await post("players?name=Friend");
  const { id, invite } = await post("matches?side=blue", token);
  await page.open(`${server.url}/?link#match=${id}&invite=${invite}`);
  for (const ply of [1, 3, 5]) {
    await until("its turn", ({ isOpen, discs }) => isOpen && discs === ply - 1);
    await page.click(".column:nth-child(1)");
    await eventually("its move", async () => (await server.get(`/v1/matches/${id}`)).game.moves.length === ply);
    if (ply === 3) await page.evaluate(fallAsleep);
    await post(`matches/${id}/moves/${ply + 1}?play=2`, token, "PUT");
    await sleep(410);
    if (ply === 3) await page.evaluate(() => globalThis.wake());
  }
  await until("its turn", ({ isOpen, discs }) => isOpen && discs === 6);
  await page.click(".column:nth-child(1)");
  await until("the win", ({ status }) => status === "You win!");
}

const fallAsleep = () => {
  const { fetch } = globalThis;
  const become = (isHidden, fetcher) => {
    Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
    globalThis.fetch = fetcher;
    document.dispatchEvent(new Event("visibilitychange"));
  };
  become(true, () => new Promise(() => {}));
  globalThis.wake = () => become(false, fetch);
};

describe("other browsers", { concurrency: true }, () => {
  for (const [name, start] of [["Firefox", startFirefox], ["WebKit", startWebKit]]) {
    test(`in ${name}, a game by mouse and keys is played to its end, counted, and there after a reload; and so is a match`, async (t) => {
      const page = await start(t);
      const until = (what, holds) => eventually(what, () => page.evaluate(look).then((seen) => holds(seen) && seen));
      await page.open(`${server.url}/?size=7x6&difficulty=hard`);
      let seen = await until("the board", ({ isOpen }) => isOpen);
      assert.ok(seen.cell.width > 30 && Math.abs(seen.cell.width - seen.cell.height) < 1, JSON.stringify(seen.cell));

      // The worst column each time makes it a short game.
      while (seen.isOpen) {
        const before = seen.moves;
        const { columns } = await server.get(`/v1/analysis?moves=${before}`);
        const [{ column }] = columns.sort((a, b) => (a.score ?? 0) - (b.score ?? 0));
        // The same key again at once would be a double press.
        if (before.at(-2) === String(column)) await sleep(410);
        await (before === "" ? page.click(`.column:nth-child(${column})`) : page.type(String(column)));
        seen = await until("the reply", ({ moves, isOpen, status }) => moves.startsWith(before + column) && (isOpen || /wins/.test(status)));
      }
      await page.open(server.url);
      await until("the result", ({ status, record }) => status === "Hard wins." && record.includes("Hard010"));

      await playMatch(page, until);
    });
  }
});

test("the linters refuse what a browser of early 2023 lacks", async () => {
  const root = `${import.meta.dirname}/..`;
  const eslint = new ESLint({ cwd: root, overrideConfigFile: "checks/eslint.config.js" });
  const [{ messages }] = await eslint.lintText("AbortSignal.any([]);\n[1].toSorted();\n", { filePath: `${root}/page/dom.js` });
  assert.deepEqual([...new Set(messages.map(({ line, ruleId }) => `${line} ${ruleId}`))], ["1 baseline/use-baseline", "2 baseline/use-baseline"]);

  const code = "a { width: round(down, 50%, 1px); }\nb:has(a) { top: 0; }\n";
  const { results } = await stylelint.lint({ code, configFile: `${root}/checks/stylelint.json` });
  assert.deepEqual(results[0].warnings.map(({ line, rule }) => `${line} ${rule}`).sort(), ["1 plugin/use-baseline", "2 plugin/use-baseline"]);
});
