// Stands for a game that rolls its own weather and knows nothing of Sereno.

export interface GameSky {
  readonly weather: "sunny" | "overcast" | "shower" | "tempest";
  readonly timeOfDay: "morning" | "noon" | "evening" | "midnight";
  readonly season: "spring" | "summer" | "fall" | "winter";
}

const WEATHERS = ["sunny", "shower", "tempest", "overcast", "sunny"] as const;
const TIMES_OF_DAY = ["morning", "noon", "evening", "midnight"] as const;
const SEASONS = ["spring", "summer", "fall", "winter"] as const;

export function skyAt(seconds: number): GameSky {
  const turn = <Name>(names: readonly [Name, ...Name[]], periodSeconds: number) =>
    names[Math.floor(seconds / periodSeconds) % names.length] ?? names[0];
  return {
    weather: turn(WEATHERS, 20),
    timeOfDay: turn(TIMES_OF_DAY, 30),
    season: turn(SEASONS, 120),
  };
}
