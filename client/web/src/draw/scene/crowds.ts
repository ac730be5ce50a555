// Decides how many companions each followed ship gets, so that a sampled zone looks as full as it is.

import { type Place, type Viewport, clamp, distanceBetween } from "../camera/viewport";
import type { Detail } from "../detail";
import type { Records } from "./records";

/** Where the parts of a `Planet` are, in words. */
export const PLANET_WORDS = 16;
const COPIES = 12;
const WEIGHT = 13;

/** As many as a queue's entry can name. */
const MOST_COPIES = 255;
/**
 * With more ships than this for each CSS pixel, far ones are drawn fainter, or they would merge
 * into blots; with fewer, brighter.
 */
const BRIGHT_DENSITY = 20_000 / (1600 * 900);
/** How far from its planet most of a zone's ships are. */
const CROWD_REACH = 130;
const NEIGHBOURS = 6;

export class Zone {
  isInView = false;
  /** CSS pixels spanned by a world unit at its planet, and at the near edge of the zone. */
  scale = 0;
  nearScale = 0;
  /** Ships drawn for each one followed. It glides after `wantedCopies`. */
  copies = 1;
  wantedCopies = 1;

  /** `reach` is how far from its planet any of its ships may be. */
  constructor(readonly reach: number) {}
}

export class Crowds {
  zones: Zone[] = [];

  /** A zone reaches at most about as far as the planets around its own. */
  layOut(places: readonly Place[]): void {
    this.zones = places.map((place) => {
      const distances = Float32Array.from(places, (other) => distanceBetween(place, other)).sort();
      return new Zone(Math.max(distances[Math.min(NEIGHBOURS, places.length - 1)]!, CROWD_REACH));
    });
  }

  /**
   * Writes each zone's figures into `planets`. For each, `counts` has the followed ships that get
   * no companions, those that do, the true count, and the ships that each one stands for.
   */
  plan(planets: Records, counts: Records, view: Viewport, detail: Detail, seconds: number): void {
    const visible = Math.max(this.look(planets, counts, view), 1);
    const affordable = Math.min(detail.ships / visible, 1);
    const bright = BRIGHT_DENSITY * view.width * view.height;
    const exposure = clamp(Math.sqrt(bright / visible), 0.25, 2);
    const ease = 1 - Math.exp(-3 * seconds);
    for (let planet = 0; planet < planets.count; planet++) {
      const zone = this.zones[planet]!;
      const sampling = counts.floats[planet * 4 + 3]!;
      const wanted = clamp(sampling * affordable, 1, MOST_COPIES);
      // Companions shift when their number does, so small changes are ignored.
      if (wanted === 1 || Math.abs(wanted / zone.wantedCopies - 1) > 0.15) {
        zone.wantedCopies = wanted;
      }
      zone.copies += (zone.wantedCopies - zone.copies) * ease;
      // When a zone is suddenly followed in full, its old number of companions would be a flood.
      zone.copies = Math.min(zone.copies, zone.wantedCopies * 1.5);

      const first = planet * PLANET_WORDS;
      planets.floats[first + COPIES] = zone.copies;
      planets.floats[first + WEIGHT] = Math.sqrt(sampling / zone.wantedCopies) * exposure;
    }
    planets.version++;
  }

  /** Gives the ships of the zones on screen. */
  private look(planets: Records, counts: Records, view: Viewport): number {
    let ships = 0;
    for (let planet = 0; planet < planets.count; planet++) {
      const zone = this.zones[planet]!;
      const x = planets.floats[planet * PLANET_WORDS]!;
      const y = planets.floats[planet * PLANET_WORDS + 1]!;
      const z = planets.floats[planet * PLANET_WORDS + 2]!;
      const depth = view.depthOf(x, y, z);
      zone.isInView = view.shows(x, y, z, zone.reach);
      zone.scale = view.focal / Math.max(depth, view.near);
      zone.nearScale = view.focal / Math.max(depth - zone.reach, view.near);
      if (view.shows(x, y, z, CROWD_REACH)) ships += counts.floats[planet * 4 + 2]!;
    }
    return ships;
  }
}
