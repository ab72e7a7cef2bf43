// Starts the binary that FOURINAROW_BINARY names, in an empty folder.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const BINARY = resolve(process.env.FOURINAROW_BINARY ?? `${import.meta.dirname}/../target/release/fourinarow`);

export async function startServer(...flags) {
  const cwd = mkdtempSync(join(tmpdir(), "fourinarow-"));
  const child = spawn(BINARY, ["--listen", "0", "--rate-limit", "0", "--log-level", "warn", ...flags], {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
  });
  // If the server inherited this stream and outlived a test that crashed, the test runner would wait for ever.
  child.stderr.pipe(process.stderr, { end: false });
  process.once("exit", () => child.kill("SIGKILL"));
  const [greeting] = await once(child.stdout, "data");
  const url = String(greeting).match(/http:\/\/[^/]+/)[0];
  return {
    url,
    get: async (path, token) => (await fetch(url + path, { headers: token ? { Authorization: `Bearer ${token}` } : {} })).json(),
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
      rmSync(cwd, { recursive: true });
    },
  };
}
