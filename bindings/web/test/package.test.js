// The packed package, installed in a fresh Vite project and measured in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { createServer } from "vite";

import { launch, LOOPBACK, open, publish } from "./browser.js";

const packageFolder = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "sereno-"));

/** @type {(cwd: string, ...words: string[]) => string} */
const npm = (cwd, ...words) => execFileSync("npm", words, { cwd, encoding: "utf8" }).trim();

cpSync(join(packageFolder, "test/project"), project, { recursive: true });
writeFileSync(join(project, "package.json"), `{ "type": "module" }`);
const tarball = npm(
  packageFolder,
  "pack",
  "--silent",
  "--ignore-scripts",
  `--pack-destination=${project}`,
);
npm(project, "install", "--offline", "--no-audit", `./${tarball}`);

const site = await publish(project, join(project, "dist"));
const browser = await launch();
after(async () => {
  await Promise.all([browser.close(), site.close()]);
  rmSync(project, { recursive: true });
});

/** @param {readonly { power: number }[]} quanta */
function levelDb(quanta) {
  return 10 * Math.log10(quanta.reduce((sum, { power }) => sum + power, 0) / quanta.length);
}

/**
 * A page on which Play has been clicked, in alfaria on a summer's day.
 *
 * @param {import("node:test").TestContext} context
 * @param {string} weather
 * @param {Parameters<typeof open>[2]} server
 */
async function playing(context, weather, server = site) {
  const page = await open(context, browser, server);
  await page.waitForFunction(() => "sereno" in globalThis);
  await page.evaluate(async (weather) => {
    globalThis.game = await sereno.start();
    game.ambience.setWeather(weather);
    game.ambience.setPhase("day");
    game.ambience.setSeason("summer");
  }, weather);
  await page.click("button");
  await page.evaluate(() => game.wait(0.7));
  return page;
}

test("its types check in the project, with nothing else installed", () => {
  const flags = ["--strict", "--noEmit", "--module", "preserve", "--target", "es2022", "main.ts"];
  const tsc = join(packageFolder, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, ...flags], { cwd: project, stdio: "inherit" });
});

test("it plays under Vite's development server too", async (context) => {
  const server = await createServer({ root: project, logLevel: "warn", server: LOOPBACK });
  context.after(() => server.close());
  const page = await playing(context, "downpour", await server.listen());
  assert.ok(levelDb(await page.evaluate(() => game.record(0.5))) > -40);
});

test("two clicks on Play give one stream, with no cross-origin isolation", async (context) => {
  const page = await playing(context, "downpour");
  const once = levelDb(await page.evaluate(() => game.record(1.5)));
  await page.click("button");
  const twice = levelDb(await page.evaluate(() => game.record(1.5)));
  assert.ok(once > -36 && once < -16, `${once} dB`);
  assert.ok(Math.abs(twice - once) < 2, `${once} dB, then ${twice} dB`);
  assert.deepEqual(await page.evaluate(() => game.ambience.slots.map((it) => it.sound)), ["rain"]);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
});

test("blocking the page for 500 ms leaves no gap", async (context) => {
  const page = await playing(context, "downpour");
  const quanta = await page.evaluate(() => game.block(0.5));
  assert.ok(quanta.length > 50, `${quanta.length} quanta were made meanwhile`);
  const quietestDb = Math.min(...quanta.map((quantum) => levelDb([quantum])));
  assert.ok(quietestDb > levelDb(quanta) - 12, `a quantum fell to ${quietestDb} dB`);
});

test("the weather goes on changing while the page is blocked", async (context) => {
  const page = await playing(context, "rain");
  const quanta = await page.evaluate(() => {
    game.ambience.setNumber("rain_mm_h", 0.2);
    game.ambience.update();
    return game.wait(1).then(() => {
      game.ambience.setNumber("rain_mm_h", 100, 2);
      game.ambience.update();
      return game.block(3);
    });
  });
  const riseDb = levelDb(quanta.slice(-40)) - levelDb(quanta.slice(0, 40));
  assert.ok(riseDb > 6, `it rose by ${riseDb} dB`);
});

