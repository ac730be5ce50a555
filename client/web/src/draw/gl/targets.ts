// The images that a frame passes through, for one size of canvas and one level of detail.

import type { Viewport } from "../camera/viewport";
import type { Detail } from "../detail";
import { Image } from "./image";

/** Each image of the bloom is half as wide as the last. The first has one pixel in two CSS pixels. */
const BLOOM_STEPS = 5;

export class Targets {
  /** In linear light, since that is how light adds up. */
  readonly picture: Image;
  readonly sky: Image;
  /** Empty where there is no bloom. */
  readonly glows: Image[];
  /** The picture, or a multisampled stand-in for it, with a depth buffer. */
  private readonly framebuffer: WebGLFramebuffer;
  private readonly renderbuffers: WebGLRenderbuffer[] = [];
  private readonly depthOnly: GLenum[];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    view: Viewport,
    private readonly detail: Detail,
  ) {
    const floats = ["EXT_color_buffer_float", "EXT_color_buffer_half_float"];
    const hasFloats = floats.some((name) => gl.getExtension(name));
    const hasBloom = detail.hasBloom && hasFloats;
    const format = hasBloom ? gl.RGBA16F : gl.SRGB8_ALPHA8;
    const scaled = (format: GLenum, scale: number) =>
      new Image(gl, format, Math.ceil(view.width * scale), Math.ceil(view.height * scale));
    this.sky = scaled(hasFloats ? gl.RGBA16F : format, detail.sky);
    const length = hasBloom ? BLOOM_STEPS : 0;
    this.glows = Array.from({ length }, (_, step) => scaled(format, 0.5 ** (step + 1)));
    this.picture = new Image(gl, format, gl.drawingBufferWidth, gl.drawingBufferHeight);

    // On a dense screen the edges are smooth enough as they are.
    const wanted = this.picture.width < view.width * 1.5 ? detail.samples : 0;
    const offered = gl.getInternalformatParameter(gl.RENDERBUFFER, format, gl.SAMPLES) as unknown;
    const samples = offered instanceof Int32Array && offered.includes(wanted) ? wanted : 0;
    this.framebuffer = samples > 0 ? gl.createFramebuffer() : this.picture.framebuffer;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (samples > 0) this.attach(gl.COLOR_ATTACHMENT0, format, samples);
    this.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, samples);
    this.depthOnly = [gl.DEPTH_ATTACHMENT];
  }

  suit(detail: Detail): boolean {
    const { gl, picture } = this;
    const fits =
      picture.width === gl.drawingBufferWidth && picture.height === gl.drawingBufferHeight;
    return fits && detail === this.detail;
  }

  beginPicture(): void {
    const { gl, picture } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, picture.width, picture.height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  endPicture(): void {
    const { gl } = this;
    const { framebuffer, width, height } = this.picture;
    // A phone then need not write the depths out of its tiles.
    gl.invalidateFramebuffer(gl.FRAMEBUFFER, this.depthOnly);
    if (framebuffer === this.framebuffer) return;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  dispose(): void {
    for (const image of [this.picture, this.sky, ...this.glows]) image.dispose();
    for (const renderbuffer of this.renderbuffers) this.gl.deleteRenderbuffer(renderbuffer);
    this.gl.deleteFramebuffer(this.framebuffer);
  }

  private attach(attachment: GLenum, format: GLenum, samples: number): void {
    const { gl, picture } = this;
    const renderbuffer = gl.createRenderbuffer();
    this.renderbuffers.push(renderbuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(
      gl.RENDERBUFFER,
      samples,
      format,
      picture.width,
      picture.height,
    );
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
  }
}
