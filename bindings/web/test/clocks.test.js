// A game whose clocks are wrong, as they easily are in JavaScript.

import assert from "node:assert/strict";
import { test } from "node:test";

import { levelDb, ready } from "./installed.js";

/** @typedef {import("sereno-web").AmbienceOptions} Options */

/** @type {[name: string, clocks: () => Options, fault: string | null, advice: RegExp][]} */
const CLOCKS = [
  ["Date.now()", () => ({ realClock: Date.now }), "too-fast", /runs too fast/],
  [
    "performance.now()",
    () => ({ realClock: () => performance.now() }),
    "too-fast",
    /runs too fast/,
  ],
  ["a paused clock", () => ({ realClock: () => 1772445600.5 }), "stopped", /stands still/],
  ["NaN", () => ({ realClock: () => NaN }), "stopped", /no finite number/],
  [
    "the page's age",
    () => ({ realClock: () => performance.now() / 1000 }),
    null,
    /count from 1970/,
  ],
  ["a world's Date.now()", () => ({ worldClock: Date.now }), null, /`worldClock` .* milliseconds/],
  ["a server's time", () => ({ realClock: () => Date.now() / 1000 + 40 }), null, /^$/],
];

for (const [name, clocks, fault, advice] of CLOCKS) {
  test(`with ${name}, thunder follows its flash and the game is told what is wrong`, async (context) => {
    const page = await ready(context);
    await page.evaluate(
      `sereno.start((${String(clocks)})()).then((it) => void (globalThis.game = it))`,
    );
    await page.evaluate(() => game.ambience.setRulesEnabled(false));
    await page.click("button");
    const seen = await page.evaluate(async () => {
      const { ambience } = game;
      await game.wait(3);
      const before = [performance.now() / 1000, ambience.realSeconds(), ambience.clockSeconds()];
      ambience.strike(343, 0);
      await game.untilThunder(343);
      const after = [performance.now() / 1000, ambience.realSeconds(), ambience.clockSeconds()];
      const passed = after.map((seconds, at) => seconds - (before[at] ?? NaN));
      const { heard, told } = game;
      return { passed, clap: await game.record(0.5), fault: ambience.clockFault(), heard, told };
    });
    const [wallSeconds = NaN, realSeconds = NaN, worldSeconds = NaN] = seen.passed;
    assert.ok(wallSeconds > 0.7, `the thunder came after ${wallSeconds} s`);
    assert.ok(Math.abs(realSeconds - wallSeconds) < 0.5, `${realSeconds} s in ${wallSeconds}`);
    if (fault) assert.ok(!(worldSeconds > 2 * wallSeconds), `the world raced ${worldSeconds} s`);
    assert.ok(levelDb(seen.clap) > -45, `${levelDb(seen.clap)} dB`);
    assert.deepEqual(seen.heard.thunders, seen.heard.flashes);
    assert.equal(seen.fault, fault);
    assert.match(seen.told.warnings.map(({ message }) => message).join("\n"), advice);
  });
}

test("a number in the place of a clock is refused", async (context) => {
  const page = await ready(context);
  const created = page.evaluate(() =>
    sereno.Ambience.create({ realClock: /** @type {any} */ (Date.now() / 1000) }),
  );
  await assert.rejects(created, /`realClock` must be a function/);
});
