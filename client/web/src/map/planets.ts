// The rings around each planet, and where its plate and its emblem go.

import type { PlanetMark } from "../../generated/core";
import { hand } from "../input/hand";
import { INK, teamInk } from "../palette";
import { isAtWar } from "../ui/state";
import { CRAMPED_SPACING, camera } from "./camera";
import type { Box, FreeSpace } from "./free-space";
import { BACKING, type Pen } from "./pen";
import { type Plate, type PlateSize, layOutPlate, paintPlate } from "./plate";
import { type PlanetSpot, areThronged, gap, spots } from "./spots";

/** Nobody reads more, and they would hide the war. */
const MOST_PLATES = 64;
/** From this remoteness in, there is room for every plate's moons and stocks. */
const ROOMY_FROM = 0.92;
const FEW_PLANETS = 20;
/** More marks than this, as in a galaxy, would bury the map. */
const FEW_TAGGED = 8;
const SIZES: PlateSize[] = ["full", "figures", "name"];

export function paintPlanets(pen: Pen, space: FreeSpace): void {
  if (areThronged()) return paintThrong(pen, space);
  for (const spot of spots.planets) {
    paintRings(pen, spot);
    const reach = spot.radius * 0.8;
    space.take({ x: spot.x - reach, y: spot.y - reach, width: reach * 2, height: reach * 2 });
  }
  // Where planets are close, nobody could tell which of them a plate's emblem is meant for.
  const isCrowded = spots.planets.length > MOST_PLATES;
  const plates = arrange(pen, space, !isCrowded);
  // The most important is painted last.
  for (const [plate, box] of [...plates.values()].reverse()) paintPlate(pen, plate, box);
  for (const spot of spots.planets) {
    if (isCrowded || !plates.has(spot)) paintBadge(pen, spot);
  }
}

function paintThrong(pen: Pen, space: FreeSpace): void {
  for (const spot of spots.planets) {
    if (spot.mark.isOwn || spot.id === hand.planet) paintRings(pen, spot);
    if (spot.id !== hand.planet) continue;
    const plate = layOutPlate(pen, spot, "full", true);
    const box = boxesAround(spot, plate)[0]!;
    space.take(box);
    paintPlate(pen, plate, box);
  }
}

/** Finds each plate a place where it covers nothing, the most important first. */
function arrange(pen: Pen, space: FreeSpace, hasEmblems: boolean): Map<PlanetSpot, [Plate, Box]> {
  const { width, height } = camera.viewport;
  const selected = spots.planets.filter((spot) => spot.mark.isSelected);
  const isSingledOut = (spot: PlanetSpot) =>
    (spot.id === hand.planet && !hand.drag) || (selected.length === 1 && spot === selected[0]);
  const areTagsFew = spots.planets.filter((spot) => spot.mark.tags).length <= FEW_TAGGED;
  const standsOut = (spot: PlanetSpot) => areTagsFew && !!spot.mark.tags;
  // Only what seldom changes, or plates would keep jumping about.
  const dullness = (spot: PlanetSpot) => {
    const { isOwn, owner } = spot.mark;
    const claims = [isSingledOut(spot), standsOut(spot), isOwn, owner !== undefined, true];
    const rank = claims.indexOf(true);
    return rank * 100 + Math.floor(gap(spot, { x: width / 2, y: height / 2 }) / 100);
  };
  const ranked = spots.planets.map((spot) => ({ spot, dullness: dullness(spot) }));

  const isCramped = spacing() < CRAMPED_SPACING;
  const placed = new Map<PlanetSpot, [Plate, Box]>();
  for (const { spot } of ranked.sort((a, b) => a.dullness - b.dullness)) {
    const sizes = isSingledOut(spot) ? SIZES : sizesFor(spot.mark, isCramped);
    // A mod's mark is what the match is about, so it shows even where there is no room.
    const lastResort = standsOut(spot) ? (["name"] as const) : [];
    for (const [tried, size] of [...sizes, ...lastResort].entries()) {
      const isForced = isSingledOut(spot) || tried === sizes.length;
      const plate = layOutPlate(pen, spot, size, hasEmblems);
      const box = boxesAround(spot, plate).find((box) => isForced || space.isFree(box));
      if (!box) continue;
      space.take(box);
      placed.set(spot, [plate, box]);
      break;
    }
    if (placed.size === MOST_PLATES) break;
  }
  return placed;
}

/** The plates that are worth trying, the largest first. */
function sizesFor({ fromAfar, figures, owner }: PlanetMark, isCramped: boolean): PlateSize[] {
  if (camera.viewport.remoteness < ROOMY_FROM && !isCramped) return SIZES;
  if (!fromAfar) return [];
  if (!isCramped) return SIZES.slice(SIZES.indexOf(fromAfar));
  // Names would bury the map, but a lobby's has only its homes to name.
  if (!isAtWar.value) return owner === undefined ? [] : ["name"];
  return fromAfar !== "name" && figures.length > 0 ? ["nameless"] : [];
}

/** About how many pixels lie between neighbours, to judge by the planets on screen. */
function spacing(): number {
  const extent = (values: number[]) => Math.max(...values) - Math.min(...values);
  const area = extent(spots.planets.map(({ x }) => x)) * extent(spots.planets.map(({ y }) => y));
  return spots.planets.length < FEW_PLANETS ? Infinity : Math.sqrt(area / spots.planets.length);
}

/** Below the planet, above it, to its right and to its left. */
function boxesAround({ x, y, radius }: PlanetSpot, { width, height }: Plate): Box[] {
  const reach = radius + 4;
  // One that the screen's edge would cut slides inward, by less than would part it from its planet.
  const inside = Math.min(Math.max(x - width / 2, 0), camera.viewport.width - width);
  const left = Math.min(Math.max(inside, x - width), x);
  return [
    { x: left, y: y + reach, width, height },
    { x: left, y: y - reach - height, width, height },
    { x: x + reach, y: y - height / 2, width, height },
    { x: x - reach - width, y: y - height / 2, width, height },
  ];
}

function paintRings(pen: Pen, spot: PlanetSpot): void {
  const { capture, isSelected } = spot.mark;
  if (capture) {
    const radius = spot.radius * 1.08 + 3;
    pen.arc(spot, radius, BACKING, 2.5);
    pen.faded(capture.isStalled ? 0.5 : 1, () =>
      pen.arc(spot, radius, teamInk(capture.by), 2.5, 0, capture.percent / 100),
    );
  }
  if (isSelected || spot.id === hand.planet) {
    const [colour, width] = isSelected ? [INK.strong, 2] : [INK.quiet, 1.3];
    for (const quarter of [0, 0.25, 0.5, 0.75]) {
      pen.arc(spot, spot.radius * 1.12 + 7, colour, width, quarter + 0.055, 0.14);
    }
  }
}

/** The emblem of a planet whose plate has none: on its edge, so that there is no doubt whose it is. */
function paintBadge(pen: Pen, { x, y, radius, mark }: PlanetSpot): void {
  if (mark.owner === undefined) return;
  const size = Math.min(pen.line * 0.45, radius * 0.9);
  const [left, top] = [x - (radius + 1) * 0.88, y - (radius + 1) * 0.47];
  pen.disc(left, top, size, BACKING);
  pen.emblem(mark.owner, left, top, size * 0.64);
}
