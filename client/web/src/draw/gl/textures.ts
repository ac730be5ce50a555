// Keeps a texture in step with each list of records.

import { ROW_TEXELS, ROW_WORDS, type Records } from "../scene/records";

export interface RecordTexture {
  texture: WebGLTexture;
  rows: number;
  version: number;
}

/** Makes a texture with no mipmaps, and leaves it bound to the active unit. */
export function createTexture(
  gl: WebGL2RenderingContext,
  format: GLenum,
  width: number,
  height: number,
  filter: GLenum,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

export class RecordTextures {
  private readonly textures = new Map<Records, RecordTexture>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Uploads the records first, if they have changed. */
  bind(unit: number, records: Records): RecordTexture {
    const { gl } = this;
    const rows = records.words.length / ROW_WORDS;
    let kept = this.textures.get(records);
    gl.activeTexture(gl.TEXTURE0 + unit);
    if (kept?.rows !== rows) {
      if (kept) gl.deleteTexture(kept.texture);
      const texture = createTexture(gl, gl.RGBA32UI, ROW_TEXELS, rows, gl.NEAREST);
      kept = { texture, rows, version: -1 };
      this.textures.set(records, kept);
    }
    gl.bindTexture(gl.TEXTURE_2D, kept.texture);
    if (kept.version !== records.version) {
      kept.version = records.version;
      const width = Math.min(Math.ceil(records.length / 4), ROW_TEXELS);
      const height = Math.ceil(records.length / ROW_WORDS);
      const { RGBA_INTEGER, TEXTURE_2D, UNSIGNED_INT } = gl;
      gl.texSubImage2D(
        TEXTURE_2D,
        0,
        0,
        0,
        width,
        height,
        RGBA_INTEGER,
        UNSIGNED_INT,
        records.words,
      );
    }
    return kept;
  }
}
