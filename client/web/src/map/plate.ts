// One planet's plate: its name, the fighters there and, closer in, its moons and stocks.

import type { Phrase, PlanetMark, TeamId } from "../../generated/core";
import { INK, RESOURCE_INKS, ink } from "../palette";
import type { Box } from "./free-space";
import { BACKING, type Pen } from "./pen";
import type { PlanetSpot } from "./spots";

/** A `nameless` plate has only the figures. */
export type PlateSize = NonNullable<PlanetMark["fromAfar"]> | "nameless";

export interface Plate {
  width: number;
  height: number;
  mark: PlanetMark;
  emblem: TeamId | undefined;
  /** The emblem is on the first. */
  lines: { phrases: Phrase[]; width: number }[];
  isFull: boolean;
}

const PADDING = { x: 4, y: 1 };
const MOON_STEP = 6.5;
const BAR = { width: 14, height: 2.5, step: 16 };
/** Of the moons' row, and of the stocks'. */
const DETAIL_HEIGHT = 7;

export function layOutPlate(
  pen: Pen,
  spot: PlanetSpot,
  size: PlateSize,
  hasEmblem: boolean,
): Plate {
  const { mark } = spot;
  const name = spot.name + mark.level;
  const isFull = size === "full";
  const emblem = hasEmblem ? mark.owner : undefined;
  const isBright = mark.owner !== undefined && mark.isSeen;
  const rows: Phrase[][] = [];
  if (mark.tags) rows.push([{ text: name + mark.tags, tone: "warning" }]);
  else if (size !== "nameless") rows.push([{ text: name, tone: isBright ? "strong" : "quiet" }]);
  if (size !== "name" && mark.figures.length > 0) rows.push(mark.figures);
  if (isFull) rows.push(...mark.notes.map((note) => [note]));

  const lines = rows.map((phrases, index) => {
    const indent = index === 0 && emblem !== undefined ? pen.line : 0;
    return { phrases, width: phrases.reduce((sum, { text }) => sum + pen.widthOf(text), indent) };
  });
  const detailsWidth = isFull ? Math.max(mark.moons.length * MOON_STEP, BAR.step * 3) : 0;
  const detailsHeight = isFull ? DETAIL_HEIGHT * (mark.stocks ? 2 : 1) + 2 : 0;
  const width = Math.max(detailsWidth, ...lines.map((line) => line.width)) + PADDING.x * 2;
  const height = lines.length * pen.line + detailsHeight + PADDING.y * 2;
  return { width, height, mark, emblem, lines, isFull };
}

export function paintPlate(pen: Pen, { mark, emblem, lines, isFull }: Plate, box: Box): void {
  if (isFull || mark.figures.length > 0 || mark.owner !== undefined) {
    pen.box(box.x, box.y, box.width, box.height, BACKING, 5);
  }
  const middle = box.x + box.width / 2;
  let top = box.y + PADDING.y;
  for (const line of lines) {
    const y = top + pen.line / 2;
    let x = middle - line.width / 2;
    if (line === lines[0] && emblem !== undefined) {
      pen.emblem(emblem, x + pen.line * 0.36, y, pen.line * 0.3);
      x += pen.line;
    }
    for (const { text, tone } of line.phrases) {
      pen.write(text, x, y, ink(tone));
      x += pen.widthOf(text);
    }
    top += pen.line;
  }
  if (isFull) paintDetails(pen, mark, middle, top);
}

function paintDetails(pen: Pen, { moons, stocks }: PlanetMark, middle: number, top: number): void {
  for (const [index, tone] of moons.entries()) {
    const x = middle + (index - (moons.length - 1) / 2) * MOON_STEP;
    pen.disc(x, top + DETAIL_HEIGHT / 2, 2.2, tone ? ink(tone) : INK.line);
  }
  for (const [index, fullness] of stocks?.entries() ?? []) {
    const [x, y] = [middle + (index - 1) * BAR.step - BAR.width / 2, top + DETAIL_HEIGHT + 2];
    pen.box(x, y, BAR.width, BAR.height, INK.line);
    // The root keeps a small stock from looking like none.
    pen.box(x, y, BAR.width * Math.sqrt(fullness), BAR.height, RESOURCE_INKS[index]!);
  }
}
