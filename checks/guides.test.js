// The examples in the README and the guides, run as a reader would run them.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { openPage, startBrowser } from "./browser.js";
import { startServer } from "./server.js";

const server = await startServer();
const browser = await startBrowser();
after(() => Promise.all([browser.close(), server.stop()]));

const root = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(root, path), "utf8");
const guides = ["README.md", ...readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];

/** A reply follows its command either at a console's prompt, or in a block of its own. */
const AT_PROMPT = /^\$ (curl .*)\n(\{.*(?:\n .*)*)/gm;
const IN_BLOCKS = /^```sh\n(curl .*)\n```\n\n(?:(?:.+\n){1,3}\n)?```json\n([^`]+)```/gm;

/** A field with its whole value. Replies are shown with parts left out, so they are not JSON. */
const FIELD = /"\w+": ?(?:"[^"…]*"|[-\d.]+|true|false|\[[\d, ]*\])/g;

test("an example that shows a reply gives that reply", () => {
  const examples = guides.map(read).flatMap((text) => [...text.matchAll(AT_PROMPT), ...text.matchAll(IN_BLOCKS)]);
  // The others need a token or a code from an earlier step.
  const standalone = examples.filter(([, command]) => !/\$|\\$|\/sessions/.test(command));
  assert.ok(standalone.length >= 10, `${standalone.length} examples`);
  for (const [, command, shown] of standalone) {
    const reply = execSync(`${command.replace("localhost:8080", server.url)} --silent`, { encoding: "utf8" });
    const fields = reply.match(FIELD);
    for (const field of shown.match(FIELD)) {
      const compact = JSON.stringify(JSON.parse(`{${field}}`)).slice(1, -1);
      assert.ok(fields.includes(compact), `${command} does not give ${compact}: ${reply}`);
    }
  }
});

test("the guide's loop watches a match to its end, although the stream is refused at first", async (t) => {
  const send = async (method, path, token, body) =>
    (await fetch(server.url + path, { method, headers: token ? { Authorization: `Bearer ${token}` } : {}, body: JSON.stringify(body) })).json();
  const { token } = await send("POST", "/v1/players", undefined, { name: "Watched" });
  const { id } = await send("POST", "/v1/matches", token, { difficulty: "easy", side: "red" });

  const page = await openPage(t, browser, `${server.url}/healthz`);
  await page.route("**/events", (route) => route.fulfill({ status: 502 }), { times: 1 });
  const [, loop] = read("docs/matches.md").match(/```js\n([^]*?)```/);
  await page.evaluate(`globalThis.seen = []; (${loop})("${id}", (match) => seen.push(match.state))`);
  await page.waitForFunction(() => globalThis.seen.length > 0);
  await send("POST", `/v1/matches/${id}/resign`, token, {});
  await page.waitForFunction(() => globalThis.seen.length > 1);
  assert.deepEqual(await page.evaluate(() => globalThis.seen), ["playing", "finished"]);
});
