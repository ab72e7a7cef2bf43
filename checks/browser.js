// Opens pages in the Chromium on the PATH.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";

import { chromium } from "playwright-core";

export function startBrowser() {
  const executablePath = execSync("command -v chromium || command -v chromium-browser").toString().trim();
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid() !== 0, args: ["--disable-gpu"] });
}

/** A page that fails its test on a script error, a breach of its policy, or a request to anywhere else. */
export async function openPage(test, browser, url, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(new URL(url).origin) && faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}
