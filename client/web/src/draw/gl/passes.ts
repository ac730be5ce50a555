// The work on whole images: the sky before the layers, and the bloom and the canvas after them.

import type { Viewport } from "../camera/viewport";
import backdrop from "../shaders/backdrop.glsl";
import bloom from "../shaders/bloom.glsl";
import present from "../shaders/present.glsl";
import screen from "../shaders/screen.glsl";
import sky from "../shaders/sky.glsl";
import type { Image } from "./image";
import { Program, UNITS } from "./program";
import type { Targets } from "./targets";

export class Passes {
  private readonly programs;
  /** What the sky's image was last shaded for. A camera at rest needs no new one. */
  private readonly shaded = { image: undefined as Image | undefined, view: 0 };

  constructor(private readonly gl: WebGL2RenderingContext) {
    const program = (source: string, define?: string) => new Program(gl, [screen, source], define);
    this.programs = {
      sky: program(sky),
      backdrop: program(backdrop),
      brighten: program(bloom, "FIRST"),
      narrow: program(bloom),
      widen: program(bloom, "WIDENING"),
      present: program(present),
      presentWithBloom: program(present, "BLOOM"),
    };
  }

  /** Leaves the picture as the target, with the sky on it. */
  begin(targets: Targets, { eye, forward }: Viewport, mapRadius: number): void {
    const { programs, shaded } = this;
    const view = eye[0] + eye[1] * 3 + eye[2] * 7 + forward[0] * 1e4 + forward[1] * 3e4 + mapRadius;
    if (shaded.image !== targets.sky || Math.abs(view - shaded.view) > 0.01) {
      shaded.image = targets.sky;
      shaded.view = view;
      targets.sky.drawInto();
      this.cover(programs.sky, targets.picture);
    }
    targets.beginPicture();
    this.cover(programs.backdrop, targets.sky);
  }

  finish(targets: Targets): void {
    const { gl, programs } = this;
    const { picture, glows } = targets;
    targets.endPicture();
    for (let step = 0; step < glows.length; step++) {
      glows[step]!.drawInto();
      if (step === 0) this.cover(programs.brighten, picture);
      else this.cover(programs.narrow, glows[step - 1]!);
    }
    gl.enable(gl.BLEND);
    for (let step = glows.length - 1; step > 0; step--) {
      glows[step - 1]!.drawInto();
      this.cover(programs.widen, glows[step]!);
    }
    gl.disable(gl.BLEND);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, picture.width, picture.height);
    glows[0]?.readAt(UNITS.glow);
    this.cover(glows.length > 0 ? programs.presentWithBloom : programs.present, picture);
  }

  private cover(program: Program, source: Image): void {
    program.use();
    source.readAt(UNITS.image);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }
}
