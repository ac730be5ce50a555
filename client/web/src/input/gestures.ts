// Tells taps from drags and pinches. It knows nothing of the game.

import { type Point, gap } from "../map/spots";

/** Each is given the event that completed it, for its button and its modifier keys. */
export interface GestureListener {
  /** The pointer has moved with no button down. */
  hover(at: Point, event: PointerEvent): void;
  tap(at: Point, event: PointerEvent, isSecond: boolean): void;
  grab(from: Point, press: PointerEvent): void;
  drag(at: Point, by: Point, event: PointerEvent): void;
  drop(at: Point, event: PointerEvent): void;
  pinch(middle: Point, by: Point, spread: number, twist: number): void;
  /** The pointer has left, or a second finger or button has called the drag off. */
  cancel(): void;
}

/** A press that moves further than this many pixels is a drag. */
const SLOP = { mouse: 6, touch: 10 };
const DOUBLE_TAP_MS = 350;

const pointOf = (event: PointerEvent): Point => ({ x: event.clientX, y: event.clientY });
const middleOf = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const angleOf = (a: Point, b: Point) => Math.atan2(b.y - a.y, b.x - a.x);

export class Gestures {
  /** Where each pointer that is down was last. */
  private readonly pointers = new Map<number, Point>();
  private press: { event: PointerEvent; isDragging: boolean } | undefined;
  private lastTap: PointerEvent | undefined;

  constructor(
    surface: HTMLElement,
    private readonly listener: GestureListener,
  ) {
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      this.down(event);
    });
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.up(event));
    surface.addEventListener("pointercancel", (event) => {
      this.pointers.delete(event.pointerId);
      this.cancel();
    });
    surface.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.cancel();
    });
  }

  cancel(): void {
    this.press = undefined;
    this.listener.cancel();
  }

  private down(event: PointerEvent): void {
    this.pointers.set(event.pointerId, pointOf(event));
    if (this.pointers.size === 1) this.press = { event, isDragging: false };
    else this.cancel();
  }

  private move(event: PointerEvent): void {
    const [at, before] = [pointOf(event), this.pointers.get(event.pointerId)];
    if (!before) return this.listener.hover(at, event);
    this.pointers.set(event.pointerId, at);
    const other = [...this.pointers.values()].find((point) => point !== at);
    if (other) return this.pinch(other, before, at);

    const { press } = this;
    if (!press) return;
    // A mouse's second button comes as a move.
    if (event.buttons !== press.event.buttons) return this.cancel();
    const from = press.isDragging ? before : pointOf(press.event);
    if (!press.isDragging) {
      if (gap(from, at) <= (event.pointerType === "mouse" ? SLOP.mouse : SLOP.touch)) return;
      press.isDragging = true;
      this.listener.grab(from, press.event);
    }
    this.listener.drag(at, { x: at.x - from.x, y: at.y - from.y }, event);
  }

  private pinch(still: Point, before: Point, at: Point): void {
    const by = { x: (at.x - before.x) / 2, y: (at.y - before.y) / 2 };
    const spread = Math.max(gap(still, at), 1) / Math.max(gap(still, before), 1);
    const turn = angleOf(still, at) - angleOf(still, before);
    this.listener.pinch(middleOf(still, at), by, spread, Math.asin(Math.sin(turn)));
  }

  private up(event: PointerEvent): void {
    const { press, lastTap } = this;
    this.pointers.delete(event.pointerId);
    this.press = undefined;
    if (!press) return;
    if (press.isDragging) return this.listener.drop(pointOf(event), event);
    const isSecond =
      lastTap?.button === event.button &&
      event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      gap(pointOf(lastTap), pointOf(event)) < SLOP.touch * 2;
    this.lastTap = isSecond ? undefined : event;
    this.listener.tap(pointOf(press.event), event, isSecond);
  }
}
