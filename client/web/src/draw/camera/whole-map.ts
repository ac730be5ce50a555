// Finds the closest view that has every planet within a rectangle of the screen.

import { type Place, type Pose, Viewport, clamp } from "./viewport";

/** A part of the screen, in CSS pixels from its top left. */
export interface Rectangle {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const MAP_PITCH = 1.12;
/** An upright screen has height to spare, so it looks down more steeply. */
const UPRIGHT_PITCH = 1.35;

export function radiusOf(places: readonly Place[]): number {
  return places.reduce((radius, place) => Math.max(radius, Math.hypot(...place)), 100);
}

export function wholeMap(
  places: readonly Place[],
  yaw: number,
  { width, height }: Viewport,
  room: Rectangle,
): Pose {
  const pitch = height > width ? UPRIGHT_PITCH : MAP_PITCH;
  const pose: Pose = { focus: [0, 0, 0], distance: radiusOf(places) * 4.5, yaw, pitch };
  const viewport = new Viewport();
  for (let round = 0; round < 6 && places.length > 0; round++) {
    const used = bounds(places, viewport.aim(pose, width, height));
    const x = (width + used.left + used.right - room.left - room.right) * 0.5;
    const y = (height + used.top + used.bottom - room.top - room.bottom) * 0.5;
    const across = (used.right - used.left) / Math.max(room.right - room.left, 1);
    const down = (used.bottom - used.top) / Math.max(room.bottom - room.top, 1);
    pose.focus = viewport.beside(x, y, pose.focus);
    pose.distance *= clamp(Math.max(across, down), 0.5, 2);
  }
  return pose;
}

function bounds(places: readonly Place[], viewport: Viewport): Rectangle {
  const used = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const seen = { x: 0, y: 0, scale: 0 };
  for (const [x, y, z] of places) {
    viewport.project(x, y, z, seen);
    used.left = Math.min(used.left, seen.x);
    used.top = Math.min(used.top, seen.y);
    used.right = Math.max(used.right, seen.x);
    used.bottom = Math.max(used.bottom, seen.y);
  }
  return used;
}
