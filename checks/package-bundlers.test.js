// The packed npm package in the tools that people use it with, each with its default settings.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";

import compatibility from "@mdn/browser-compat-data" with { type: "json" };
import * as esbuild from "esbuild";
import loadWabt from "wabt";

import { openPage, startBrowser } from "./browser.js";
import { app, appUrl, dist } from "./package-app.js";

const browser = await startBrowser();
after(() => browser.close());

// The empty board is solved within the time limit only if the book has loaded.
const USE = `
  import { Engine } from "fourinarow";
  async function use() {
    const engine = await Engine.load();
    await engine.loadBook("7x6");
    await engine.loadPuzzles();
    const missing = await engine.loadBook("9x9").then(() => "loaded", () => "refused");
    return [engine.solve().score.join(), engine.randomPuzzle({ win_in: 4 }).win_in, missing].join(" ");
  }`;
const EXPECTED = "-2,-1,0,1,0,-1,-2 4 refused";

/** A project in a folder of the app, whose page uses the package both by itself and in a worker. */
function project(name) {
  const root = join(app, name);
  mkdirSync(root);
  writeFileSync(join(root, "index.html"), '<!doctype html><p id="page"></p><p id="worker"></p><script type="module" src="./main.js"></script>');
  writeFileSync(join(root, "worker.js"), `${USE} use().catch(String).then(postMessage);`);
  writeFileSync(join(root, "script.js"), `${USE} use().then(console.log);`);
  writeFileSync(
    join(root, "main.js"),
    `${USE}
    const show = (id, text) => (document.getElementById(id).textContent = text);
    use().catch(String).then((text) => show("page", text));
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => show("worker", data);`,
  );
  return root;
}

async function assertWorks(t, url) {
  const page = await openPage(t, browser, url);
  for (const id of ["#page", "#worker"]) assert.equal(await page.locator(`${id}:not(:empty)`).textContent({ timeout: 120_000 }), EXPECTED, id);
}

for (const version of [7, 8]) {
  test(`in the dev server of Vite ${version}`, async (t) => {
    const root = project(`dev-${version}`);
    const http = createServer().listen(0, "127.0.0.1");
    await once(http, "listening");
    const server = { middlewareMode: true, hmr: { server: http } };
    const vite = await (await import(`vite-${version}`)).createServer({ root, server, cacheDir: join(app, `node_modules/.vite-${version}`), logLevel: "error" });
    http.on("request", vite.middlewares);
    t.after(() => vite.close().then(() => http.close().closeAllConnections()));
    await assertWorks(t, `http://127.0.0.1:${http.address().port}/`);
  });

  test(`in a build by Vite ${version}, which copies the binary files as they are`, async (t) => {
    const root = project(`build-${version}`);
    // In a process of its own, since the dev server has set NODE_ENV in this one.
    const vite = join(import.meta.dirname, `node_modules/vite-${version}/bin/vite.js`);
    execFileSync(process.execPath, [vite, "build", "--base=./"], { cwd: root, env: { ...process.env, NODE_ENV: undefined } });
    assert.ok(readdirSync(join(root, "dist/assets")).some((name) => name.endsWith(".wasm")));
    await assertWorks(t, `${appUrl}build-${version}/dist/`);
  });
}

for (const splitting of [false, true]) {
  test(`in a bundle by esbuild, ${splitting ? "with" : "without"} code splitting`, async (t) => {
    const root = project(`esbuild-${splitting}`);
    const entryPoints = ["main.js", "worker.js", { in: "index.html", out: "index" }];
    await esbuild.build({ absWorkingDir: root, entryPoints, loader: { ".html": "copy" }, bundle: true, format: "esm", splitting, outdir: "out" });
    if (splitting) assert.ok(statSync(join(root, "out/main.js")).size < 20_000);
    await assertWorks(t, `${appUrl}esbuild-${splitting}/out/`);
  });
}

test("in a bundle by esbuild for Node", async () => {
  const root = project("esbuild-node");
  await esbuild.build({ absWorkingDir: root, entryPoints: ["script.js"], bundle: true, platform: "node", outfile: "out.cjs" });
  assert.equal(execFileSync(process.execPath, [join(root, "out.cjs")], { encoding: "utf8" }).trim(), EXPECTED);
});

test("bundled as for Cloudflare Workers, it is small, and takes a compiled module without compiling", async (t) => {
  const outfile = join(app, "workerd.js");
  const stdin = { contents: 'export * from "fourinarow";', resolveDir: app };
  await esbuild.build({ stdin, bundle: true, format: "esm", conditions: ["workerd", "worker", "browser"], define: { "import.meta.url": "undefined" }, outfile });
  assert.ok(statSync(outfile).size < 20_000);
  const wasm = await WebAssembly.compile(readFileSync(join(dist, "fourinarow.wasm")));
  t.mock.method(WebAssembly, "compile", () => assert.fail("a worker may not compile"));
  const engine = await (await import(outfile)).Engine.load({ wasm });
  assert.equal(engine.move({ moves: "121212" }).column, 1);
});

test("the README names the first browsers that have every feature that the package uses", async () => {
  const { webassembly, javascript } = compatibility;
  const features = {
    bulk_memory: webassembly["bulk-memory-operations"],
    multi_value: webassembly["multi-value"],
    reference_types: webassembly["reference-types"],
    sat_float_to_int: webassembly["non-trapping-float-to-int-conversions"],
    sign_extension: webassembly["sign-extension-operations"],
    simd: webassembly["fixed-width-SIMD"],
  };
  const [wabt, wasm] = [await loadWabt(), readFileSync(join(dist, "fourinarow.wasm"))];
  const all = Object.fromEntries(Object.keys(features).map((name) => [name, true]));
  function isValidWith(enabled) {
    try {
      wabt.readWasm(wasm, enabled).validate(enabled);
      return true;
    } catch {
      return false;
    }
  }
  assert.ok(isValidWith(all), "the module uses a feature that is not listed here");
  const used = Object.keys(features).filter((name) => !isValidWith({ ...all, [name]: false }));
  const needs = [...used.map((name) => features[name]), javascript.classes.private_class_methods];
  const first = (name) => Math.max(...needs.map(({ __compat }) => Number([__compat.support[name]].flat()[0].version_added)));
  const versions = `Chrome ${first("chrome")}, Firefox ${first("firefox")} or Safari ${first("safari")}`;
  assert.ok(readFileSync(join(dist, "../README.md"), "utf8").includes(versions), `${versions}, for ${used}`);
});
