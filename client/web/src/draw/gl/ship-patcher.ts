// Writes each frame's changed courses into the GPU's table of ships, so that no others are sent.

import { ROW_TEXELS } from "../scene/records";
import type { ShipTable } from "../scene/ship-table";
import patches from "../shaders/patches.glsl";
import { Program, UNITS } from "./program";
import type { RecordTextures } from "./textures";

export class ShipPatcher {
  private readonly program: Program;
  private readonly framebuffer: WebGLFramebuffer;
  private attached: WebGLTexture | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly textures: RecordTextures,
  ) {
    this.program = new Program(gl, [patches], "PIXEL uvec4");
    this.framebuffer = gl.createFramebuffer();
  }

  patch(ships: ShipTable): void {
    const { gl, program, textures } = this;
    if (ships.patches.length === 0) return;
    const { texture, rows } = textures.bind(UNITS.table, ships.slots);
    program.use();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (texture !== this.attached) {
      this.attached = texture;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      gl.uniform1f(program.uniform("rows"), rows);
    }
    // A target must not be a source as well.
    textures.bind(UNITS.table, ships.patches);
    textures.bind(UNITS.records, ships.patches);
    gl.viewport(0, 0, ROW_TEXELS, rows);
    gl.drawArrays(gl.POINTS, 0, ships.patches.length / 4);
  }
}
