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
async function execute(operation, id) {
  for (const control of [".opblock-summary-control", ".try-out__btn:not(.reset)"]) await operation.locator(control).dispatchEvent("click");
  if (id) await operation.getByPlaceholder("id", { exact: true }).fill(id);
  await operation.locator(".execute").click();
  return Number(await operation.locator(".live-responses-table tbody .response-col_status").textContent());
}

test("behind a prefix, every example works from top to bottom", async (t) => {
  const page = await openPage(t, browser, docs);
  const operations = page.locator(".opblock");
  await operations.first().waitFor();
  const ids = await operations.evaluateAll((all) => all.map(({ id }) => id));
  const { paths } = await server.get("/openapi.json");
  assert.equal(ids.length, Object.values(paths).flatMap(Object.keys).length);
  for (const id of ids) {
    const status = await execute(page.locator(`#${id}`));
    assert.ok(status < 300, `${id}: ${status}`);
    await page.locator(`#${id} .opblock-summary-control`).dispatchEvent("click");
  }
});

test("an id that the reader has typed is the one that is sent", async (t) => {
  const page = await openPage(t, browser, docs);
  await execute(page.locator("#operations-records-create_player"));
  const sent = page.waitForRequest((request) => request.method() === "PUT");
  assert.equal(await execute(page.locator("#operations-records-put_player"), "discord:1234"), 403);
  assert.match((await sent).url(), /players\/discord%3A1234$/);
});

test("on a phone, an example runs and nothing is wider than the screen", async (t) => {
  const page = await openPage(t, browser, `${docs}/`, { viewport: { width: 360, height: 740 }, isMobile: true });
  assert.equal(await execute(page.locator("#operations-play-make_move_by_url")), 200);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
