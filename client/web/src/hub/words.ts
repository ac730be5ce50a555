// How the front page puts figures and presets into words.

/** An operator may offer others, which go by their names alone. */
export const PRESET_MEANINGS = new Map([
  ["skirmish", "Fronts, supply and battles that you can steer"],
  ["blitz", "Treasuries, titans and truces, and a result in minutes"],
  ["classic", "The plain war, with the fewest rules"],
  ["frontier", "A living galaxy of terrain and wormholes"],
  ["onslaught", "All of you together, against endless waves"],
  ["epic", "Many teams, and about 100,000 ships"],
]);

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function startsIn(seconds: number): string {
  if (seconds === 0) return "starting";
  return `starts in ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}`;
}
