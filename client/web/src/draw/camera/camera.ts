// A camera that orbits a point, never rolls, and glides to wherever it is sent.

import { Filming } from "./filming";
import { wantsCalm } from "../motion";
import { blend, copyOf } from "./pose";
import type { Framing, Shot } from "../update";
import {
  type Place,
  type Pose,
  REGION_DISTANCE,
  type ScreenPoint,
  type Vector,
  Viewport,
  addScaled,
  clamp,
  moveTowards,
} from "./viewport";
import { type Rectangle, radiusOf, wholeMap } from "./whole-map";

/** The least radius at which a planet is drawn, in CSS pixels. */
const LEAST_PLANET_RADIUS = 8;
const CLOSEST = 20;
/** The share of the way to its goal that the camera would cover in a second at its first pace. */
const GLIDE = 9;
/** On a map with more planets than this, a player starts near home and not on the whole of it. */
const LEGIBLE_PLANETS = 100;

/**
 * `Renderer.draw` gives it the canvas's size and each new map, and moves it on. Screen positions
 * are CSS pixels from the canvas's top left. Any handling takes it from the director.
 */
export class Camera {
  /** The view of the frame last drawn. */
  readonly viewport = new Viewport();
  private readonly now: Pose = { focus: [0, 0, 0], distance: 1500, yaw: 0, pitch: 1.12 };
  private goal = copyOf(this.now);
  private whole = copyOf(this.now);
  /** Whether it keeps the whole map in view as the screen changes. */
  private isOnWholeMap = true;
  private filming: Filming | undefined;
  private places: readonly Place[] = [];
  /** About how far apart neighbouring planets are. */
  private spacing = Infinity;
  private margins: Rectangle = { left: 30, top: 30, right: 30, bottom: 30 };

  /** Keeps the planets' centres this far from each edge of the screen in the whole-map view. */
  setMargins(margins: Rectangle): void {
    this.margins = margins;
    this.refit();
  }

  showWholeMap(): void {
    this.grab();
    this.isOnWholeMap = true;
    this.refit();
  }

  /** Centres on a place, from no further away than `distance`. Call it again to follow one. */
  lookAt(place: Place, distance = REGION_DISTANCE * 1.8): void {
    this.grab();
    this.goal.focus = [...place];
    this.goal.distance = Math.min(this.goal.distance, distance);
  }

  /** Follows the director. Call it with each of its shots; a new subject starts a move to it. */
  film(shot: Shot): void {
    if (this.filming?.shot.subject === shot.subject) {
      this.filming.shot = shot;
      return;
    }
    this.isOnWholeMap = false;
    this.goal.yaw = this.now.yaw;
    this.refit();
    this.filming = new Filming(shot, (this.filming?.number ?? -1) + 1, this.now, this.whole);
  }

  /** Takes the camera from the director, and leaves it where it is. */
  grab(): void {
    if (this.filming) this.goal = copyOf(this.now);
    this.filming = undefined;
    this.isOnWholeMap = false;
  }

  /** Ends the glide at once. */
  arrive(): void {
    blend(this.now, this.goal, 1);
    this.viewport.aim(this.now, this.viewport.width, this.viewport.height);
  }

  /** Glides the view over the map by so many pixels: for keys, and for the throw after a drag. */
  pan(x: number, y: number): void {
    this.grab();
    const { distance, focus, yaw } = this.goal;
    const units = distance / this.viewport.focal;
    // The map is foreshortened, and must still keep up with a finger.
    const steepness = Math.max(-this.viewport.forward[1], 0.35);
    addScaled(focus, [Math.cos(yaw), 0, -Math.sin(yaw)], x * units);
    addScaled(focus, [Math.sin(yaw), 0, Math.cos(yaw)], (y * units) / steepness);
    this.confine(focus);
  }

  /** Moves the map at once with a pointer that has moved by so many pixels. */
  drag(x: number, y: number): void {
    this.pan(-x, -y);
    this.arrive();
  }

  /** In radians. */
  orbit(yaw: number, pitch: number): void {
    this.grab();
    this.goal.yaw += yaw;
    this.goal.pitch = clamp(this.goal.pitch + pitch, 0.35, 1.55);
  }

