// The 2D canvas over the war, with everything that is written or pointed out on the map.

import { hand } from "../input/hand";
import { paintAim } from "./aim";
import { camera } from "./camera";
import { paintFleets, paintRoutes } from "./fleets";
import { FreeSpace } from "./free-space";
import { paintFronts, paintWormholes } from "./omens";
import { Pen } from "./pen";
import { paintPlanets } from "./planets";
import { paintRipples } from "./ripples";

/** Text is no sharper to the eye beyond this, and each pixel costs a phone's battery. */
const MOST_PIXEL_RATIO = 2;
/** How far above the map's room a plate may reach, in pixels. */
const UNDER_THE_TOP_BAR = 28;

export class Overlay {
  private readonly pen: Pen;
  private readonly space = new FreeSpace();
  /** The size that the canvas was last prepared for. */
  private preparedFor = "";

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.pen = new Pen(canvas.getContext("2d")!);
  }

  paint(nowMs: number): void {
    const { pen, space } = this;
    const { width, height } = camera.viewport;
    this.fit(width, height);
    pen.context.clearRect(0, 0, width, height);
    space.reset(width, height);
    space.take({ x: 0, y: 0, width, height: hand.room.top - UNDER_THE_TOP_BAR });
    paintWormholes(pen);
    paintRoutes(pen, nowMs);
    paintAim(pen, space, nowMs);
    paintPlanets(pen, space);
    paintFleets(pen, space);
    paintFronts(pen, nowMs);
    paintRipples(pen, nowMs);
  }

  private fit(width: number, height: number): void {
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const size = [width, height, ratio].join();
    if (size === this.preparedFor) return;
    this.preparedFor = size;
    this.canvas.width = Math.round(width * ratio);
    this.canvas.height = Math.round(height * ratio);
    const { fontFamily, fontSize } = getComputedStyle(this.canvas);
    this.pen.prepare(ratio, fontFamily, parseFloat(fontSize));
  }
}
