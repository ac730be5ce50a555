// Counts on from the moment that the worker last gave, smoothly, until it gives the next.

import { clamp } from "../camera/viewport";
import type { SceneTime } from "../update";

const TICKS_PER_SECOND = 30;
/** The share of its error that it would make up in a second. */
const EAGERNESS = 6;
/** The most by which it runs fast or slow to do so. */
const STRETCH = 0.3;
/** With a larger error, in seconds, it jumps. */
const LONGEST_ERROR = 0.4;

export class Clock {
  /** In ticks. */
  now = 0;
  time: SceneTime = { now: 0, atMs: 0, pace: 0, latest: 0, limit: 0 };

  advance(seconds: number): void {
    const { now, atMs, pace, limit } = this.time;
    // In a pause, the ships fly on as far as the last snapshot.
    const rate = pace || TICKS_PER_SECOND;
    const wanted = Math.min(now + (Math.max(Date.now() - atMs, 0) / 1000) * rate, limit);
    const step = seconds * rate;
    const error = wanted - (this.now + step);
    const correction = error * Math.min(EAGERNESS * seconds, 1);
    const next = this.now + step + clamp(correction, -STRETCH * step, STRETCH * step);
    const isLost = Math.abs(wanted - next) > LONGEST_ERROR * Math.max(rate, TICKS_PER_SECOND);
    this.now = isLost ? wanted : Math.max(Math.min(next, limit), this.now);
  }

  get delayMs(): number {
    return ((this.time.latest - this.now) / Math.max(this.time.pace, TICKS_PER_SECOND)) * 1000;
  }
}
