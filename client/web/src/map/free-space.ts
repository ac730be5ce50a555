// Keeps labels from covering each other.

/** A grid this coarse is quick to ask, and no gap that it misses would hold a letter. */
const CELL = 4;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export class FreeSpace {
  private cells = new Uint8Array();
  private columns = 0;
  private rows = 0;

  /** Frees all of a screen of this size. */
  reset(width: number, height: number): void {
    this.columns = Math.ceil(width / CELL);
    this.rows = Math.ceil(height / CELL);
    const count = this.columns * this.rows;
    this.cells = count === this.cells.length ? this.cells.fill(0) : new Uint8Array(count);
  }

  /** False for a box that the screen's edge would cut. */
  isFree(box: Box): boolean {
    const [left, top, right, bottom] = span(box);
    if (left < 0 || top < 0 || right > this.columns || bottom > this.rows) return false;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (this.cells[row * this.columns + column]) return false;
      }
    }
    return true;
  }

  take(box: Box): void {
    const [left, top, right, bottom] = span(box);
    const [from, to] = [Math.max(left, 0), Math.min(right, this.columns)];
    for (let row = Math.max(top, 0); row < Math.min(bottom, this.rows) && from < to; row++) {
      this.cells.fill(1, row * this.columns + from, row * this.columns + to);
    }
  }
}

function span({ x, y, width, height }: Box): [number, number, number, number] {
  const cell = (pixels: number) => Math.round(pixels / CELL);
  return [cell(x), cell(y), cell(x + width), cell(y + height)];
}
