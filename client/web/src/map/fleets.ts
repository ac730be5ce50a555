// An arrow and a count for each fleet, the routes of the player's own, and rally lines.

import { wantsCalm } from "../draw/motion";
import { hand } from "../input/hand";
import { INK, teamColour, teamInk } from "../palette";
import { panels } from "../session/state";
import type { FreeSpace } from "./free-space";
import { type Pen, onScreen } from "./pen";
import { areThronged, spots } from "./spots";

/** How far dashes have crept along their line, in pixels. */
export function crawl(nowMs: number): number {
  return wantsCalm() ? 0 : -nowMs * 0.014;
}

export function paintRoutes(pen: Pen, nowMs: number): void {
  const [atlas, marks] = [panels.atlas.value, panels.marks.value];
  if (!atlas || !marks) return;
  const placeOf = (planet: number) => atlas.planets[planet]?.place;
  pen.faded(0.65, () => {
    for (const fleet of marks.fleets.filter(({ isOwn, isSelected }) => isOwn || isSelected)) {
      const route = onScreen([spots.placeOf(fleet), ...fleet.route.map(placeOf)]);
      pen.polyline(route, fleet.isSelected ? INK.strong : teamInk(fleet.team), 1.4);
    }
    pen.dashed([4, 8], crawl(nowMs), () => {
      for (const [planet, { rally }] of marks.planets.entries()) {
        if (rally === undefined) continue;
        pen.polyline(onScreen([placeOf(planet), placeOf(rally)]), INK.warning, 1.8);
      }
    });
  });
}

export function paintFleets(pen: Pen, space: FreeSpace): void {
  for (const spot of spots.fleets) {
    const { mark } = spot;
    const isSingledOut = mark.isSelected || mark.id === hand.fleet;
    if (areThronged() && !isSingledOut && !mark.isOwn) continue;
    const isUnderWay = mark.stoppedAt === undefined;
    const size = pen.line * (0.34 + Math.log10(mark.strength + 1) * (isUnderWay ? 0.11 : 0.05));
    const outline = isSingledOut ? INK.strong : teamInk(mark.team);
    if (mark.isHolding) {
      // An arrow would read as a fleet that is about to arrive.
      pen.disc(spot.x, spot.y, 3.5, INK.dark);
      pen.arc(spot, 3.5, outline, 1.6);
    } else {
      pen.arrowhead(spot, spot.heading, size, teamColour(mark.team), outline);
    }

    const label = isSingledOut ? `${mark.name} ${mark.count}` : mark.label;
    if (label === undefined) continue;
    const width = pen.widthOf(label);
    const box = { x: spot.x - width / 2, y: spot.y - size - pen.line - 1, width, height: pen.line };
    // A count over a name, or over another count, would spoil both.
    if (isSingledOut || (isUnderWay && space.isFree(box))) {
      space.take(box);
      pen.tag(label, spot.x, box.y + pen.line / 2, teamInk(mark.team));
    }
  }
}
