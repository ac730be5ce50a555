// Measures what the page costs its main thread.

const PERIOD_MS = 1000;

/** Averages over the last whole period. */
export const timing = {
  frames_per_second: 0,
  /** A frame's own work, with its share of the messages and of the DOM's updates. */
  frame_cpu_ms: 0,
  /** The part of that which does not depend on how many frames there are. */
  message_ms_per_second: 0,
  /** From the start of the navigation. */
  first_war_drawn_ms: undefined as number | undefined,
};

const newPeriod = () => ({ startMs: performance.now(), frames: 0, frameMs: 0, messageMs: 0 });
let period = newPeriod();

function timed(work: () => void): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

/** For work between frames: the worker's messages, and the DOM's updates. */
export function timeMessage(work: () => void): void {
  period.messageMs += timed(work);
}

export function timeFrame(work: () => void): void {
  period.frameMs += timed(work);
  period.frames += 1;
  const elapsedMs = performance.now() - period.startMs;
  if (elapsedMs < PERIOD_MS) return;
  timing.frames_per_second = (period.frames * 1000) / elapsedMs;
  timing.frame_cpu_ms = (period.frameMs + period.messageMs) / period.frames;
  timing.message_ms_per_second = (period.messageMs * 1000) / elapsedMs;
  period = newPeriod();
}
