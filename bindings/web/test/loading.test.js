// How the package finds its own files and a world's, with Vite, with esbuild and with no bundler.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildSync } from "esbuild";
import { createServer } from "vite";

import { LOOPBACK, open } from "./browser.js";
import { browser, packageFolder, project, ready, site } from "./installed.js";

/** @typedef {import("playwright-core").Page} Page */

const served = join(project, "dist");
const installed = join(project, "node_modules/sereno-web/dist");
cpSync(installed, join(served, "sereno"), { recursive: true });

/** Plays rain, and writes on the page how that went. */
const PROGRAM = `
  Ambience.create().then((ambience) => {
    ambience.setWeather("rain");
    document.body.textContent = "ready";
    document.body.onclick = () => ambience.play();
    setInterval(() => {
      if (ambience.slots.some((slot) => slot.rms > 0.001)) document.body.textContent = "heard";
    }, 50);
  }, (error) => (document.body.textContent = error.kind + ": " + error.message));`;

/**
 * @param {import("node:test").TestContext} context
 * @param {string} html
 */
async function visit(context, html) {
  writeFileSync(
    join(served, "plain.html"),
    `<!doctype html><link rel="icon" href="data:,">${html}`,
  );
  const page = await open(context, browser, site, { downloadsMayFail: true });
  await page.goto(new URL("plain.html", page.url()).href);
  return page;
}

/**
 * @param {string} firstLine
 * @param {"esm"} [format]
 */
function bundled(firstLine, format) {
  const contents = `import { Ambience, locateFiles } from "sereno-web"; ${firstLine} ${PROGRAM}`;
  const [stdin, outfile] = [{ contents, resolveDir: project }, join(served, "bundle.js")];
  buildSync({ stdin, outfile, format, bundle: true, logLevel: "error" });
  return `<body><script ${format ? 'type="module"' : ""} src="bundle.js"></script>`;
}

/** @param {Page} page */
async function assertPlays(page) {
  await page.getByText("ready").click();
  await page.getByText("heard").waitFor();
}

test("it plays with no bundler, by the manual's import map", async (context) => {
  const manual = readFileSync(join(packageFolder, "../../docs/web.md"), "utf8");
  const importMap = /<script type="importmap">.*?<\/script>/s.exec(manual)?.[0];
  const script = `<script type="module">import { Ambience } from "sereno-web"; ${PROGRAM}</script>`;
  await assertPlays(await visit(context, `${importMap}${script}`));
});

for (const format of /** @type {const} */ ([undefined, "esm"])) {
  test(`esbuild's ${format ?? "default"} format is told to locate the files, and then plays`, async (context) => {
    const lost = await visit(context, bundled("", format));
    const cause = format ? "answered 404" : "removed `import.meta.url`";
    await lost.getByText(new RegExp(`^missing-package-file: .*${cause}.*locateFiles`)).waitFor();

    const located = `locateFiles({ wasm: "sereno/sereno.wasm", worklet: "sereno/worklet.js" });`;
    await assertPlays(await visit(context, bundled(located, format)));
  });
}

test("a development server's index.html is not taken for a file", async (context) => {
  const server = await createServer({ root: project, logLevel: "warn", server: LOOPBACK });
  context.after(() => server.close());
  const page = await ready(context, await server.listen());
  const faults = await page.evaluate(async () => {
    const tell = (/** @type {any} */ error) => `${error.kind}: ${error.message}`;
    sereno.locateFiles({ wasm: "missing.wasm" });
    const wasm = await sereno.World.builtin().catch(tell);
    sereno.locateFiles({ wasm: undefined });
    const text = await (await fetch("missing.toml")).text();
    const extending = `data:,extends="/missing.toml"`;
    const worlds = [
      sereno.World.load("missing.toml"),
      sereno.World.load(extending),
      sereno.World.parse("missing.toml", text),
    ];
    return [wasm, ...(await Promise.all(worlds.map((world) => world.catch(tell))))].map(String);
  });
  assert.match(faults.shift() ?? "", /^missing-package-file: .*missing.wasm`: a web page came/);
  for (const fault of faults) assert.match(fault, /^unreadable-file: .*missing.toml`: a web page/);
});

test("a query, a fragment or an escape in a world's URL spoils no title or path", async (context) => {
  const isle = readFileSync(join(served, "isle.toml"), "utf8");
  writeFileSync(join(served, "höhe 2.toml"), isle);
  const page = await ready(context);
  /** @type {string[]} */
  const requests = [];
  page.on("request", (request) => requests.push(request.url().replace(page.url(), "")));
  const seen = await page.evaluate(async () => {
    const { load } = sereno.World;
    const worlds = [
      await load("isle.toml?v=1.2&from=/a/b"),
      await load(new URL("isle.toml#a/b.c", location.href)),
      await load(new URL("höhe 2.toml", location.href)),
      await load("isle.toml?v=1.2/3", async (path) => (await fetch(path)).text()),
    ];
    return worlds.map((world) => [world.title, world.names("species").includes("dove")]);
  });
  assert.deepEqual(
    seen,
    ["isle", "isle", "höhe 2", "isle"].map((title) => [title, true]),
  );
  assert.ok(requests.includes("isle.toml?v=1.2&from=/a/b"), "the server still gets the query");
});

test("locating the wasm once it has been loaded gives a warning", async (context) => {
  const page = await ready(context);
  const warned = page.waitForEvent("console", (message) => message.type() === "warning");
  await page.evaluate(() => sereno.World.builtin().then(() => sereno.locateFiles({ wasm: "a" })));
  assert.match((await warned).text(), /`locateFiles` came too late/);
});
