// Compiles a shader with what all of them share.

import scene from "../shaders/scene.glsl";

/** The texture unit of each sampler that a shader may have. */
export const UNITS = { records: 0, planets: 1, table: 2, image: 3, glow: 4 };

const HEADS = {
  VERTEX_SHADER: "#version 300 es\n#define VERTEX\n#define VARYING out\n",
  FRAGMENT_SHADER: "#version 300 es\n#define VARYING in\n",
};

export class Program {
  private readonly program: WebGLProgram;
  private isReady = false;

  /** It does not wait for the compiler, so that a browser can work on many at once. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    parts: readonly string[],
    define = "",
  ) {
    this.program = gl.createProgram();
    const defines = define && `#define ${define}\n`;
    for (const stage of ["VERTEX_SHADER", "FRAGMENT_SHADER"] as const) {
      const shader = gl.createShader(gl[stage]);
      if (!shader) return;
      gl.shaderSource(shader, HEADS[stage] + defines + scene + parts.join(""));
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
  }

  use(): void {
    this.gl.useProgram(this.program);
    if (!this.isReady) this.prepare();
  }

  uniform(name: string): WebGLUniformLocation | null {
    return this.gl.getUniformLocation(this.program, name);
  }

  private prepare(): void {
    const { gl, program } = this;
    this.isReady = true;
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderInfoLog(shader));
      throw new Error(
        `a shader did not compile: ${logs?.join("")}${gl.getProgramInfoLog(program)}`,
      );
    }
    for (const [name, unit] of Object.entries(UNITS)) gl.uniform1i(this.uniform(name), unit);
  }
}
