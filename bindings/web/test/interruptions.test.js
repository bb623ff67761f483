// What is heard, and what the game is told, when the sound is stopped, taken away or broken.

import assert from "node:assert/strict";
import { test } from "node:test";

import { levelDb, playing, ready } from "./installed.js";

/** @typedef {import("playwright-core").Page} Page */

/** Longer than the two seconds that the engine bridges, and shorter than a near strike's roll. */
const GAP_SECONDS = 3;

/** @type {Record<string, (gapSeconds: number) => Promise<void>>} */
const GAPS = {
  "a stop": async (gapSeconds) => {
    game.ambience.stop();
    await sereno.sleep(gapSeconds);
    await game.take();
    await game.ambience.play();
  },
  "a suspension": async (gapSeconds) => {
    await game.ambience.context.suspend();
    await sereno.sleep(gapSeconds);
    await game.take();
    await game.ambience.context.resume();
  },
  "a suspension in which the game goes on updating": async (gapSeconds) => {
    await game.ambience.context.suspend();
    const frames = setInterval(() => game.ambience.update(), 16);
    await sereno.sleep(gapSeconds);
    await game.take();
    await game.ambience.context.resume();
    clearInterval(frames);
  },
  "a suspension after the system's clock was set back": async (gapSeconds) => {
    game.upsetClock(-3_600_000);
    await game.wait(0.1);
    await game.ambience.context.suspend();
    await sereno.sleep(gapSeconds);
    await game.take();
    await game.ambience.context.resume();
  },
};

for (const [gap, makeGap] of Object.entries(GAPS)) {
  for (const gameContext of gap === "a stop" ? [undefined, {}] : [undefined]) {
    const whose = gameContext ? "the game's context" : "its own context";
    test(`the old clap is over after ${gap}, in ${whose}`, async (context) => {
      const page = await playing(context, "clear", { gameContext });
      const clap = await page.evaluate(async () => {
        game.ambience.setRulesEnabled(false);
        game.ambience.setVolume("birds", 0);
        game.ambience.setVolume("leaves", 0);
        game.ambience.setVolume("wind", 0);
        game.ambience.strike(300, 0);
        await game.untilThunder(300);
        return game.record(0.3);
      });
      await page.evaluate(makeGap, GAP_SECONDS);
      const after = await page.evaluate(() => game.wait(1).then(game.take));
      const next = await page.evaluate(async () => {
        game.ambience.strike(300, 0);
        return game.record(2);
      });
      assert.ok(levelDb(clap) > -45, `the clap was at ${levelDb(clap)} dB`);
      assert.ok(after.length > 100 && levelDb(after) < -90, `it went on at ${levelDb(after)} dB`);
      assert.ok(levelDb(next) > -45, `the next was at ${levelDb(next)} dB`);
    });
  }
}

/** @type {(page: Page | import("playwright-core").Frame, status: string) => Promise<unknown>} */
const untilStatus = (page, status) =>
  page.waitForFunction((status) => game.ambience.status === status, status, { polling: 20 });

/** @param {Page | import("playwright-core").Frame} page */
async function assertHeard(page) {
  await untilStatus(page, "playing");
  const quanta = await page.evaluate(() => game.wait(1).then(() => game.record(0.5)));
  assert.ok(levelDb(quanta) > -40, `${levelDb(quanta)} dB`);
}

test("an interruption is told, and the sound comes back after it", async (context) => {
  const page = await ready(context);
  await page.setContent(
    `<iframe src="${page.url()}" allow="media-playback-while-not-visible 'none'"></iframe>`,
  );
  const frame = page.frames()[1];
  assert.ok(frame);
  /** @param {boolean} hidden */
  const hide = (hidden) =>
    page
      .locator("iframe")
      .evaluate((it, hidden) => void (it.style.display = hidden ? "none" : ""), hidden);
  await frame.waitForFunction(() => "sereno" in globalThis);
  await frame.evaluate(async () => {
    globalThis.game = await sereno.start();
    game.ambience.setWeather("downpour");
  });
  await frame.click("button");
  await assertHeard(frame);

  await hide(true);
  await untilStatus(frame, "interrupted");
  assert.deepEqual(await frame.evaluate(() => game.ambience.slots), []);
  await hide(false);
  await assertHeard(frame);
  const statuses = await frame.evaluate(() => game.told.statuses);
  assert.deepEqual(statuses.slice(-3), ["playing", "interrupted", "playing"]);

  // The browser refuses to resume during an interruption, and `play` waits for its end.
  await frame.evaluate(() => game.ambience.stop());
  await frame.waitForFunction(() => game.ambience.context.state === "suspended");
  await hide(true);
  await page.waitForTimeout(500);
  const played = frame.evaluate(() => game.ambience.play().then(() => game.ambience.context.state));
  await untilStatus(frame, "interrupted");
  await hide(false);
  assert.equal(await played, "running");
  await assertHeard(frame);
});

