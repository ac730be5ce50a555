// The ways from one pose of the camera to another. They change a pose in place, to make no garbage.

import { type Pose, clamp, distanceBetween, moveTowards } from "./viewport";

export function copyOf(pose: Pose): Pose {
  return { ...pose, focus: [...pose.focus] };
}

/** Moves `pose` this share of the way to `to`. */
export function blend(pose: Pose, to: Pose, share: number): void {
  moveTowards(pose.focus, to.focus, share);
  pose.distance += (to.distance - pose.distance) * share;
  pose.yaw += (to.yaw - pose.yaw) * share;
  pose.pitch += (to.pitch - pose.pitch) * share;
}

/**
 * Puts `pose` on a crane move, `progress` of the way from 0 to 1. It starts and ends gently, zooms
 * at a steady rate to the eye, and rises over a long way so that both ends are seen together.
 */
export function crane(pose: Pose, from: Pose, to: Pose, progress: number): void {
  const linear = clamp(progress, 0, 1);
  const t = linear * linear * (3 - 2 * linear);
  const zoom = to.distance / from.distance;
  // Crossing in step with the distance keeps the nearer end from sliding off the screen.
  const crossed = Math.abs(Math.log(zoom)) < 0.01 ? t : (zoom ** t - 1) / (zoom - 1);
  const way = distanceBetween(from.focus, to.focus);
  const rise = Math.max(way * 1.2 - Math.max(from.distance, to.distance), 0);
  blend(pose, from, 1);
  blend(pose, to, crossed);
  pose.distance += rise * 4 * crossed * (1 - crossed);
  pose.yaw = from.yaw + (to.yaw - from.yaw) * t;
  pose.pitch = from.pitch + (to.pitch - from.pitch) * t;
}
