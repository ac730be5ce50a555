// The overlay's few kinds of stroke. Positions are in CSS pixels, and angles in radians.

import type { TeamId } from "../../generated/core";
import type { Place } from "../draw";
import { EMBLEM_STROKE, TILE, emblemOf } from "../emblems";
import { INK, teamInk } from "../palette";
import { camera } from "./camera";
import type { Point } from "./spots";

export const TURN = Math.PI * 2;
export const BACKING = "rgba(5, 9, 18, 0.82)";

/** Measuring text is slow, and the same few hundred strings come again each frame. */
const MOST_WIDTHS_KEPT = 4000;

export class Pen {
  /** The height of a line of text. It grows with the screen, as the interface does. */
  line = 14;
  private readonly widths = new Map<string, number>();
  private readonly emblems = new Map<string, Path2D>();

  constructor(readonly context: CanvasRenderingContext2D) {}

  /** Call it after a resize, which resets the context. */
  prepare(pixelRatio: number, fontFamily: string, fontPixels: number): void {
    this.context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    this.context.font = `500 ${fontPixels}px ${fontFamily}`;
    this.context.textBaseline = "middle";
    this.context.lineJoin = "round";
    this.line = Math.round(fontPixels * 1.2);
    this.widths.clear();
  }

  widthOf(text: string): number {
    const known = this.widths.get(text);
    if (known !== undefined) return known;
    if (this.widths.size > MOST_WIDTHS_KEPT) this.widths.clear();
    const { width } = this.context.measureText(text);
    this.widths.set(text, width);
    return width;
  }

  /** From `x` on, with its middle at height `y`. */
  write(text: string, x: number, y: number, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + 0.5);
  }

  /** Centred, on a dark backing. */
  tag(text: string, x: number, y: number, colour: string): void {
    const width = this.widthOf(text);
    this.box(x - width / 2 - 4, y - this.line / 2, width + 8, this.line, BACKING, 4);
    this.write(text, x - width / 2, y, colour);
  }

  box(x: number, y: number, width: number, height: number, colour: string, corner = 0): void {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, corner);
    this.fill(colour);
  }

  disc(x: number, y: number, radius: number, colour: string): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, TURN);
    this.fill(colour);
  }

  /** `start` and `length` are in turns, clockwise from the top. */
  arc({ x, y }: Point, radius: number, colour: string, width: number, start = 0, length = 1): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, (start - 0.25) * TURN, (start + length - 0.25) * TURN);
    this.stroke(colour, width);
  }

  polyline(points: readonly Point[], colour: string, width: number): void {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    this.stroke(colour, width);
  }

  dashed(dashes: number[], offset: number, draw: () => void): void {
    this.context.setLineDash(dashes);
    this.context.lineDashOffset = offset;
    draw();
    this.context.setLineDash([]);
  }

  faded(opacity: number, draw: () => void): void {
    this.context.globalAlpha = opacity;
    draw();
    this.context.globalAlpha = 1;
  }

  arrowhead({ x, y }: Point, heading: number, size: number, fill: string, outline: string): void {
    const [aheadX, aheadY] = [Math.cos(heading) * size, Math.sin(heading) * size];
    const corner = (ahead: number, aside: number) =>
      this.context.lineTo(x + aheadX * ahead - aheadY * aside, y + aheadY * ahead + aheadX * aside);
    this.context.beginPath();
    corner(1, 0);
    corner(-0.8, 0.72);
    corner(-0.35, 0);
    corner(-0.8, -0.72);
    this.context.closePath();
    this.fill(fill);
    this.stroke(outline, 1);
  }

  emblem(team: TeamId, x: number, y: number, radius: number): void {
    const { context } = this;
    const { path, isSolid, isOnTile } = emblemOf(team);
    const shape = this.emblems.get(path) ?? new Path2D(path);
    this.emblems.set(path, shape);
    context.save();
    context.translate(x, y);
    context.scale(radius / 10, radius / 10);
    if (isOnTile) {
      this.box(-TILE.reach, -TILE.reach, TILE.reach * 2, TILE.reach * 2, teamInk(team), 2);
      context.scale(TILE.shrink, TILE.shrink);
    }
    context.fillStyle = context.strokeStyle = isOnTile ? INK.dark : teamInk(team);
    context.lineWidth = EMBLEM_STROKE;
    if (isSolid) context.fill(shape);
    else context.stroke(shape);
    context.restore();
  }

  private fill(colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill();
  }

  private stroke(colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }
}

/** A line through places in the world, as far as it is in front of the camera. */
export function onScreen(places: readonly (Place | undefined)[]): Point[] {
  return places.flatMap((place) => (place && camera.project(place)) ?? []);
}
