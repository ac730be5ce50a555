// `window.myriad`, for benchmarks, tests and bug reports. It only reads.

import { renderStats } from "./map/picture";
import { spots } from "./map/spots";
import { failure, panels } from "./session/state";
import { timing } from "./timing";

/** What the F3 panel shows. */
export function stats() {
  const drawing = renderStats();
  return {
    phase: "connecting",
    ships_followed: 0,
    checksum_mismatches: 0,
    ...panels.stats.value,
    ...(failure.value && { phase: "failed", failure: failure.value.code }),
    ...timing,
    ships_drawn: drawing?.drawn,
    draw_calls: drawing?.drawCalls,
    draw_cpu_ms: drawing?.cpuMs,
    detail: drawing?.detail,
    resolution: drawing?.resolution,
  };
}

/** The planets on screen, and where they are in CSS pixels. */
function planets() {
  return spots.planets.map(({ name, mark, x, y }) => {
    return { name, owner: mark.owner, isOwn: mark.isOwn, x, y };
  });
}

export function exposeToScripts(): void {
  Object.assign(window, { myriad: { stats, planets } });
}
