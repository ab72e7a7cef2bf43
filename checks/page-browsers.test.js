// The page beyond Chromium: a game in Firefox and in WebKit, and the linters that keep it to what 2023's browsers have.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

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
  record: document.querySelector("#tally").textContent,
  cell: document.querySelector(".cell")?.getBoundingClientRect().toJSON(),
});

describe("other browsers", { concurrency: true }, () => {
  for (const [name, start] of [["Firefox", startFirefox], ["WebKit", startWebKit]]) {
    test(`in ${name}, a game by mouse and keys is played to its end, counted, and there after a reload`, async (t) => {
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
        await (before === "" ? page.click(`.column:nth-child(${column})`) : page.type(String(column)));
        seen = await until("the reply", ({ moves, isOpen, status }) => moves.startsWith(before + column) && (isOpen || /wins/.test(status)));
      }
      await page.open(server.url);
      await until("the result", ({ status, record }) => status === "Hard wins." && record.includes("Hard010"));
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
