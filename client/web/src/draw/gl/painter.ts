// Draws one frame. It holds all that lives in the context, and is made again if that is lost.

import type { Camera } from "../camera/camera";
import type { Detail } from "../detail";
import type { Scene } from "../scene/scene";
import { Brush } from "./brush";
import { LAYERS } from "./layers";
import { Passes } from "./passes";
import { Program, UNITS } from "./program";
import { ShipPatcher } from "./ship-patcher";
import { Targets } from "./targets";
import { RecordTextures } from "./textures";
import { ViewBlock } from "./view-block";

export class Painter {
  private readonly textures;
  private readonly view;
  private readonly passes;
  private readonly patcher;
  private readonly brush;
  private readonly layers;
  private targets: Targets | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.textures = new RecordTextures(gl);
    this.view = new ViewBlock(gl);
    this.passes = new Passes(gl);
    this.patcher = new ShipPatcher(gl, this.textures);
    this.brush = new Brush(gl, this.textures);
    this.layers = LAYERS.map((layer) => ({ ...layer, program: new Program(gl, layer.shader) }));
  }

  /** Those of the layers in the last frame. */
  get drawCalls(): number {
    return this.brush.calls;
  }

  paint(scene: Scene, camera: Camera, detail: Detail): void {
    const { brush, passes } = this;
    if (!this.targets?.suit(detail)) {
      this.targets?.dispose();
      this.targets = new Targets(this.gl, camera.viewport, detail);
    }
    this.view.upload(scene, camera, detail, this.targets);
    this.textures.bind(UNITS.planets, scene.records.planets);
    this.patcher.patch(scene.ships);

    passes.begin(this.targets, camera.viewport, scene.mapRadius);
    brush.calls = 0;
    for (const { program, surface, draw } of this.layers) {
      brush.take(program, surface);
      draw(brush, scene, detail);
    }
    brush.putDown();
    passes.finish(this.targets);
  }
}
