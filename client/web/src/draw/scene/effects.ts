// Keeps beams and explosions until they have faded, and picks out those in view.

import type { Viewport } from "../camera/viewport";
import type { Detail } from "../detail";
import { Records } from "./records";

/** Where the parts of a `Beam` or a `Burst` are, in words. Its start and its end follow it. */
const EFFECT_WORDS = 12;
const PROGRESS = 3;
const RADIUS = 7;
const START = 12;
const END = 13;
const TIMED_WORDS = 16;

/** The most of each kind to keep, in view or not. */
const ROOM = 16_384;
/** How far a shot may reach, in world units. */
const BEAM_REACH = 60;
/** Sparks and shock rings with a smaller radius on screen, in CSS pixels, would not be made out. */
const LEAST_SPARKS = 6;
/** It mirrors `fires` in `scene.glsl`. */
const FIRES = 4;

export class EffectPool {
  /** Those that are running and in view, each with its progress. */
  readonly shown = new Records(EFFECT_WORDS);
  private readonly kept = new Records(TIMED_WORDS);
  /** The tick from which the kept times count. It follows the match, as floats are too coarse. */
  private since = 0;

  /** Each effect may reach `reach` units beyond its radius. */
  constructor(
    private readonly reach: number,
    private readonly leastRadius: number,
  ) {}

  clear(): void {
    this.kept.clear();
  }

  /** The times of `effects` count from the tick `since`. */
  add(effects: Uint32Array, since: number): void {
    const { floats, length } = this.kept;
    for (let first = 0; first < length; first += TIMED_WORDS) {
      floats[first + START]! += this.since - since;
      floats[first + END]! += this.since - since;
    }
    this.since = since;
    if (this.kept.count < ROOM) this.kept.append(effects);
  }

  show(now: number, view: Viewport, most: number): void {
    const { kept, shown } = this;
    const { words, floats } = kept;
    const age = now - this.since;
    let length = 0;
    shown.clear();
    for (let first = 0; first < kept.length; first += TIMED_WORDS) {
      const start = floats[first + START]!;
      const progress = (age - start) / (floats[first + END]! - start);
      if (progress >= 1) continue;
      if (progress >= 0 && shown.count < most && this.isPlain(first, view)) {
        const copy = shown.copy(words, first);
        shown.floats[copy + PROGRESS] = progress;
      }
      // They stay in order, so that the same ones are left out of each frame.
      for (let i = 0; i < TIMED_WORDS; i++) words[length++] = words[first + i]!;
    }
    kept.length = length;
  }

  private isPlain(first: number, view: Viewport): boolean {
    const { floats } = this.kept;
    const x = floats[first]!;
    const y = floats[first + 1]!;
    const z = floats[first + 2]!;
    const radius = floats[first + RADIUS]!;
    const isLarge = radius * view.focal > this.leastRadius * view.depthOf(x, y, z);
    return isLarge && view.shows(x, y, z, radius * 2 + this.reach);
  }
}

export class Effects {
  readonly beams = new EffectPool(BEAM_REACH, 0);
  readonly fireballs = new EffectPool(0, 0);
  readonly shocks = new EffectPool(0, LEAST_SPARKS);
  readonly sparks = new EffectPool(0, LEAST_SPARKS);
  /** The places and powers of the fires that throw most light on what is in view. */
  readonly fires = new Float32Array(FIRES * 4);
  private readonly ranks = new Float32Array(FIRES);
  private readonly pools = [this.beams, this.fireballs, this.shocks, this.sparks];

  get running(): number {
    return this.pools.reduce((sum, pool) => sum + pool.shown.count, 0);
  }

  clear(): void {
    for (const pool of this.pools) pool.clear();
  }

  show(now: number, view: Viewport, detail: Detail): void {
    for (const pool of this.pools) {
      pool.show(now, view, detail.effects * (pool === this.beams ? 2 : 1));
    }
    this.findBrightestFires(view);
  }

  private findBrightestFires(view: Viewport): void {
    const { fires, ranks } = this;
    const { floats, length } = this.fireballs.shown;
    fires.fill(0);
    ranks.fill(0);
    for (let first = 0; first < length; first += EFFECT_WORDS) {
      const size = floats[first + RADIUS]! * (1 - floats[first + PROGRESS]!) * 4;
      const rank = size / view.depthOf(floats[first]!, floats[first + 1]!, floats[first + 2]!);
      let weakest = 0;
      for (let fire = 1; fire < FIRES; fire++) if (ranks[fire]! < ranks[weakest]!) weakest = fire;
      if (rank <= ranks[weakest]!) continue;
      ranks[weakest] = rank;
      for (let axis = 0; axis < 3; axis++) fires[weakest * 4 + axis] = floats[first + axis]!;
      fires[weakest * 4 + 3] = size * size;
    }
  }
}
