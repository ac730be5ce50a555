// The figures that every shader reads. It mirrors `View` in `scene.glsl`.

import type { Camera } from "../camera/camera";
import type { Place } from "../camera/viewport";
import type { Detail } from "../detail";
import { wantsCalm } from "../motion";
import type { Scene } from "../scene/scene";
import type { Targets } from "./targets";

const WORDS = 52;

export class ViewBlock {
  private readonly floats = new Float32Array(WORDS);
  private readonly words = new Uint32Array(this.floats.buffer);

  /** A shader's one block is at binding 0 unless it is told otherwise. */
  constructor(private readonly gl: WebGL2RenderingContext) {
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  }

  upload(scene: Scene, camera: Camera, detail: Detail, { picture, glows }: Targets): void {
    const { gl, floats } = this;
    const view = camera.viewport;
    const { now } = scene.clock;
    const point = picture.width / view.width;
    const calm = wantsCalm();
    this.put(0, view.eye, view.focal * point);
    this.put(4, view.right, point);
    this.put(8, view.up, view.remoteness);
    this.put(12, view.forward, view.near);
    floats[16] = picture.width;
    floats[17] = view.height * point;
    this.words[18] = Math.floor(now);
    floats[19] = now % 1;
    floats[20] = detail.wakeFrom;
    floats[21] = detail.hullFrom;
    floats[22] = detail.fineFrom;
    floats[23] = detail.octaves;
    floats[24] = calm ? 0 : scene.seconds;
    floats[25] = glows.length > 0 ? 2.2 : 1;
    floats[26] = calm ? 0 : 1;
    floats[27] = scene.mapRadius;
    floats[28] = scene.map?.flat ? 1 : 0;
    floats[29] = camera.leastPlanetRadius;
    floats[30] = now - scene.creaturesAt;
    floats[31] = calm ? 0.05 : 0.13;
    floats[32] = scene.sorter.crowding;
    floats.set(scene.effects.fires, 36);
    gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.DYNAMIC_DRAW);
  }

  private put(first: number, vector: Place, last: number): void {
    this.floats.set(vector, first);
    this.floats[first + 3] = last;
  }
}
