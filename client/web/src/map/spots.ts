// Where planets and fleets are on screen, and which of them is under a point.

import type { FleetMark, PlanetId, PlanetMark, Source, Vec3 } from "../../generated/core";
import { panels } from "../session/state";
import { camera } from "./camera";

export interface Point {
  x: number;
  y: number;
}

export interface PlanetSpot extends Point {
  id: PlanetId;
  name: string;
  radius: number;
  mark: PlanetMark;
}

export interface FleetSpot extends Point {
  /** In radians, clockwise from the right. */
  heading: number;
  mark: FleetMark;
}

/** Things this far outside the screen are kept, since their plates may reach into it. */
const MARGIN = 60;
/** A fleet is flown on for no more ticks than this after its mark, in case the link has stalled. */
const MOST_TICKS_AHEAD = 15;
/** A fleet is a smaller target than a planet. */
const FLEET_REACH = 0.65;

export function gap(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function nearest<T extends Point>(all: T[], to: Point, reach: (one: T) => number): T | undefined {
  const near = all.filter((one) => gap(one, to) <= reach(one));
  return near.sort((a, b) => gap(a, to) - gap(b, to))[0];
}

class Spots {
  planets: PlanetSpot[] = [];
  fleets: FleetSpot[] = [];
  private ticksAhead = 0;

  /** `moment` is the tick being drawn. */
  locate(moment: number): void {
    const { atlas, marks } = panels;
    this.planets = [];
    this.fleets = [];
    if (!atlas.value || !marks.value) return;
    this.ticksAhead = Math.min(moment - marks.value.tick, MOST_TICKS_AHEAD);
    for (const [id, { name, place, radius: size }] of atlas.value.planets.entries()) {
      const seen = camera.project(place);
      const mark = marks.value.planets[id];
      if (!seen || !mark) continue;
      const radius = camera.planetRadius(size, seen.scale);
      if (isOnScreen(seen, MARGIN + radius)) {
        this.planets.push({ id, name, x: seen.x, y: seen.y, radius, mark });
      }
    }
    this.locateFleets(marks.value.fleets);
  }

  placeOf({ place, step }: FleetMark, laterTicks = 0): Vec3 {
    const ticks = this.ticksAhead + laterTicks;
    return [place[0] + step[0] * ticks, place[1] + step[1] * ticks, place[2] + step[2] * ticks];
  }

  planet(id: PlanetId): PlanetSpot | undefined {
    return this.planets.find((spot) => spot.id === id);
  }

  /** `reach` is half the least width of a target, in pixels. */
  planetAt(point: Point, reach: number): PlanetSpot | undefined {
    return nearest(this.planets, point, (spot) => Math.max(reach, spot.radius + 6));
  }

  /** The nearer of a planet and a fleet, but never a fleet over the planet's own disc. */
  spotAt(point: Point, reach: number): PlanetSpot | FleetSpot | undefined {
    const planet = this.planetAt(point, reach);
    const fleet = nearest(this.fleets, point, () => reach * FLEET_REACH);
    if (!planet || !fleet) return planet ?? fleet;
    return gap(planet, point) > Math.max(gap(fleet, point), planet.radius + 2) ? fleet : planet;
  }

  thingsBetween(a: Point, b: Point): Source[] {
    const isInside = ({ x, y }: Point) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
    return [...this.planets, ...this.fleets].filter(isInside).map(thingOf);
  }

  private locateFleets(marks: FleetMark[]): void {
    const parked = new Map<PlanetId, number>();
    for (const mark of marks) {
      if (mark.stoppedAt === undefined) {
        const at = camera.project(this.placeOf(mark));
        const ahead = camera.project(this.placeOf(mark, 1));
        if (!at || !ahead || !isOnScreen(at, MARGIN)) continue;
        const heading = Math.atan2(ahead.y - at.y, ahead.x - at.x);
        this.fleets.push({ x: at.x, y: at.y, heading, mark });
        continue;
      }
      // A plate already counts the fleets at its planet, so only the player's need a handle.
      const planet = mark.isOwn || mark.isSelected ? this.planet(mark.stoppedAt) : undefined;
      if (!planet) continue;
      // They stand in a fan above it, clear of the plate.
      const earlier = parked.get(planet.id) ?? 0;
      parked.set(planet.id, earlier + 1);
      const outward = -0.6 - (earlier % 4) * 0.65;
      const x = planet.x + Math.cos(outward) * (planet.radius + 15);
      const y = planet.y + Math.sin(outward) * (planet.radius + 15);
      this.fleets.push({ x, y, heading: outward + Math.PI, mark });
    }
  }
}

export function isOnScreen({ x, y }: Point, margin: number): boolean {
  const { width, height } = camera.viewport;
  return x > -margin && x < width + margin && y > -margin && y < height + margin;
}

export function thingOf(spot: PlanetSpot | FleetSpot): Source {
  return "id" in spot ? { planet: spot.id } : { fleet: spot.mark.id };
}

export const spots = new Spots();

/** So many planets show that any mark would only hide the territories. */
export function areThronged(): boolean {
  return spots.planets.length > 400;
}
