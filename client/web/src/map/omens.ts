// What is announced before it comes: the next wave's fronts, and wormholes.

import type { Vec3 } from "../../generated/core";
import { hand } from "../input/hand";
import { INK, teamInk } from "../palette";
import { panels } from "../session/state";
import { camera } from "./camera";
import { crawl } from "./fleets";
import { BACKING, type Pen, onScreen } from "./pen";
import { type Point, gap, isOnScreen } from "./spots";

/** A front's ring fills over the last this many seconds. */
const FUSE_SECONDS = 60;
const CHEVRON_GAP = 16;
const WORMHOLE_INK = "#a0aaff";
const ARC_SEGMENTS = 32;

/** The nearest point that no panel covers, so that what is out of sight shows on its side. */
export function pinned({ x, y }: Point): Point {
  const { left, top, right, bottom } = hand.room;
  return { x: Math.min(Math.max(x, left), right), y: Math.min(Math.max(y, top), bottom) };
}

export function paintFronts(pen: Pen, nowMs: number): void {
  const radius = pen.line * 1.15;
  for (const front of panels.marks.value?.fronts ?? []) {
    const [gate, planet] = onScreen([front.gate, panels.atlas.value?.planets[front.planet]?.place]);
    if (!gate || !planet) continue;
    const [at, colour] = [pinned(gate), teamInk(front.team)];
    const nearness = Math.max(1 - front.secondsLeft / FUSE_SECONDS, 0);
    if (isOnScreen(planet, 0)) {
      pen.faded(0.35 + 0.65 * nearness, () => {
        const first = radius + 4 + (-crawl(nowMs) % CHEVRON_GAP);
        for (let along = first; along < gap(at, planet) - radius; along += CHEVRON_GAP) {
          pen.polyline(chevron(at, planet, along), colour, 1.8);
        }
      });
    }
    pen.disc(at.x, at.y, radius, BACKING);
    pen.arc(at, radius, colour, 1);
    pen.arc(at, radius, colour, 3.5, 0, nearness);
    pen.write(front.count, at.x - pen.widthOf(front.count) / 2, at.y, INK.strong);
  }
}

function chevron(from: Point, to: Point, along: number): Point[] {
  const [x, y] = [(to.x - from.x) / gap(from, to), (to.y - from.y) / gap(from, to)];
  const point = (ahead: number, aside: number) => {
    return { x: from.x + x * ahead - y * aside, y: from.y + y * ahead + x * aside };
  };
  return [point(along - 5, -5.5), point(along, 0), point(along - 5, 5.5)];
}

export function paintWormholes(pen: Pen): void {
  for (const { mouths, isOpen, label } of panels.marks.value?.wormholes ?? []) {
    pen.faded((isOpen ? 0.7 : 0.4) * camera.viewport.remoteness, () =>
      pen.dashed([isOpen ? 9 : 2, 6], 0, () =>
        pen.polyline(onScreen(arcBetween(...mouths)), WORMHOLE_INK, 1.4),
      ),
    );
    for (const { x, y } of onScreen(mouths)) pen.tag(label, x, y - pen.line * 1.3, WORMHOLE_INK);
  }
}

/** It bulges upward and sideways, so that it is not taken for a lane. */
function arcBetween(a: Vec3, b: Vec3): Vec3[] {
  const [x, y, z] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  return Array.from({ length: ARC_SEGMENTS + 1 }, (_, step) => {
    const share = step / ARC_SEGMENTS;
    const bulge = 0.4 * share * (1 - share);
    const rise = Math.hypot(x, y, z) * bulge;
    return [a[0] + x * share - z * bulge, a[1] + y * share + rise, a[2] + z * share + x * bulge];
  });
}
