// Each team has a shape as well as a colour, for players who cannot tell the colours apart.

import type { TeamId } from "../generated/core";

export interface EmblemShape {
  /** SVG path data, within about 10 of the origin. */
  path: string;
  isSolid: boolean;
  /** The second round of teams has the same shapes, cut out of a tile. */
  isOnTile: boolean;
}

export const EMBLEM_STROKE = 4.4;
/** Half of a tile's side, and how much smaller the shape on it is. */
export const TILE = { reach: 11.5, shrink: 0.78 };

const circle = (r: number) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const solid = (path: string) => ({ path, isSolid: true });
const drawn = (path: string) => ({ path, isSolid: false });

/** The game's own, in its order. */
const SHAPES = [
  solid("M0-10.5L11 9H-11z"),
  drawn(circle(6.8)),
  solid("M-8.5-8.5h17v17h-17z"),
  drawn("M0-11V11M-11 0H11"),
  solid("M0 10.5L-11-9H11z"),
  drawn("M-10-5H10M-10 5H10"),
  solid("M0-12.5L8 0L0 12.5L-8 0z"),
  drawn("M-8.5-8.5l17 17M-8.5 8.5l17-17"),
  solid(circle(9.5)),
  drawn("M-5-10V10M5-10V10"),
  drawn("M-7.5-7.5h15v15h-15z"),
  drawn("M-9.5 6L0-5.5L9.5 6"),
  solid("M-9-10H9L0 1zM0-1L9 10H-9z"),
  drawn("M-10-7.5H10M0-7.5V10"),
  drawn("M-5-9.5L5.5 0L-5 9.5"),
  drawn("M-7.5-10V7.5h15V-10"),
];

export function emblemOf(team: TeamId): EmblemShape {
  const isOnTile = Math.floor(team / SHAPES.length) % 2 === 1;
  return { ...SHAPES[team % SHAPES.length]!, isOnTile };
}
