// How the front page puts figures and presets into words.

/** An operator may offer others, which go by their names alone. */
export const PRESET_MEANINGS = new Map([
  ["skirmish", "The full game, up to tens of thousands of ships"],
  ["blitz", "A developed start, and a result in minutes"],
  ["classic", "The plain war, with the fewest rules"],
  ["frontier", "A living galaxy of terrain and wormholes"],
  ["onslaught", "All of you together, against the waves and their queen"],
  ["epic", "Many teams, and hundreds of thousands of ships"],
  ["galaxy", "Up to 128 empires, and a million ships"],
]);

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function startsIn(seconds: number): string {
  if (seconds === 0) return "starting";
  return `starts in ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}`;
}
