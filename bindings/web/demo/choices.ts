// The buttons that choose what is heard, and where.

import type { Ambience } from "sereno-web";

import { buttonsFor, byId, capitalised, type Choice } from "./dom.ts";
import { showForecast } from "./forecast.ts";
import { forgetNews } from "./readouts.ts";
import { enterScene, followClock, scenesOf } from "./scenes.ts";

const EASE_SECONDS = 2;

export class Choices {
  readonly #ambience: Ambience;
  readonly #play: () => void;
  /** The label of the scene or the weather that has taken the forecast's place. */
  #held: string | undefined;

  constructor(ambience: Ambience, play: () => void) {
    this.#ambience = ambience;
    this.#play = play;
  }

  /** Puts the visitor outdoors in the default zone of the ambience's world, and offers its names. */
  startAfresh({ offersWeathers }: { offersWeathers: boolean }): void {
    const ambience = this.#ambience;
    const { world } = ambience;
    this.#held = undefined;
    byId("indoors", HTMLInputElement).checked = false;
    ambience.setIndoors(false);
    ambience.setZone(world.defaultZone);
    // A zone that changes the clock's pace has counted from the old world's time.
    ambience.update();
    ambience.resetClock();
    followClock(ambience);
    forgetNews();
    this.#offerSkies(offersWeathers ? world.names("weather") : []);
    this.#offerZones();
    this.showForecast();
  }

  showForecast(): void {
    showForecast(this.#ambience, this.#held);
  }

  /** One of all the scenes and weathers is pressed at a time. */
  #offerSkies(weatherNames: readonly string[]): void {
    const ambience = this.#ambience;
    const choice = (name: string | undefined, enter: () => void): Choice => {
      const label = name === undefined ? undefined : capitalised(name.replaceAll("-", " "));
      const choose = () => {
        enter();
        forgetNews();
        this.#held = label;
        this.#play();
        this.showForecast();
      };
      return { label: label ?? "Right now", choose };
    };
    const rightNow = choice(undefined, () => {
      followClock(ambience);
    });
    const scenes = scenesOf(ambience.world).map((scene) =>
      choice(scene.name, () => {
        enterScene(ambience, scene);
      }),
    );
    const weathers = weatherNames.map((weather) =>
      choice(weather, () => {
        ambience.setWeather(weather, EASE_SECONDS);
        ambience.releaseSeason(EASE_SECONDS);
        ambience.releasePhase(EASE_SECONDS);
      }),
    );
    const buttons = buttonsFor([rightNow, ...scenes, ...weathers]);
    byId("scenes", HTMLElement).replaceChildren(...buttons.slice(0, 1 + scenes.length));
    byId("weathers", HTMLElement).replaceChildren(...buttons.slice(1 + scenes.length));
    byId("weather-section", HTMLElement).hidden = weathers.length === 0;
  }

  #offerZones(): void {
    const ambience = this.#ambience;
    const names = ambience.world.names("zone");
    const zones = names.map((zone) => ({
      label: zone,
      choose: () => {
        ambience.setZone(zone, EASE_SECONDS);
        this.showForecast();
      },
    }));
    const buttons = buttonsFor(zones, names.indexOf(ambience.world.defaultZone));
    byId("zones", HTMLElement).replaceChildren(...buttons);
  }
}
