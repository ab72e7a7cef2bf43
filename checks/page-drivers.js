// Firefox and WebKit as Debian builds them, each behind the same few calls.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

/** Calls `attempt` until it gives something. */
export async function eventually(what, attempt) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(40)) {
    const found = await attempt();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** By Puppeteer, since Playwright needs a build of its own. */
export async function startFirefox(test) {
  const executablePath = execSync("command -v firefox-esr || command -v firefox").toString().trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  test.after(() => browser.close());
  const [page] = await browser.pages();
  return {
    open: (url) => page.goto(url),
    evaluate: (script) => page.evaluate(script),
    click: (selector) => page.click(selector),
    type: (key) => page.keyboard.press(key),
  };
}

/** Over classic WebDriver, on a display of its own, since WebKitGTK has no headless mode. */
export async function startWebKit(test) {
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [[number], port] = await Promise.all([once(display.stdout, "data"), freePort()]);
  const env = { ...process.env, DISPLAY: `:${parseInt(number)}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore", detached: true });
  test.after(() => {
    process.kill(-driver.pid);
    display.kill();
  });

  async function call(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  await eventually("WebKitWebDriver", () => fetch(`http://127.0.0.1:${port}/status`).catch(() => {}));
  const session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  const find = async (value) => Object.values(await call(`${session}/element`, { using: "css selector", value }))[0];
  return {
    open: (url) => call(`${session}/url`, { url }),
    evaluate: (script) => call(`${session}/execute/sync`, { script: `return (${script})()`, args: [] }),
    click: async (selector) => call(`${session}/element/${await find(selector)}/click`, {}),
    type: (value) => call(`${session}/actions`, { actions: [{ type: "key", id: "keys", actions: ["keyDown", "keyUp"].map((type) => ({ type, value })) }] }),
  };
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
