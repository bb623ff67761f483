// Packs the package, installs it in a fresh Vite project, and serves that to Chromium.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { launch, open, publish } from "./browser.js";

export const packageFolder = fileURLToPath(new URL("..", import.meta.url));
export const project = mkdtempSync(join(tmpdir(), "sereno-"));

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

export const site = await publish(project, join(project, "dist"));
export const browser = await launch();
after(async () => {
  await Promise.all([browser.close(), site.close()]);
  rmSync(project, { recursive: true });
});

/** @param {readonly { power: number }[]} quanta */
export function levelDb(quanta) {
  return 10 * Math.log10(quanta.reduce((sum, { power }) => sum + power, 0) / quanta.length);
}

/**
 * The project's page, with no ambience yet.
 *
 * @param {import("node:test").TestContext} context
 * @param {Parameters<typeof open>[2]} server
 */
export async function ready(context, server = site) {
  const page = await open(context, browser, server);
  await page.waitForFunction(() => "sereno" in globalThis);
  return page;
}

/**
 * A page on which Play has been clicked, in alfaria on a summer's day.
 *
 * @param {import("node:test").TestContext} context
 * @param {string} weather
 * @param {{ server?: Parameters<typeof open>[2], gameContext?: AudioContextOptions }} options
 */
export async function playing(context, weather, { server, gameContext } = {}) {
  const page = await ready(context, server);
  await page.evaluate(
    async ({ weather, gameContext }) => {
      globalThis.game = await sereno.start({
        context: gameContext && new AudioContext(gameContext),
      });
      game.ambience.setWeather(weather);
      game.ambience.setPhase("day");
      game.ambience.setSeason("summer");
    },
    { weather, gameContext },
  );
  await page.click("button");
  await page.evaluate(() => game.wait(0.7));
  return page;
}
