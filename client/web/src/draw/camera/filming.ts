// Films one of the director's shots: a slow move to it, then a slow turn around it.

import { blend, copyOf, crane } from "./pose";
import type { Shot } from "../update";
import { type Pose, clamp, pitchFor, set } from "./viewport";

/** Seconds from one subject to the next. */
const TRAVEL = 4.5;
/** Radians a second. */
const DRIFT = 0.03;
/** Successive shots take these heights in turn, in radians, and turn opposite ways. */
const TILTS = [0.42, 0.62, 0.3];

export class Filming {
  /** Where the camera is once it has arrived. */
  readonly frame: Pose;
  private readonly from: Pose;
  private readonly wanted: Pose;
  /** Seconds since it arrived. */
  private held = -TRAVEL;

  /** `number` counts the shots before it. */
  constructor(
    public shot: Shot,
    readonly number: number,
    from: Pose,
    wholeMap: Pose,
  ) {
    this.from = copyOf(from);
    this.wanted = copyOf(from);
    this.reframe(wholeMap);
    this.frame = copyOf(this.wanted);
  }

  /** Moves `pose` on. With `calm` it cuts to its subject, and does not circle it. */
  advance(pose: Pose, seconds: number, wholeMap: Pose, calm: boolean): void {
    const { frame, shot, wanted } = this;
    this.held += seconds;
    if (shot.framing && !calm) wanted.yaw += seconds * (this.number % 2 ? -DRIFT : DRIFT);
    this.reframe(wholeMap);
    // A fleet moves steadily, and would leave a lagging frame behind.
    blend(frame, wanted, 1 - Math.exp(-seconds / (shot.moves ? 0.4 : 2.5)));
    crane(pose, this.from, frame, calm ? 1 : 1 + this.held / TRAVEL);
  }

  private reframe(wholeMap: Pose): void {
    const { wanted } = this;
    const { framing } = this.shot;
    if (!framing) {
      // A fleet that is no more leaves the camera where it was.
      if (!this.shot.moves) blend(wanted, wholeMap, 1);
      return;
    }
    set(wanted.focus, framing.focus[0], framing.focus[1], framing.focus[2]);
    wanted.distance = framing.distance * (1 - 0.2 * clamp(this.held / 25, 0, 1));
    wanted.pitch = pitchFor(TILTS[this.number % TILTS.length] ?? 0, wanted.distance);
  }
}
