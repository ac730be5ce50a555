// Shows what a drag or a click would do before it does it.

import { hand } from "../input/hand";
import { INK, ink } from "../palette";
import { panels } from "../session/state";
import { crawl } from "./fleets";
import type { FreeSpace } from "./free-space";
import { type Pen, onScreen } from "./pen";
import { type Point, gap, spots } from "./spots";

/** Half of an arrowhead's length, in pixels. */
const HEAD = 8;

export function paintAim(pen: Pen, space: FreeSpace, nowMs: number): void {
  const { at, drag } = hand;
  const preview = panels.preview.value;
  if (at && drag?.kind === "box") {
    const { x, y } = drag.from;
    pen.box(x, y, at.x - x, at.y - y, "rgba(255, 255, 255, 0.06)");
    pen.polyline([drag.from, { x: at.x, y }, at, { x, y: at.y }, drag.from], INK.normal, 1);
  } else if (preview) {
    const [target, colour] = [spots.planet(preview.target), ink(preview.tone)];
    const reach = (target?.radius ?? 0) * 1.12 + 8;
    for (const way of preview.ways) {
      const tip = arrow(pen, onScreen(way), reach + HEAD, colour);
      // Plates make way for the head.
      if (tip) space.take({ x: tip.x - HEAD, y: tip.y - HEAD, width: HEAD * 2, height: HEAD * 2 });
    }
    if (target) pen.arc(target, reach, colour, 2);
  } else if (at && drag?.kind === "order") {
    const sources = [...spots.planets, ...spots.fleets].filter(({ mark }) => mark.isSelected);
    pen.dashed([7, 5], crawl(nowMs), () => {
      for (const source of sources) arrow(pen, [source, at], 0, INK.normal);
    });
  }
}

/** Stops `short` of its last point, and gives that place. */
function arrow(pen: Pen, way: Point[], short: number, colour: string): Point | undefined {
  const [lastStop, end] = way.slice(-2);
  if (!lastStop || !end) return undefined;
  const heading = Math.atan2(end.y - lastStop.y, end.x - lastStop.x);
  const back = Math.min(short, gap(lastStop, end));
  const tip = { x: end.x - Math.cos(heading) * back, y: end.y - Math.sin(heading) * back };
  pen.polyline([...way.slice(0, -1), tip], colour, 2.4);
  pen.arrowhead(tip, heading, HEAD, colour, colour);
  return tip;
}
