// Goes between the world and the screen. Screen positions are CSS pixels from the top left.

export type Place = readonly [x: number, y: number, z: number];
export type Vector = [x: number, y: number, z: number];

/** Where something in front of the camera appears. */
export interface ScreenPoint {
  x: number;
  y: number;
  /** Pixels spanned by one world unit there. */
  scale: number;
}

/** Where an orbiting camera is. */
export interface Pose {
  focus: Vector;
  distance: number;
  yaw: number;
  /** As it would be from afar: the camera looks flatter as it closes in. */
  pitch: number;
}

/** From this far, one planet and the fight around it fill the view. */
export const BATTLE_DISTANCE = 135;
/** From this far, a planet and its neighbours do. */
export const REGION_DISTANCE = 600;
/** How much flatter than over the map the camera looks at battle zoom, in radians. */
const BATTLE_TILT = 0.52;
/** A narrow view keeps the far side of the map nearly as large as the near side. */
const FIELD_OF_VIEW = 0.5;
/** On an upright screen the field of view spans this many widths, or a battle would not fit. */
const UPRIGHT_SPAN = 1.3;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** 0 at battle zoom, 1 at galaxy zoom. */
function remoteness(distance: number): number {
  return clamp(Math.log(distance / BATTLE_DISTANCE) / Math.log(11), 0, 1);
}

/** The pitch that looks `tilt` radians downward from this far. */
export function pitchFor(tilt: number, distance: number): number {
  return tilt + BATTLE_TILT * (1 - remoteness(distance));
}

export class Viewport {
  readonly eye: Vector = [0, 0, 0];
  readonly right: Vector = [1, 0, 0];
  readonly up: Vector = [0, 1, 0];
  readonly forward: Vector = [0, 0, -1];
  width = 1280;
  height = 720;
  /** Pixels spanned by one world unit at depth 1. */
  focal = 1;
  /** Nothing nearer is drawn. It follows the zoom, so that 24 bits of depth are enough. */
  near = 0.5;
  /** 0 at battle zoom, 1 at galaxy zoom. */
  remoteness = 1;

  aim({ focus, distance, yaw, pitch }: Pose, width: number, height: number): this {
    const tilt = Math.max(pitch - pitchFor(0, distance), 0.05);
    const sinYaw = Math.sin(yaw);
    const cosYaw = Math.cos(yaw);
    const sin = Math.sin(tilt);
    const cos = Math.cos(tilt);
    const { eye, forward } = this;
    set(this.right, cosYaw, 0, -sinYaw);
    set(this.up, -sinYaw * sin, cos, -cosYaw * sin);
    set(forward, -sinYaw * cos, -sin, -cosYaw * cos);
    set(eye, focus[0], focus[1], focus[2]);
    addScaled(eye, forward, -distance);
    this.width = width;
    this.height = height;
    this.focal = (Math.min(height, width * UPRIGHT_SPAN) * 0.5) / Math.tan(FIELD_OF_VIEW * 0.5);
    this.near = Math.max(0.5, distance * 0.01);
    this.remoteness = remoteness(distance);
    return this;
  }

  depthOf(x: number, y: number, z: number): number {
    return this.along(this.forward, x, y, z);
  }

  /** Fills in `seen`. False for what is behind the camera. */
  project(x: number, y: number, z: number, seen: ScreenPoint): boolean {
    const depth = this.depthOf(x, y, z);
    seen.scale = this.focal / depth;
    seen.x = this.width * 0.5 + this.along(this.right, x, y, z) * seen.scale;
    seen.y = this.height * 0.5 - this.along(this.up, x, y, z) * seen.scale;
    return depth > this.near;
  }

  /** Whether any of a ball may be on screen. */
  shows(x: number, y: number, z: number, radius: number): boolean {
    const reach = ((this.depthOf(x, y, z) + radius) * 0.5) / this.focal;
    return (
      reach > 0 &&
      Math.abs(this.along(this.right, x, y, z)) < reach * this.width + radius &&
      Math.abs(this.along(this.up, x, y, z)) < reach * this.height + radius
    );
  }

  /** The point under a screen position that is as far from the camera as `reference`. */
  beside(x: number, y: number, reference: Place): Vector {
    const depth = Math.max(this.depthOf(...reference), this.near);
    const place: Vector = [...this.eye];
    addScaled(place, this.forward, depth);
    addScaled(place, this.right, ((x - this.width * 0.5) / this.focal) * depth);
    addScaled(place, this.up, ((this.height * 0.5 - y) / this.focal) * depth);
    return place;
  }

  private along(axis: Place, x: number, y: number, z: number): number {
    const { eye } = this;
    return (x - eye[0]) * axis[0] + (y - eye[1]) * axis[1] + (z - eye[2]) * axis[2];
  }
}

export function set(vector: Vector, x: number, y: number, z: number): void {
  vector[0] = x;
  vector[1] = y;
  vector[2] = z;
}

export function addScaled(vector: Vector, way: Place, times: number): void {
  set(vector, vector[0] + way[0] * times, vector[1] + way[1] * times, vector[2] + way[2] * times);
}

/** Moves `vector` this share of the way to `to`. */
export function moveTowards(vector: Vector, to: Place, share: number): void {
  addScaled(vector, vector, -share);
  addScaled(vector, to, share);
}

export function distanceBetween(a: Place, b: Place): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
