// Makes a layer's draw calls.

import type { Records } from "../scene/records";
import type { Surface } from "./layers";
import { type Program, UNITS } from "./program";
import type { RecordTextures } from "./textures";

/** The floats of each attribute of a `HullVertex`. They mirror `hull.glsl`. */
const MODEL_ATTRIBUTES = [3, 3, 4, 3];

export class Brush {
  calls = 0;
  private program: Program | undefined;
  private readonly models: { array: WebGLVertexArrayObject; buffer: WebGLBuffer; version: number };

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly textures: RecordTextures,
  ) {
    this.models = { array: gl.createVertexArray(), buffer: gl.createBuffer(), version: -1 };
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** The program is used only if there is something to draw, since that waits for its compiler. */
  take(program: Program, surface: Surface): void {
    const { gl } = this;
    this.program = program;
    this.switch(gl.DEPTH_TEST, surface !== "wash");
    this.switch(gl.BLEND, surface !== "solid");
    this.switch(gl.CULL_FACE, surface === "solid");
    gl.depthMask(surface === "solid" || surface === "cutout");
  }

  /** Leaves the context as the passes over whole images need it. */
  putDown(): void {
    const { gl } = this;
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
  }

  /** Names the table that the entries of the next queues point into. */
  lookUpIn(table: Records): void {
    this.textures.bind(UNITS.table, table);
  }

  /** Draws so many vertices, with no attributes, for each of the first `count` records. */
  draw(
    mode: "POINTS" | "TRIANGLES" | "TRIANGLE_STRIP",
    records: Records,
    vertices: number,
    count = records.count,
  ): void {
    if (count === 0) return;
    this.prepare(records);
    this.gl.drawArrays(this.gl[mode], 0, vertices * count);
  }

  /** Draws a range of `models` once for each entry of a queue. */
  drawModel(models: Records, first: number, vertices: number, queue: Records): void {
    const { gl } = this;
    if (queue.count === 0) return;
    this.prepare(queue);
    gl.bindVertexArray(this.models.array);
    if (this.models.version !== models.version) this.upload(models);
    gl.drawArraysInstanced(gl.TRIANGLES, first, vertices, queue.count);
    gl.bindVertexArray(null);
  }

  private prepare(records: Records): void {
    this.program?.use();
    this.textures.bind(UNITS.records, records);
    this.calls++;
  }

  private upload(models: Records): void {
    const { gl } = this;
    this.models.version = models.version;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.models.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, models.words, gl.STATIC_DRAW, 0, models.length);
    let offset = 0;
    MODEL_ATTRIBUTES.forEach((floats, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, floats, gl.FLOAT, false, models.stride * 4, offset * 4);
      offset += floats;
    });
  }

  private switch(capability: GLenum, isOn: boolean): void {
    if (isOn) this.gl.enable(capability);
    else this.gl.disable(capability);
  }
}
