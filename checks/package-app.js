// What the npm package's tests share: an app outside the checkout with the packed tarball installed, served as files.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";

const root = join(import.meta.dirname, "..");
export const app = mkdtempSync(join(tmpdir(), "fourinarow-app-"));
export const dist = join(app, "node_modules/fourinarow/dist");
cpSync(join(root, "examples/offline"), app, { recursive: true });
const tarball = readdirSync(join(root, "js")).find((name) => name.endsWith(".tgz"));
execFileSync("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", join(root, "js", tarball)], { cwd: app });

const files = createServer((request, response) => {
  const path = join(app, new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
  response.setHeader("Content-Type", { ".js": "text/javascript", ".html": "text/html" }[extname(path)] ?? "application/octet-stream");
  try {
    response.end(readFileSync(path));
  } catch {
    response.writeHead(404).end();
  }
}).listen(0, "127.0.0.1");
await once(files, "listening");
export const appUrl = `http://127.0.0.1:${files.address().port}/`;

after(() => {
  files.close();
  rmSync(app, { recursive: true });
});
