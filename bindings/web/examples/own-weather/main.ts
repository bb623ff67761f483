// The game decides weather, phase and season. Sereno decides what they sound like.

import { Ambience } from "sereno-web";

import { skyAt } from "./game.ts";

const WEATHERS = { sunny: "clear", overcast: "cloudy", shower: "rain", tempest: "storm" };
const PHASES = { morning: "dawn", noon: "day", evening: "dusk", midnight: "night" };
const SEASONS = { spring: "spring", summer: "summer", fall: "autumn", winter: "winter" };
const EASE_SECONDS = 5;

// The game's own context and mixer.
const context = new AudioContext();
const ambienceBus = new GainNode(context, { gain: 0.8 });
ambienceBus.connect(context.destination);

const ambience = await Ambience.create({ context });
ambience.node.connect(ambienceBus);
document.querySelector("button")?.addEventListener("click", () => void ambience.play());

function followGame(): void {
  const sky = skyAt(performance.now() / 1000);
  // Setting what is already set does nothing.
  ambience.setWeather(WEATHERS[sky.weather], EASE_SECONDS);
  ambience.setPhase(PHASES[sky.timeOfDay], EASE_SECONDS);
  ambience.setSeason(SEASONS[sky.season], EASE_SECONDS);

  const { season, phase, weather } = ambience.update();
  const sounds = ambience.slots.map((slot) => slot.sound).join(", ");
  document.querySelector("output")?.replaceChildren(`${season} ${phase}, ${weather}: ${sounds}`);
}

// A timer, unlike an animation frame, also runs in a hidden tab.
followGame();
setInterval(followGame, 250);
