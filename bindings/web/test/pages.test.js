// The demo and the example, built and served from a sub-path, at the size of a phone.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { Simulation, World } from "sereno-web";

import { launch, open, publish } from "./browser.js";

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const built = mkdtempSync(join(tmpdir(), "sereno-"));
const demo = await publish(here("../demo"), join(built, "demo"));
const example = await publish(here("../examples/own-weather"), join(built, "example"));
const browser = await launch();
after(async () => {
  await Promise.all([browser.close(), demo.close(), example.close()]);
  rmSync(built, { recursive: true });
});

test("the demo shows alfaria as it is now, and fits a phone", async (context) => {
  const page = await open(context, browser, demo);
  const seconds = 1772445700;
  await page.addInitScript((ms) => void (Date.now = () => ms), 1000 * seconds);
  await page.reload();
  const simulation = new Simulation(await World.builtin());
  const { season, phase, weather } = simulation.update(seconds).conditions;
  await page.locator("#headline", { hasText: `${season} ${phase}, ${weather}` }).waitFor();

  const shown = await page.locator("#forecast span:nth-child(2)").allTextContents();
  const expected = simulation.forecast(10).map((period) => period.weather);
  assert.deepEqual(
    shown.map((text) => text.toLowerCase()),
    expected,
  );
  const scenes = readdirSync(here("../../../renders/scenes"));
  assert.equal(await page.locator("#scenes button").count(), scenes.length + 1);
  assert.equal(await page.locator("#slots li").count(), 3);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a double click plays, and the storm fills the three slots", async (context) => {
  const page = await open(context, browser, demo);
  await page.dblclick("#play");
  assert.equal(await page.textContent("#play"), "Stop");
  await page.getByRole("button", { name: "Storm" }).click();
  await page.locator("#verdict", { hasText: /Thunder, .* away/ }).waitFor();
  for (const hasText of ["Rain", "Wind", "Thunder"]) {
    await page.locator("#slots li", { hasText }).waitFor();
  }
});

test("a zone named <b>x</b> shows as text, and so does an error", async (context) => {
  const page = await open(context, browser, demo);
  await page.locator("#zones button").first().waitFor();
  const files = ["dove.toml", "isle.toml"].map((name) => here(`project/public/${name}`));
  await page.setInputFiles("#world", files);
  await page.locator("#zones [aria-pressed=true]", { hasText: "<b>x</b>" }).waitFor();

  const buffer = Buffer.from(`extends = "earth"\n"<b>y</b>" = 1`);
  await page.setInputFiles("#world", { name: "bad.toml", mimeType: "text/plain", buffer });
  await page.locator("#problem", { hasText: /bad.toml:2: .*<b>y<\/b>/ }).waitFor();
  assert.equal(await page.locator("b").count(), 0);
});

test("the example plays what the game's own code says", async (context) => {
  const page = await open(context, browser, example);
  await page.locator("output", { hasText: "spring" }).waitFor();
  await page.click("button");
  await page.evaluate(() => (performance.now = () => 45_000));
  await page.locator("output", { hasText: /^spring day, storm: .*rain/ }).waitFor();
});