test("with no frames, and stalls, each thunder is that of a flash", async (context) => {
  const page = await playing(context, "storm");
  const { flashes, thunders } = await page.evaluate(async () => {
    game.ambience.direct("thunder", { intensity: 1 });
    while (game.heard.thunders.filter((strike) => strike.id % 2 === 0).length < 2) {
      await game.block(0.5);
      await game.wait(0.1);
    }
    return game.heard;
  });
  for (const strike of thunders) {
    assert.deepEqual(
      flashes.filter((flash) => flash.id === strike.id),
      [strike],
    );
  }
});

test("after a suspend and resume there is no backlog", async (context) => {
  const page = await playing(context, "clear");
  const { quanta, heard } = await page.evaluate(async () => {
    game.ambience.setRulesEnabled(false);
    game.ambience.setVolume("birds", 0);
    await game.wait(0.5);
    for (const distanceM of [600, 700, 800]) game.ambience.strike(distanceM, 0);
    await game.wait(0.1);
    await game.ambience.context.suspend();
    await sereno.sleep(3);
    await game.ambience.context.resume();
    return { quanta: await game.record(3), heard: game.heard };
  });
  assert.deepEqual([heard.flashes.length, heard.thunders.length], [3, 0]);
  assert.ok(levelDb(quanta) < -70, `${levelDb(quanta)} dB`);
});

test("a short suspension does not make thunder late", async (context) => {
  const page = await playing(context, "clear");
  const soundSeconds = await page.evaluate(async () => {
    const { context } = game.ambience;
    game.ambience.strike(343 * 3, 0);
    const flashSeconds = context.currentTime;
    await game.wait(0.1);
    await context.suspend();
    await sereno.sleep(1.2);
    await context.resume();
    while (game.heard.thunders.length === 0) await game.wait(0.02);
    return context.currentTime - flashSeconds;
  });
  assert.ok(soundSeconds < 2.3, `of the 3 s that it travels, ${soundSeconds} s were played`);
});

test("it takes the game's context, clock and world, and leaves the context alone", async (context) => {
  const page = await open(context, browser, site);
  await page.waitForFunction(() => "sereno" in globalThis);
  await page.evaluate(async () => {
    const world = await sereno.World.load("isle.toml");
    const context = new AudioContext({ sampleRate: 22050 });
    const worldClock = () => world.secondsAt(5, 6);
    globalThis.game = await sereno.start({ world, context, worldClock });
    game.ambience.setRulesEnabled(false);
  });
  await page.click("button");
  const seen = await page.evaluate(async () => {
    const { ambience } = game;
    ambience.call("dove", 10, 0);
    const dove = await game.record(1.5);
    const { day, hour, zone } = ambience.conditions;
    ambience.setWorld(await sereno.World.builtin());
    ambience.direct("rain", { intensity: 1 });
    await game.wait(2);
    const rain = await game.record(0.3);
    ambience.stop();
    await game.wait(0.4);
    const stopped = await game.record(0.3);
    ambience.close();
    await game.wait(0.2);
    const facts = [day, hour, zone, game.heard.calls[0]?.species, ambience.context.state];
    return { dove, rain, stopped, facts };
  });
  assert.deepEqual(seen.facts, [5, 6, "<b>x</b>", "dove", "running"]);
  assert.ok(levelDb(seen.dove) > -50 && levelDb(seen.rain) > -40);
  assert.equal(levelDb(seen.stopped), -Infinity);
});

test("a context of its own rests while it is stopped, and is closed with it", async (context) => {
  const page = await playing(context, "downpour");
  await page.evaluate(() => game.ambience.stop());
  await page.waitForFunction(() => game.ambience.context.state === "suspended");
  await page.click("button");
  assert.ok(levelDb(await page.evaluate(() => game.record(0.7))) > -40);
  await page.evaluate(() => game.ambience.close());
  await page.waitForFunction(() => game.ambience.context.state === "closed");
  await assert.rejects(
    page.evaluate(() => game.ambience.play()),
    /has been closed/,
  );
});
