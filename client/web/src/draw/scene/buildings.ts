// Queues the buildings that are near enough to see, by their design.

import type { Viewport } from "../camera/viewport";
import type { Records } from "./records";

/** Where the parts of a `Building` are, in words. */
export const BUILDING_WORDS = 12;
const SIZE = 7;
const DESIGN = 8;
export const DESIGNS = 7;
/** From this size on screen, in CSS pixels. It mirrors `buildings.glsl`. */
const APPEARS = 4;

export function queueBuildings(buildings: Records, view: Viewport, queues: Records[]): void {
  const { words, floats, count } = buildings;
  for (const queue of queues) queue.clear();
  for (let building = 0; building < count; building++) {
    const first = building * BUILDING_WORDS;
    const x = floats[first]!;
    const y = floats[first + 1]!;
    const z = floats[first + 2]!;
    const size = floats[first + SIZE]!;
    if (size * view.focal > APPEARS * view.depthOf(x, y, z) && view.shows(x, y, z, size * 1.5)) {
      queues[words[first + DESIGN]!]?.push(building);
    }
  }
}
