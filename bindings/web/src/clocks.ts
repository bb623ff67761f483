// The game's two clocks, or the package's own in their place.

import { SerenoError } from "./error.js";
import type { Times } from "./protocol.js";
import type { ClockFault, Update } from "./types.js";
import type { World } from "./world.js";

type Clock = () => number;

/** A world clock that has not moved for this long is taken to be paused. */
const STANDSTILL_SECONDS = 0.25;
/** A page's timers count from its own start, and no page stays open for a year. */
const YEAR_SECONDS = 365 * 86_400;
/** As seconds since 1970 this is the year 5138, and as milliseconds 1973. */
const LIKELY_MILLISECONDS = 1e11;

const ADVICE: Record<ClockFault, string> = {
  stopped: "`realClock` stands still; give a clock that pauses as `worldClock`",
  coarse: "`realClock` moves in large steps; do not keep it in 32 bits",
  "too-fast": "`realClock` runs too fast; give seconds, as `Date.now() / 1000` does",
  "too-slow": "`realClock` runs too slowly; give a clock that can drag as `worldClock`",
};

/** It never pauses, races or is set. */
function steadySeconds(): number {
  return performance.now() / 1000;
}

function checkClock(name: string, clock: Clock | undefined): Clock | undefined {
  if (!clock) return undefined;
  if (typeof clock === "function") return clock;
  throw new SerenoError(`\`${name}\` must be a function that gives seconds`);
}

/** The simulation that the clocks drive. */
export interface Timed {
  readonly world: World;
  setSteadySeconds(seconds: number): void;
  update(worldSeconds: number, realSeconds: number): Update;
  realSeconds(): number;
  clockFault(): ClockFault | null;
}

export interface Tick {
  readonly update: Update;
  /** The times that the simulation went by. */
  readonly times: Times;
  /** What the game should put right in its clocks. */
  readonly advice: string | undefined;
}

export class Clocks {
  readonly #realClock: Clock | undefined;
  readonly #worldClock: Clock | undefined;
  readonly #createdSeconds: number;
  #last = { worldSeconds: 0, realSeconds: 0, steadySeconds: 0, isRacing: false };
  /** The steady time at which world time last changed. */
  #movedSeconds = -Infinity;

  constructor(realClock: Clock | undefined, worldClock: Clock | undefined) {
    this.#realClock = checkClock("realClock", realClock);
    this.#worldClock = checkClock("worldClock", worldClock);
    this.#createdSeconds = this.#givenSeconds();
  }

  /** Updates `simulation` to the present. */
  tick(simulation: Timed): Tick {
    const [givenSeconds, nowSeconds] = [this.#givenSeconds(), steadySeconds()];
    const worldSeconds = this.#worldSecondsAt(givenSeconds, simulation.world);
    // The system's own clock needs no check.
    if (this.#realClock) simulation.setSteadySeconds(nowSeconds);
    const update = simulation.update(worldSeconds, givenSeconds);
    const [realSeconds, fault] = [simulation.realSeconds(), simulation.clockFault()];

    if (worldSeconds !== this.#last.worldSeconds) this.#movedSeconds = nowSeconds;
    const worldRuns = nowSeconds - this.#movedSeconds < STANDSTILL_SECONDS;
    const isRacing = fault === "too-fast";
    this.#last = { worldSeconds, realSeconds, steadySeconds: nowSeconds, isRacing };
    const advice = fault
      ? ADVICE[fault]
      : this.#mistakeIn(worldSeconds, givenSeconds, simulation.world);
    return { update, times: { worldSeconds, realSeconds, worldRuns }, advice };
  }

  /** How long ago the simulation's real time was `realSeconds`. */
  secondsSince(realSeconds: number): number {
    return this.#last.realSeconds + this.#secondsSinceTick() - realSeconds;
  }

  #secondsSinceTick(): number {
    return steadySeconds() - this.#last.steadySeconds;
  }

  #givenSeconds(): number {
    if (!this.#realClock) return Date.now() / 1000;
    const seconds = this.#realClock();
    // Milliseconds lie past the latest time that the engine has, from which it could not run on.
    return Number.isFinite(seconds) ? Math.min(seconds, LIKELY_MILLISECONDS) : seconds;
  }

  #worldSecondsAt(givenSeconds: number, world: World): number {
    if (this.#worldClock) return this.#worldClock();
    // Milliseconds would bring another weather every second.
    if (this.#last.isRacing) return this.#last.worldSeconds + this.#secondsSinceTick();
    return world.followsUtc ? givenSeconds : givenSeconds - this.#createdSeconds;
  }

  /** What is wrong with one reading, as far as that shows without the readings before it. */
  #mistakeIn(worldSeconds: number, givenSeconds: number, world: World): string | undefined {
    if (!Number.isFinite(givenSeconds)) return "`realClock` gives no finite number";
    if (!Number.isFinite(worldSeconds)) return "`worldClock` gives no finite number";
    if (!world.followsUtc) return undefined;
    if (this.#worldClock) {
      if (worldSeconds < LIKELY_MILLISECONDS) return undefined;
      return "`worldClock` seems to give milliseconds; give seconds, as `Date.now() / 1000` does";
    }
    if (givenSeconds > YEAR_SECONDS) return undefined;
    return (
      "`realClock` does not count from 1970, so this world, which follows UTC, " +
      "has the season and weather of that year; give a `worldClock` too"
    );
  }
}
