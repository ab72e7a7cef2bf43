import assert from "node:assert/strict";
import { after, test } from "node:test";

import { BINARY, startServer } from "./server.js";

const server = await startServer();
after(server.stop);

const load = async (...names) => Object.assign({}, ...(await Promise.all(names.map((name) => import(name)))));
const older = (name) => load(...["index", "stdio", "streamableHttp"].map((file) => `${name}/client/${file}.js`));

// The official client, in releases that speak each of these revisions.
const SDKS = {
  "2026-07-28": await load("@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"),
  "2025-11-25": await older("mcp-sdk-2025-11"),
  "2025-03-26": await older("mcp-sdk-2025-03"),
};

for (const [revision, sdk] of Object.entries(SDKS)) {
  const transports = {
    HTTP: () => new sdk.StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)),
    stdio: () => new sdk.StdioClientTransport({ command: BINARY, args: ["mcp"] }),
  };
  for (const [name, transport] of Object.entries(transports)) {
    test(`a client of ${revision} plays and reviews a game over ${name}`, async (t) => {
      const client = new sdk.Client({ name: "check", version: "1" }, { versionNegotiation: { mode: { pin: revision } } });
      await client.connect(transport());
      t.after(() => client.close());
      const { tools } = await client.listTools();
      assert.deepEqual(tools.map((tool) => tool.name), ["make_move", "open_board", "referee", "analyse", "review", "show_board", "puzzle", "try_puzzle"]);
      const call = (name, fields) => client.callTool({ name, arguments: fields });
      const data = async (name, fields) => {
        const { content, structuredContent } = await call(name, fields);
        assert.deepEqual(structuredContent, JSON.parse(content[1].text));
        return structuredContent;
      };

      let game = await data("referee", {});
      while (game.status === "in_progress") {
        const { hint } = await data("analyse", { moves: game.moves, time_ms: 10_000 });
        ({ game } = await data("make_move", { moves: game.moves, play: String(hint.column), difficulty: "easy" }));
      }
      assert.equal(game.winner, "red");
      assert.equal((await data("review", { moves: game.moves, time_ms: 10_000 })).summary.red.blunder, 0);
      assert.match((await call("show_board", { moves: game.moves })).content[0].text, /🔴[^]*Red wins/);

      const { id } = await data("puzzle", { date: "today" });
      assert.equal((await data("try_puzzle", { id, columns: "solution" })).result, "solved");

      const refused = await call("make_move", { moves: "444444", play: "4" });
      assert.equal(refused.isError, true);
      assert.match(refused.content[0].text, /legal columns: 1, 2, 3, 5, 6, 7/);
    });
  }
}
