// Chooses the detail and the resolution by how long frames take.

import { DETAILS, type Detail } from "./detail";

export interface Setting {
  detail: Detail;
  /** The most pixels to draw across each CSS pixel. */
  resolution: number;
}

/**
 * From the cheapest. A step is left when frames take longer than its `slowMs`. The lower ones put
 * up with 30 frames a second, which is all that a phone gives when it is saving power.
 */
const STEPS: readonly (Setting & { slowMs: number })[] = [
  { detail: DETAILS.low, resolution: 0.5, slowMs: Infinity },
  { detail: DETAILS.low, resolution: 0.7, slowMs: 60 },
  { detail: DETAILS.low, resolution: 1, slowMs: 42 },
  { detail: DETAILS.low, resolution: 1.5, slowMs: 36 },
  { detail: DETAILS.medium, resolution: 1.5, slowMs: 36 },
  { detail: DETAILS.medium, resolution: 2, slowMs: 22 },
  { detail: DETAILS.high, resolution: 2, slowMs: 20 },
];
const FIRST_STEP = { software: 2, hardware: 5 };
/** Frames are judged together over this long, and no fewer than these. */
const SPELL_MS = 1000;
const LEAST_FRAMES = 5;
/** Frames this quick are as quick as a common screen, and may have time to spare. */
const QUICK_MS = 18;
/** Quick spells in a row before trying a dearer step. A try that fails makes the next one later. */
const PATIENCE = 2;

export class Governor {
  private step: number;
  private frames = 0;
  private totalMs = 0;
  private longestMs = 0;
  private quickSpells = 0;
  private patience = PATIENCE;

  constructor(isSoftware: boolean) {
    this.step = isSoftware ? FIRST_STEP.software : FIRST_STEP.hardware;
  }

  get setting(): Setting {
    return STEPS[this.step]!;
  }

  note(frameMs: number): void {
    this.frames++;
    this.totalMs += frameMs;
    this.longestMs = Math.max(this.longestMs, frameMs);
    if (this.totalMs < SPELL_MS || this.frames < LEAST_FRAMES) return;
    // One long frame is a shader being compiled, or a tab coming back.
    this.judge((this.totalMs - this.longestMs) / (this.frames - 1));
    this.frames = this.totalMs = this.longestMs = 0;
  }

  private judge(meanMs: number): void {
    this.quickSpells = meanMs < QUICK_MS ? this.quickSpells + 1 : 0;
    if (meanMs > STEPS[this.step]!.slowMs) {
      this.step--;
      this.patience = Math.min(this.patience * 3, 120);
    } else if (this.quickSpells >= this.patience && this.step + 1 < STEPS.length) {
      this.step++;
      this.quickSpells = 0;
    }
  }
}
