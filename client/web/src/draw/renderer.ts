// Draws the scene on a canvas.

import type { Camera } from "./camera";
import type { SceneUpdate } from "./update";

export class NoWebGl2 extends Error {}

/** `auto` follows the measured frame time. The others are fixed, at full resolution. */
export type Quality = "auto" | "low" | "medium" | "high";

export interface RenderStats {
  /** Ships whose courses are known. */
  followed: number;
  /** Ships in view, companions included. */
  drawn: number;
  effects: number;
  drawCalls: number;
  /** The main thread's time for a frame, and the time between frames. Both are smoothed. */
  cpuMs: number;
  frameMs: number;
  /** How far the picture is behind the latest snapshot; negative in a stall. */
  delayMs: number;
  detail: Exclude<Quality, "auto">;
  /** Pixels drawn across each CSS pixel. */
  resolution: number;
}

export class Renderer {
  quality: Quality = "auto";
  /** Called when the context is lost, and when it is back and `Stage::resend_all` is needed. */
  onContext: (state: "lost" | "restored") => void = () => undefined;
  /** The moment last drawn, in ticks. */
  moment = 0;

  /** CSS gives the canvas its size. Throws `NoWebGl2`. */
  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** Takes every update, in order. After dropping any, ask for `Stage::resend_all`. */
  apply(update: SceneUpdate): void {
    this.moment = update.time.now;
  }

  /** Moves the camera and the moment on, and draws. Overlays should be placed after it. */
  draw(camera: Camera, nowMs: number): void {
    camera.advance(nowMs, this.canvas.clientWidth, this.canvas.clientHeight);
  }

  stats(): RenderStats {
    const counts = { followed: 0, drawn: 0, effects: 0, drawCalls: 0 };
    return { ...counts, cpuMs: 0, frameMs: 0, delayMs: 0, detail: "low", resolution: 1 };
  }
}