test("a context that the browser suspends is told, and resumed at the next click", async (context) => {
  const page = await playing(context, "downpour");
  // The browser does not go through the context's own method.
  await page.evaluate(() => AudioContext.prototype.suspend.call(game.ambience.context));
  await untilStatus(page, "suspended");
  await page.mouse.click(200, 400);
  await assertHeard(page);
  const statuses = await page.evaluate(() => game.told.statuses);
  assert.deepEqual(statuses.slice(-3), ["playing", "suspended", "playing"]);
});

for (const gameContext of [undefined, {}]) {
  const whose = gameContext ? "the game's" : "its own";
  test(`a click does not undo the game's suspension of ${whose} context`, async (context) => {
    const page = await playing(context, "downpour", { gameContext });
    await page.evaluate(() => game.ambience.context.suspend());
    await page.mouse.click(200, 400);
    await page.evaluate(() => sereno.sleep(0.5));
    assert.equal(await page.evaluate(() => game.ambience.status), "suspended");
    await page.click("button");
    await assertHeard(page);
  });

  test(`a play that came before any click starts ${whose} context at the first`, async (context) => {
    const page = await ready(context);
    // Whatever Playwright evaluates counts as a click, so the page does all this by itself.
    await page.addInitScript((gameContext) => {
      addEventListener("load", async () => {
        globalThis.game = await sereno.start({ context: gameContext && new AudioContext() });
        game.ambience.setWeather("downpour");
        void game.ambience.play();
        await sereno.sleep(0.5);
        console.log(game.ambience.status);
      });
    }, gameContext);
    const logged = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(page.url().replace("127.0.0.1", "localhost"));
    assert.equal((await logged).text(), "starting");
    await page.mouse.click(200, 400);
    await assertHeard(page);
  });
}

test("a game's context that is left suspended by an interruption is resumed", async (context) => {
  const page = await playing(context, "downpour", { gameContext: {} });
  // Chromium always resumes by itself, so the states that another browser may give are acted.
  await page.evaluate(async () => {
    const { context } = game.ambience;
    Object.defineProperty(context, "state", { value: "interrupted", configurable: true });
    await context.suspend();
    await sereno.sleep(0.2);
    Reflect.deleteProperty(context, "state");
    context.dispatchEvent(new Event("statechange"));
  });
  await assertHeard(page);
  assert.ok((await page.evaluate(() => game.told.statuses)).includes("interrupted"));
});

test("the game is told when its context is closed under the ambience", async (context) => {
  const page = await playing(context, "downpour", { gameContext: {} });
  await page.evaluate(() => game.ambience.context.close());
  await untilStatus(page, "closed");
  const kind = await page.evaluate(() => game.ambience.play().catch((error) => error.kind));
  assert.equal(kind, "invalid-call");
});

for (const inCallback of [true, false]) {
  test(`a crash in the worklet's ${inCallback ? "callback" : "messages"} is told`, async (context) => {
    const page = await playing(context, "downpour");
    await page.evaluate(async (inCallback) => {
      if (!inCallback) await game.ambience.context.suspend();
      game.upsetClock("throw");
      await game.take();
      if (!inCallback) game.ambience.update();
    }, inCallback);
    await untilStatus(page, "failed");
    const seen = await page.evaluate(async () => ({
      errors: game.told.errors.map(({ kind, message }) => `${kind}: ${message}`),
      refusal: await game.ambience.play().catch((error) => error.kind),
      weather: game.ambience.update().weather,
    }));
    assert.match(seen.errors.join("\n"), /^processor-failed: .*the clock is broken.*$/);
    assert.deepEqual([seen.refusal, seen.weather], ["processor-failed", "downpour"]);
    await page.evaluate(() => game.ambience.close());
    await page.waitForFunction(() => game.ambience.context.state === "closed");
  });
}
