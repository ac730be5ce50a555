// A list of 32-bit words, which the shaders read as a texture with four to a texel.

/** The texture's width, in texels. It mirrors `texelAt` in `scene.glsl`. */
export const ROW_TEXELS = 1024;
export const ROW_WORDS = ROW_TEXELS * 4;

export class Records {
  /** Always whole rows, so that they can be uploaded as they are. */
  words = new Uint32Array(ROW_WORDS);
  floats = new Float32Array(this.words.buffer);
  /** The words in use. */
  length = 0;
  /** It goes up with each change that the GPU needs. */
  version = 0;

  /** `stride` is the words in one record. */
  constructor(readonly stride: number) {}

  get count(): number {
    return this.length / this.stride;
  }

  clear(): void {
    this.length = 0;
    this.version++;
  }

  replace(words: Uint32Array): void {
    this.clear();
    this.append(words);
  }

  append(words: Uint32Array): void {
    const first = this.extend(words.length);
    this.words.set(words, first);
  }

  push(word: number): void {
    if (this.length === this.words.length) this.grow(this.length + 1);
    this.words[this.length++] = word;
  }

  /** Adds the record that starts at word `first` of `from`, and gives where it now starts. */
  copy(from: Uint32Array, first: number): number {
    const start = this.extend(this.stride);
    const { words, stride } = this;
    for (let i = 0; i < stride; i++) words[start + i] = from[first + i]!;
    return start;
  }

  /** Makes room for so many more words, and gives the first. It may replace both arrays. */
  extend(words: number): number {
    const first = this.length;
    this.length += words;
    if (this.length > this.words.length) this.grow(this.length);
    return first;
  }

  private grow(least: number): void {
    const grown = new Uint32Array(2 ** Math.ceil(Math.log2(least)));
    grown.set(this.words);
    this.words = grown;
    this.floats = new Float32Array(grown.buffer);
  }
}
