// How much drawing the device is asked to do.

/** `auto` follows the measured frame time. The others are fixed, at full resolution. */
export type Quality = "auto" | Detail["name"];

export interface Detail {
  name: "low" | "medium" | "high";
  /** The most ships to draw, companions included. Beyond it, companions brighten instead. */
  ships: number;
  /** Ships in view that can all have hulls; more get them only from closer by. */
  hulls: number;
  /** The most explosions to draw at once. */
  effects: number;
  /** The lengths on screen, in CSS pixels, from which a ship has each of these. */
  streakFrom: number;
  wakeFrom: number;
  hullFrom: number;
  fineFrom: number;
  octaves: number;
  /** The sky's image has this many pixels across each CSS pixel. */
  sky: number;
  stars: number;
  hasBloom: boolean;
  /** 0 for no multisampling. */
  samples: number;
}

export const DETAILS: Record<Detail["name"], Detail> = {
  low: {
    name: "low",
    ships: 40_000,
    hulls: 600,
    effects: 300,
    streakFrom: 1.7,
    wakeFrom: 4.5,
    hullFrom: 6,
    fineFrom: 30,
    octaves: 4,
    sky: 0.1,
    stars: 20_000,
    hasBloom: false,
    samples: 0,
  },
  medium: {
    name: "medium",
    ships: 100_000,
    hulls: 2_500,
    effects: 1_500,
    streakFrom: 0.8,
    wakeFrom: 3,
    hullFrom: 6,
    fineFrom: 18,
    octaves: 5,
    sky: 0.25,
    stars: 60_000,
    hasBloom: true,
    samples: 0,
  },
  high: {
    name: "high",
    ships: 200_000,
    hulls: 8_000,
    effects: 4_000,
    streakFrom: 0.5,
    wakeFrom: 2,
    hullFrom: 5,
    fineFrom: 14,
    octaves: 6,
    sky: 0.5,
    stars: 90_000,
    hasBloom: true,
    samples: 4,
  },
};
