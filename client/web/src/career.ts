// What the player has done in this browser: the lessons passed, and the daily blitz's best times.
import { remembered } from "./settings";

const DAY_MS = 86_400_000;

/** As in the protocol's `LESSONS`. */
export const LESSONS = ["sending", "defending", "economy", "counters", "diplomacy"];

/** Their names, with spaces between. */
const passed = remembered("lessons", "");
/** In seconds, and 0 for none: the quickest win ever, and that of the latest day with one. */
const best = remembered("daily.best", 0);
const latest = remembered("daily.latest", 0);
const latestDay = remembered("daily.day", 0);

/** Days since 1970, in UTC. It is the daily blitz's seed. */
export function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}

export function hasPassed(lesson: string): boolean {
  return passed.value.split(" ").includes(lesson);
}

export function dailyBests(): { today: number; ever: number } {
  return { today: latestDay.value === today() ? latest.value : 0, ever: best.value };
}

export function rememberWin(preset: string, seed: string, seconds: number): void {
  if (LESSONS.includes(preset) && !hasPassed(preset)) passed.value += ` ${preset}`;
  // A match may have begun before midnight.
  const day = Number(seed);
  if (preset !== "blitz" || ![today(), today() - 1].includes(day)) return;
  const quicker = (before: number) => Math.min(before || seconds, seconds);
  best.value = quicker(best.value);
  latest.value = quicker(latestDay.value === day ? latest.value : 0);
  latestDay.value = day;
}
