// Rings that spread from a point for a moment: pings, and the target of an order just given.

import type { Ripple } from "../../generated/core";
import { wantsCalm } from "../draw/motion";
import { INK } from "../palette";
import { camera } from "./camera";
import { pinned } from "./omens";
import type { Pen } from "./pen";

const PING_MS = 4000;
const WAVE_MS = 1000;

let ripples: (Ripple & { endsMs: number })[] = [];

export function addRipple(ripple: Ripple): void {
  const nowMs = performance.now();
  ripples = ripples.filter(({ endsMs }) => endsMs > nowMs);
  ripples.push({ ...ripple, endsMs: nowMs + (ripple.name ? PING_MS : WAVE_MS) });
}

export function paintRipples(pen: Pen, nowMs: number): void {
  for (const { place, name, endsMs } of ripples) {
    const seen = endsMs > nowMs && camera.project(place);
    if (!seen) continue;
    const [at, colour] = name ? [pinned(seen), INK.warning] : [seen, INK.strong];
    const left = wantsCalm() ? 0.6 : ((endsMs - nowMs) % WAVE_MS) / WAVE_MS;
    pen.faded(left, () => pen.arc(at, 42 - left * 30, colour, 2));
    if (name) {
      pen.arc(at, 12, colour, 1.5);
      pen.tag(name, at.x, at.y - 14 - pen.line / 2, colour);
    }
  }
}
