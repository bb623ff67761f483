// The words and meters of the page.

import type { Ambience, Conditions, Period, Simulation } from "sereno-web";

import { byId, capitalised, element, setText } from "./dom.ts";

const FORECAST_PERIODS = 10;
const METER_FLOOR_DB = -60;
const METER_TOP_DB = -15;
/** How long the page names an animal or a strike after it is heard. */
const NEWS_MS = 6000;

const headline = byId("headline", HTMLElement);
const details = byId("details", HTMLElement);
const slotList = byId("slots", HTMLElement);
const verdict = byId("verdict", HTMLElement);
const forecastList = byId("forecast", HTMLElement);

let news = { text: "", untilMs: 0 };

export function announce(who: string, distanceM: number): void {
  const away =
    distanceM < 1000 ? `${distanceM.toFixed(0)} m` : `${(distanceM / 1000).toFixed(1)} km`;
  const text = `${capitalised(who.replaceAll("-", " "))}, ${away} away.`;
  news = { text, untilMs: performance.now() + NEWS_MS };
}

function dial(hour: number): string {
  const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return `${twoDigits(hour)}:${twoDigits((hour % 1) * 60)}`;
}

export function showConditions(title: string, now: Conditions): void {
  setText(headline, `${capitalised(now.season)} ${now.phase}, ${now.weather}`);
  const parts = [
    `${dial(now.hour)} in ${title}`,
    `${String(Math.round(now.temperatureC))}\u00a0°C`,
    `wind\u00a0${now.windMps.toFixed(0)}\u00a0m/s`,
  ];
  setText(details, parts.join(" · "));
}

/** Before the sound starts, the slots show what would play. */
export function showSlots(ambience: Ambience): void {
  const { playing, silenced } = ambience.explain();
  const slots = ambience.playing
    ? ambience.slots
    : playing.map(({ sound }, index) => ({ index, sound, leaving: false, rms: 0 }));
  const count = Math.max(ambience.cap(), ...slots.map((slot) => slot.index + 1));
  if (slotList.children.length !== count) {
    slotList.replaceChildren(...Array.from({ length: count }, () => element("li")));
  }
  slotList.querySelectorAll("li").forEach((item, index) => {
    const slot = slots.find((slot) => slot.index === index);
    const levelDb = 20 * Math.log10(slot?.rms ?? 0);
    const share = Math.max(0, (levelDb - METER_FLOOR_DB) / (METER_TOP_DB - METER_FLOOR_DB));
    setText(item, slot ? capitalised(slot.sound) : "Free");
    item.className = slot ? (slot.leaving ? "leaving" : "") : "empty";
    item.style.setProperty("--level", `${(100 * share).toFixed(0)}%`);
  });

  const reasons = silenced.map(({ sound, reason, by }) =>
    capitalised(reason === "masked" ? `${by} masks the ${sound}.` : `no slot for the ${sound}.`),
  );
  if (performance.now() < news.untilMs) reasons.push(news.text);
  const usual = `At most ${String(ambience.cap())} sounds play at once.`;
  setText(verdict, reasons.join(" ") || usual);
}

function startOf(period: Period, followsUtc: boolean): string {
  if (!followsUtc) return dial(period.hour);
  return new Date(1000 * period.startSeconds).toLocaleTimeString([], { timeStyle: "short" });
}

export function showForecast(outlook: Simulation): void {
  const rows = outlook.forecast(FORECAST_PERIODS).map((period, index) => {
    const start = index === 0 ? "Now" : startOf(period, outlook.world.followsUtc);
    const { season, phase } = index === 0 ? outlook.conditions : period;
    const cells = [start, capitalised(period.weather), `${season} ${phase}`];
    return element("li", ...cells.map((cell) => element("span", cell)));
  });
  const text = rows.map((row) => row.textContent).join("");
  if (forecastList.textContent !== text) forecastList.replaceChildren(...rows);
}
