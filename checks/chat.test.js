// The board inside a chat, in a real browser under the extension's host bridge.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { build } from "esbuild";

import { openPage } from "./browser.js";
import { PHONE, browser, server } from "./page-visit.js";

const { outputFiles } = await build({ entryPoints: [`${import.meta.dirname}/chat-host.js`], bundle: true, write: false });

async function openBoard(t, input, theme) {
  const client = new Client({ name: "check", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
  t.after(() => client.close());
  const tool = (await client.listTools()).tools.find(({ name }) => name === "open_board");
  const [{ text }] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  const page = await openPage(t, browser, "about:blank", PHONE);
  await page.setContent('<meta name="viewport" content="width=device-width"><body style="margin: 0"></body>');
  await page.exposeFunction("callTool", (params) => client.callTool(params));
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate((args) => globalThis.openView(...args), [text, input, theme]);
  const view = page.frameLocator("iframe");
  await view.locator("#board[data-turn]").waitFor();
  return { page, view };
}

test("a person plays by tap and by key at 360 px, the level is kept, and the model is told", async (t) => {
  const { page, view } = await openBoard(t, { difficulty: "easy", side: "blue", size: "9x7" }, "light");
  const hasDiscs = (count) => view.locator("#board[data-turn] .cell .disc").nth(count - 1).waitFor();
  await hasDiscs(1);
  await view.locator(".column").first().tap();
  await hasDiscs(3);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await hasDiscs(5);
  await page.waitForFunction(() => globalThis.told.length === 2);
  assert.match(await page.evaluate(() => globalThis.told[1]), /the user played column 9\. The engine played column \d for red[^]*"difficulty":"easy"/);
  assert.deepEqual(await view.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight <= innerHeight]), [360, true]);
});

test("the view follows the host's theme, draws a game that blue began, and explains a full column", async (t) => {
  const { page, view } = await openBoard(t, { moves: "444444", first: "blue" }, "dark");
  const background = () => view.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
  assert.equal(await background(), "rgb(16, 20, 29)");
  await page.evaluate(() => globalThis.bridge.setHostContext({ theme: "light" }));
  await view.locator("html[data-theme=light]").waitFor();
  assert.equal(await background(), "rgb(247, 244, 238)");
  assert.match(await view.locator(".column").nth(3).getAttribute("aria-label"), /full, from the bottom blue, red/);
  await view.locator(".column").nth(3).tap({ force: true });
  await view.getByText("That column is full.").waitFor();
});
