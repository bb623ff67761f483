// The forecast, and why the weather that is heard may not be the one that it gives.

import { type Ambience, type Conditions, type Period, Simulation } from "sereno-web";

import { byId, capitalised, dial, element, setText } from "./dom.ts";

type Start = Pick<Period, "day" | "hour" | "startSeconds">;

const PERIODS = 10;

const list = byId("forecast", HTMLElement);
const note = byId("forecast-note", HTMLElement);

/** The day and the time of a start: by the visitor's clock if the world follows UTC. */
function startOf(period: Start, followsUtc: boolean): { day: string; time: string } {
  if (!followsUtc) return { day: `Day ${String(period.day)}`, time: dial(period.hour) };
  const date = new Date(1000 * period.startSeconds);
  return {
    day: date.toLocaleDateString([], { day: "numeric", month: "short" }),
    time: date.toLocaleTimeString([], { timeStyle: "short" }),
  };
}

function whyItDiffers(now: Conditions, forecast: string, held: string | undefined): string {
  if (held !== undefined) return `You have chosen “${held}”. “Right now” follows the forecast.`;
  if (now.weather === forecast) return "";
  return now.indoors
    ? `Indoors, this world keeps the weather that you came in with: ${now.weather}.`
    : `The weather that you had indoors, ${now.weather}, lasts until the forecast's next row.`;
}

/** The clock's own forecast. `held` names the visitor's choice, if that has taken its place. */
export function showForecast(ambience: Ambience, held: string | undefined): void {
  const now = ambience.update();
  const { world } = ambience;
  const outlook = new Simulation(world);
  outlook.setZone(now.zone);
  const { conditions } = outlook.update(ambience.clockSeconds());

  const today = startOf({ ...conditions, startSeconds: ambience.clockSeconds() }, world.followsUtc);
  const rows = outlook.forecast(PERIODS).map((period, index) => {
    const { day, time } = startOf(period, world.followsUtc);
    const start = world.followsUtc && day === today.day ? time : `${day}, ${time}`;
    const { season, phase } = index === 0 ? conditions : period;
    const cells = [index === 0 ? "Now" : start, capitalised(period.weather), `${season} ${phase}`];
    return element("li", ...cells.map((cell) => element("span", cell)));
  });
  const text = rows.map((row) => row.textContent).join("");
  if (list.textContent !== text) list.replaceChildren(...rows);
  setText(note, whyItDiffers(now, conditions.weather, held));
}
