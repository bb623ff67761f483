// The named scenes, read from the files that the `sereno` command plays.

import type { Controls, World } from "sereno-web";
import { parse } from "smol-toml";

export interface Scene {
  readonly name: string;
  readonly season: string;
  readonly phase: string;
  readonly weather: string;
  readonly day_progress?: number;
  readonly opening_strike?: boolean;
}

const EASE_SECONDS = 2;
/** Near enough that its thunder comes within three seconds. */
const OPENING_STRIKE_M = 900;
/** From calm to wild. Any other scene comes first. */
const WEATHER_ORDER = ["clear", "rain", "downpour", "storm", "snow"];

const files = import.meta.glob<string>("../../../renders/scenes/*.toml", {
  query: "?raw",
  import: "default",
  eager: true,
});

const scenes = Object.entries(files)
  .map(([path, text]) => ({ ...parse(text), name: path.replace(/.*\/|\.toml$/g, "") }) as Scene)
  .reverse()
  .sort((a, b) => WEATHER_ORDER.indexOf(a.weather) - WEATHER_ORDER.indexOf(b.weather));

/** The scenes whose names `world` knows. */
export function scenesOf(world: World): Scene[] {
  const kinds = ["season", "phase", "weather"] as const;
  return scenes.filter((scene) => kinds.every((kind) => world.names(kind).includes(scene[kind])));
}

export function enterScene(controls: Controls, scene: Scene): void {
  controls.setSeason(scene.season, EASE_SECONDS);
  controls.setWeather(scene.weather, EASE_SECONDS);
  if (scene.day_progress === undefined) controls.setPhase(scene.phase, EASE_SECONDS);
  else controls.setNumber("day_progress", scene.day_progress, EASE_SECONDS);
  if (scene.opening_strike) controls.strike(OPENING_STRIKE_M, 360 * Math.random());
}

export function followClock(controls: Controls): void {
  controls.releaseSeason(EASE_SECONDS);
  controls.releaseWeather(EASE_SECONDS);
  controls.releasePhase(EASE_SECONDS);
}
