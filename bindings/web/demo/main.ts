import { Ambience, Simulation, World } from "sereno-web";

import { byId, capitalised, offer, setText } from "./dom.ts";
import { announce, showConditions, showForecast, showSlots } from "./readouts.ts";
import { enterScene, followClock, scenesOf } from "./scenes.ts";
import { Sky } from "./sky.ts";

const ZONE_EASE_SECONDS = 2;
const DOOR_SECONDS = 0.6;
const FORECAST_EVERY_MS = 1000;
/** A world may have a thousand. */
const MAX_ZONE_BUTTONS = 40;

const playButton = byId("play", HTMLButtonElement);
const problem = byId("problem", HTMLElement);

function showProblem(error: unknown): void {
  problem.textContent = error instanceof Error ? error.message : String(error);
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

function play(ambience: Ambience): void {
  ambience.play().catch(showProblem);
  // A double click is one wish to play, and must not stop the sound again.
  playButton.onclick = (click) => {
    if (click.detail < 2) stop(ambience);
  };
  setText(playButton, "Stop");
}

function stop(ambience: Ambience): void {
  ambience.stop();
  playButton.onclick = (click) => {
    if (click.detail < 2) play(ambience);
  };
  setText(playButton, "Play");
}

/** The clock's own forecast, whatever scene is held. */
function refreshForecast(ambience: Ambience): void {
  const outlook = new Simulation(ambience.world);
  outlook.setZone(ambience.conditions.zone);
  outlook.update(ambience.clockSeconds());
  showForecast(outlook);
}

function offerChoices(ambience: Ambience): void {
  const scenes = [undefined, ...scenesOf(ambience.world)].map((scene) => ({
    label: scene ? capitalised(scene.name.replaceAll("-", " ")) : "Right now",
    choose: () => {
      if (scene) enterScene(ambience, scene);
      else followClock(ambience);
      play(ambience);
    },
  }));
  offer(byId("scenes", HTMLElement), scenes);

  const names = ambience.world.names("zone").slice(0, MAX_ZONE_BUTTONS);
  const zones = names.map((zone) => ({
    label: zone,
    choose: () => {
      ambience.setZone(zone, ZONE_EASE_SECONDS);
      ambience.update();
      refreshForecast(ambience);
    },
  }));
  offer(byId("zones", HTMLElement), zones, names.indexOf(ambience.update().zone));
  refreshForecast(ambience);
}

/** The world among `files` is the one that no other names. */
async function readWorld(files: File[]): Promise<World> {
  const texts = await Promise.all(files.map((file) => file.slice(0, 2 ** 20).text()));
  const isNamed = (file: File, at: number) =>
    texts.some((text, other) => other !== at && text.includes(file.name));
  const root = files.find((file, at) => !isNamed(file, at)) ?? files[0];
  return World.load(root?.name ?? "", (path) => {
    const file = files.find((file) => file.name === path.split("/").at(-1));
    if (!file) throw new Error("choose it along with the world");
    return file.arrayBuffer();
  });
}

function listenToSettings(ambience: Ambience): void {
  const indoors = byId("indoors", HTMLInputElement);
  indoors.onchange = () => {
    ambience.setIndoors(indoors.checked, DOOR_SECONDS);
  };
  const volume = byId("volume", HTMLInputElement);
  volume.oninput = () => {
    // Squared, so that the slider feels even.
    ambience.setMasterVolume(volume.valueAsNumber ** 2);
  };
  const picker = byId("world", HTMLInputElement);
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    if (files.length === 0) return;
    // Choosing the same file again, once it is edited, must count as a change.
    picker.value = "";
    readWorld(files).then((world) => {
      problem.hidden = true;
      followClock(ambience);
      ambience.setWorld(world);
      ambience.setZone(world.defaultZone);
      offerChoices(ambience);
    }, showProblem);
  };
}

async function start(): Promise<void> {
  const ambience = await Ambience.create();
  const sky = new Sky(byId("sky", HTMLCanvasElement));
  ambience.on("flash", (strike) => {
    sky.flash(strike);
  });
  ambience.on("thunder", ({ strike }) => {
    announce("thunder", strike.distanceM);
  });
  ambience.on("call", ({ species, distanceM }) => {
    announce(species, distanceM);
  });
  offerChoices(ambience);
  listenToSettings(ambience);
  stop(ambience);
  playButton.disabled = false;
  setInterval(refreshForecast, FORECAST_EVERY_MS, ambience);

  const frame = (ms: number) => {
    const now = ambience.update();
    sky.draw(now, ms / 1000);
    showConditions(ambience.world.title, now);
    showSlots(ambience);
    requestAnimationFrame(frame);
  };
  frame(performance.now());
}

start().catch(showProblem);
