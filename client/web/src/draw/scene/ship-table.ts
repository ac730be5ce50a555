// Every followed ship's course, by slot. Each patch is held until the picture reaches its tick.

import { type Vector, set } from "../camera/viewport";
import { Records } from "./records";

/** Where the parts of a `ShipPatch` are, in words. */
const SHIP_WORDS = 24;
const COLOUR_AND_MARK = 12;
const LENGTH = 13;
const KIND = 14;
const ORIGIN = 0;
const START = 3;
const FORWARD = 4;
const STEP = 7;
const INWARD = 8;
const TURN = 11;
const DUE = 19;
const SLOT = 23;

/** Where the parts of a record of `looks` are. */
export const LOOK_WORDS = 4;
export const LOOK_KIND = 0;
export const LOOK_LENGTH = 1;
/** The length, varied from ship to ship, so that a crowd does not change its detail all at once. */
export const LOOK_SIZE = 2;
/** How much of a companion it goes without, which spreads a zone's fraction of one over its ships. */
export const LOOK_SHORTFALL = 3;

/** As many as a queue's entry can name. No link follows so many ships. */
const MOST_SLOTS = 1 << 18;
/** With no frames, as in a hidden tab, more updates than these are played ahead of their time. */
const MOST_WAITING = 64;
const RADIANS_PER_TURN_STEP = (2 * Math.PI) / 65536;

export class ShipTable {
  /** A length of 0 marks an empty slot. Its version changes only when it must be sent whole. */
  readonly slots = new Records(SHIP_WORDS);
  /** All that a frame reads of every ship. It fits a cache, where `slots` would not. */
  readonly looks = new Records(LOOK_WORDS);
  /** What has been played in this frame. The GPU's copy of `slots` needs only these. */
  readonly patches = new Records(SHIP_WORDS);
  followed = 0;
  /** In the order of their ticks. */
  private readonly waiting: Uint32Array[] = [];
  /** The words of the first that have been played. */
  private played = 0;

  clear(): void {
    this.slots.words.fill(0);
    this.slots.clear();
    this.looks.words.fill(0);
    this.looks.clear();
    this.waiting.length = this.played = this.followed = 0;
  }

  add(patches: Uint32Array): void {
    if (this.waiting.push(patches) > MOST_WAITING) this.playAll();
  }

  /** It is not called from a frame, so the GPU gets the whole table and not the patches. */
  playAll(): void {
    this.play(Infinity);
    this.slots.version++;
  }

  play(now: number): void {
    this.patches.clear();
    for (let batch = this.waiting[0]; batch; batch = this.waiting[0]) {
      let next = this.played;
      for (; next < batch.length && batch[next + DUE]! <= now; next += SHIP_WORDS) {
        this.patch(batch, next);
      }
      this.patches.append(batch.subarray(this.played, next));
      this.played = next;
      if (next < batch.length) return;
      this.waiting.shift();
      this.played = 0;
    }
  }

  /** Only to tell what is in view, and how large. `course.glsl` places what is drawn. */
  locate(slot: number, now: number, place: Vector): void {
    const { words, floats } = this.slots;
    const ship = slot * SHIP_WORDS;
    const age = now - words[ship + START]!;
    const turn = words[ship + TURN]! * RADIANS_PER_TURN_STEP;
    const step = floats[ship + STEP]!;
    const ahead = turn === 0 ? step * age : (Math.sin(age * turn) * step) / turn;
    const aside = turn === 0 ? 0 : ((1 - Math.cos(age * turn)) * step) / turn;
    set(
      place,
      along(floats, ship, ahead, aside),
      along(floats, ship + 1, ahead, aside),
      along(floats, ship + 2, ahead, aside),
    );
  }

  private patch(batch: Uint32Array, first: number): void {
    const slot = batch[first + SLOT]!;
    if (slot >= MOST_SLOTS) return;
    const { slots, looks } = this;
    const ship = slot * SHIP_WORDS;
    const look = slot * LOOK_WORDS;
    if (ship >= slots.length) {
      slots.extend(ship + SHIP_WORDS - slots.length);
      looks.extend(look + LOOK_WORDS - looks.length);
    }
    const { words } = slots;
    for (let i = 0; i < SHIP_WORDS; i++) words[ship + i] = batch[first + i]!;

    const length = slots.floats[ship + LENGTH]!;
    const mark = words[ship + COLOUR_AND_MARK]! >>> 24;
    this.followed += Number(length !== 0) - Number(looks.words[look + LOOK_LENGTH] !== 0);
    looks.words[look + LOOK_KIND] = words[ship + KIND]!;
    looks.floats[look + LOOK_LENGTH] = length;
    looks.floats[look + LOOK_SIZE] = length / (0.85 + (mark / 255) * 0.3);
    looks.floats[look + LOOK_SHORTFALL] = ((mark * 167) & 255) / 340;
  }
}

function along(floats: Float32Array, axis: number, ahead: number, aside: number): number {
  return floats[axis + ORIGIN]! + floats[axis + FORWARD]! * ahead + floats[axis + INWARD]! * aside;
}
