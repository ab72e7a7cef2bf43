// Opens pages in the Chromium on the PATH: its headless shell if there is one, which opens a page much faster.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";

import { chromium } from "playwright-core";

export function startBrowser() {
  const executablePath = execSync("command -v chromium-headless-shell || command -v chromium || command -v chromium-browser").toString().trim();
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid() !== 0, args: ["--disable-gpu"] });
}

/**
 * A page in a browser profile of its own. In any of that profile's tabs, a script error, a breach of the page's policy
 * or a request to anywhere else fails the test. `prepare` is given the page before it loads.
 */
export async function openPage(test, browser, url, { prepare, ...options } = {}) {
  const [context, faults] = [await browser.newContext({ reducedMotion: "reduce", ...options }), []];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(new URL(url).origin) && faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  return page;
}
