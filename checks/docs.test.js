// /docs as its readers meet it: behind a proxy that adds a prefix, on a phone, and tried from top to bottom.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { after, test } from "node:test";

import { openPage, startBrowser } from "./browser.js";
import { startServer } from "./server.js";

const PREFIX = "/games/four";

const server = await startServer();
const browser = await startBrowser();
const proxy = createServer((request, response) => {
  if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
  const { method, headers } = request;
  const pass = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
  request.pipe(forward(server.url + request.url.slice(PREFIX.length), { method, headers }, pass));
}).listen(0, "127.0.0.1");
await once(proxy, "listening");
const docs = `http://127.0.0.1:${proxy.address().port}${PREFIX}/docs`;
after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  proxy.close();
});

/** Runs an operation's example, and returns the status. */
async function execute(operation) {
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Try it out" }).click();
  await operation.getByRole("button", { name: "Execute" }).click();
  return Number(await operation.locator(".live-responses-table tbody .response-col_status").textContent());
}

test("behind a prefix, the records examples all work from top to bottom", async (t) => {
  const page = await openPage(t, browser, docs);
  const operations = page.locator("[id^=operations-records-]");
  await operations.first().waitFor();
  const statuses = [];
  for (const operation of await operations.all()) statuses.push(await execute(operation));
  assert.deepEqual(statuses, [201, 200, 200, 200, 201, 200, 201, 200, 200, 200, 204, 204]);
});

test("on a phone, an example runs and nothing is wider than the screen", async (t) => {
  const page = await openPage(t, browser, `${docs}/`, { viewport: { width: 360, height: 740 }, isMobile: true });
  assert.equal(await execute(page.locator("#operations-play-make_move_by_url")), 200);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
