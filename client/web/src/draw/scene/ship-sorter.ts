// Queues each ship in view for the shaders of its level of detail.
//
// An entry is a slot in 18 bits, which copy of that ship in 8, which engine in 2, and `HAS_HULL`.

import { type Vector, type Viewport, clamp } from "../camera/viewport";
import type { Detail } from "../detail";
import type { Zone } from "./crowds";
import { Records } from "./records";
import {
  LOOK_KIND,
  LOOK_LENGTH,
  LOOK_SHORTFALL,
  LOOK_SIZE,
  LOOK_WORDS,
  type ShipTable,
} from "./ship-table";

// These mirror `ship.glsl`.
const NEXT_COPY = 1 << 18;
const NEXT_ENGINE = 1 << 26;
const HAS_HULL = 1 << 28;
const SAMPLED = 1 << 24;
const ENGINES = [1, 2, 3, 1, 2, 1, 2];

/** How far a wake may trail, in world units. */
const WAKE_REACH = 16;
/** What a wake costs, against a hull. */
const WAKE_COST = 0.2;
/** Until crowding has caught up with a sudden zoom, there may be this many times `Detail.hulls`. */
const HULL_SLACK = 2;

export class ShipSorter {
  readonly dots = new Records(1);
  readonly streaks = new Records(1);
  readonly wakes = new Records(1);
  /** A coarse and a fine queue for each shape. */
  readonly hulls = Array.from({ length: ENGINES.length * 2 }, () => new Records(1));
  drawn = 0;
  /** Raises the sizes at which small ships get hulls and wakes, while too many would. */
  crowding = 1;
  private hullsWanted = 0;
  private readonly place: Vector = [0, 0, 0];

  /** Goes by the last frame, and slowly, so that hulls shrink away rather than vanish. */
  thinOut(seconds: number, detail: Detail): void {
    const load = (this.hullsWanted + this.wakes.count * WAKE_COST) / detail.hulls;
    const pull = clamp(load - 1, -1, 2) * Math.min(seconds, 0.1) * 0.6;
    this.crowding = Math.max(this.crowding * Math.exp(pull), 1);
  }

  sort(ships: ShipTable, zones: Zone[], now: number, view: Viewport, detail: Detail): void {
    this.clear();
    const { words, floats, count } = ships.looks;
    const { place, dots, streaks } = this;
    const { wakeFrom, streakFrom } = detail;
    const thinning = 1 / this.crowding;
    let drawn = 0;
    for (let slot = 0, look = 0; slot < count; slot++, look += LOOK_WORDS) {
      const length = floats[look + LOOK_LENGTH]!;
      const kind = words[look + LOOK_KIND]!;
      const zone = zones[kind & 0xffff];
      if (length === 0 || !zone?.isInView) continue;

      const isSampled = (kind & SAMPLED) !== 0;
      const copies = isSampled ? Math.ceil(zone.copies - floats[look + LOOK_SHORTFALL]!) | 0 : 1;
      const size = floats[look + LOOK_SIZE]! * (isSampled ? thinning : 1);
      let points = size * zone.scale;
      // A far zone's ships all look alike, and need not be found.
      if (size * zone.nearScale > wakeFrom) {
        ships.locate(slot, now, place);
        const reach = length + WAKE_REACH + (copies > 1 ? 2.5 + 1.1 * Math.sqrt(copies) : 0);
        if (!view.shows(place[0], place[1], place[2], reach)) continue;
        const depth = Math.max(view.depthOf(place[0], place[1], place[2]), view.near);
        points = (size * view.focal) / depth;
      }

      drawn += copies;
      if (points <= wakeFrom) {
        enqueue(points < streakFrom ? dots : streaks, slot, copies);
      } else {
        const hullPoints = points / Math.max(Math.sqrt(length * 0.5), 1);
        const level = Number(hullPoints > detail.hullFrom) + Number(hullPoints > detail.fineFrom);
        this.hullsWanted += level > 0 ? copies : 0;
        const hasRoom = !isSampled || this.hullsWanted < detail.hulls * HULL_SLACK;
        this.dress(slot, copies, (kind >> 16) & 255, hasRoom ? level : 0);
      }
    }
    this.drawn = drawn;
  }

  private clear(): void {
    this.dots.clear();
    this.streaks.clear();
    this.wakes.clear();
    for (const queue of this.hulls) queue.clear();
    this.hullsWanted = 0;
  }

  /** `level` is 0 for no hull, 1 for a coarse one and 2 for a fine one. */
  private dress(slot: number, copies: number, shape: number, level: number): void {
    const hasHull = level > 0;
    const entry = hasHull ? slot | HAS_HULL : slot;
    if (hasHull) enqueue(this.hulls[shape * 2 + level - 1]!, entry, copies);
    for (let engine = 0; engine < (hasHull ? ENGINES[shape]! : 1); engine++) {
      enqueue(this.streaks, entry + engine * NEXT_ENGINE, copies);
      enqueue(this.wakes, entry + engine * NEXT_ENGINE, copies);
    }
  }
}

function enqueue(queue: Records, entry: number, copies: number): void {
  for (let copy = 0; copy < copies; copy++) queue.push(entry + copy * NEXT_COPY);
}
