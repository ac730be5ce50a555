// Draws the war.

import type { SceneUpdate } from "../../generated/core";

export class Camera {
  report() {
    return { focus: [0, 0, 0], distance: 2000 };
  }
}

export class Renderer {
  constructor(readonly canvas: HTMLCanvasElement) {}
  apply(_update: SceneUpdate) {}
  draw(_camera: Camera, _nowMs: number) {}
}
