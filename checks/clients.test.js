import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { playAndRecord, playMatch } from "./generated/client.js";
import { startServer } from "./server.js";

const server = await startServer();
after(server.stop);

test("the generated TypeScript client plays and records a verified win", async () => {
  const { outcome, verified } = await playAndRecord(server.url);
  assert.deepEqual({ outcome, verified }, { outcome: "win", verified: true });
});

test("the generated TypeScript client plays a match", async () => {
  const { end, winner } = await playMatch(server.url);
  assert.deepEqual({ end, winner }, { end: "line", winner: "red" });
});

test("the example game loop gets past a bad move and plays to the end", () => {
  const [example, input] = [`${import.meta.dirname}/../examples/game-loop.mjs`, `12\n${"1\n2\n3\n4\n5\n6\n7\n".repeat(9)}`];
  const output = execFileSync(process.execPath, [example, server.url, "hard"], { input, encoding: "utf8" });
  assert.match(output, /columns start at 1[^]*The computer played \d[^]*(wins|draw)\.\n$/);
});