  /** Multiplies the distance by `factor`, keeping what is at (x, y) where it is. */
  zoom(factor: number, x: number, y: number): void {
    this.grab();
    const { goal, whole } = this;
    const { width, height } = this.viewport;
    const view = new Viewport().aim(goal, width, height);
    const anchor = view.beside(x, y, this.nearestOnScreen(view, x, y));
    const distance = clamp(goal.distance * factor, CLOSEST, whole.distance * 1.25);
    moveTowards(goal.focus, anchor, 1 - distance / goal.distance);
    goal.distance = distance;
    // The camera tilts as it closes in, which would carry the anchor away from the pointer.
    addScaled(goal.focus, view.aim(goal, width, height).beside(x, y, anchor), -1);
    addScaled(goal.focus, anchor, 1);
    const homeward = clamp((factor - 1) * 2.5, 0, 0.5);
    moveTowards(goal.focus, whole.focus, Math.min((distance / whole.distance) ** 4, 1) * homeward);
    this.confine(goal.focus);
  }

  /** Two fingers about (x, y) have spread by `spread` times, and turned clockwise by `twist`. */
  pinch(spread: number, x: number, y: number, twist = 0): void {
    this.zoom(1 / spread, x, y);
    this.orbit(twist, 0);
    this.arrive();
  }

  /** Nothing for a place behind the camera. Pass `seen` to have it filled in and make no garbage. */
  project(place: Place, seen: ScreenPoint = { x: 0, y: 0, scale: 0 }): ScreenPoint | undefined {
    return this.viewport.project(place[0], place[1], place[2], seen) ? seen : undefined;
  }

  /** Space has no ground, so the nearest planet on screen says how deep (x, y) points. */
  unproject(x: number, y: number): Vector {
    return this.viewport.beside(x, y, this.nearestOnScreen(this.viewport, x, y));
  }

  /** The radius on screen of a planet of `radius` that is seen at this `ScreenPoint.scale`. */
  planetRadius(radius: number, scale: number): number {
    return Math.max(radius * scale, this.leastPlanetRadius);
  }

  /** It is less where planets would touch, as on a phone that shows the whole of a large map. */
  get leastPlanetRadius(): number {
    const gap = (this.spacing * this.viewport.focal) / this.now.distance;
    return clamp(gap * 0.14, 2.5, LEAST_PLANET_RADIUS);
  }

  /** Where it is heading, for the server to have the ships there ready. */
  destination(): Framing {
    const { focus, distance } = this.filming?.frame ?? this.goal;
    return { focus: [...focus], distance };
  }

  /** Starts over on a new map, showing all of it with `home` nearest to the viewer. */
  survey(places: readonly Place[], home: Place | undefined): void {
    this.places = places;
    this.spacing = radiusOf(places) * Math.sqrt(Math.PI / places.length);
    this.goal.yaw = home ? Math.atan2(home[0], home[2]) : 0;
    this.filming = undefined;
    this.showWholeMap();
    if (home && places.length > LEGIBLE_PLANETS) this.lookAt(home, REGION_DISTANCE * 3);
    this.arrive();
  }

  /** Moves on by a frame, on a canvas of this size. */
  advance(seconds: number, width: number, height: number): void {
    if (width !== this.viewport.width || height !== this.viewport.height) {
      this.viewport.aim(this.now, width, height);
      this.refit();
    }
    const calm = wantsCalm();
    if (this.filming) this.filming.advance(this.now, seconds, this.whole, calm);
    else blend(this.now, this.goal, calm ? 1 : 1 - Math.exp(-GLIDE * seconds));
    this.viewport.aim(this.now, width, height);
  }

  private refit(): void {
    const { width, height } = this.viewport;
    const { left, top, right, bottom } = this.margins;
    const room = { left, top, right: width - right, bottom: height - bottom };
    this.whole = wholeMap(this.places, this.goal.yaw, this.viewport, room);
    if (this.isOnWholeMap) this.goal = copyOf(this.whole);
  }

  private confine(focus: Vector): void {
    const limit = Math.max(radiusOf(this.places) * 1.1, Math.hypot(...this.whole.focus));
    addScaled(focus, focus, Math.min(limit / Math.hypot(...focus), 1) - 1);
  }

  private nearestOnScreen(view: Viewport, x: number, y: number): Place {
    const seen = { x: 0, y: 0, scale: 0 };
    let nearest: Place = this.goal.focus;
    let least = Infinity;
    for (const place of this.places) {
      const gap = view.project(...place, seen) ? Math.hypot(seen.x - x, seen.y - y) : Infinity;
      if (gap < least) [nearest, least] = [place, gap];
    }
    return nearest;
  }
}
