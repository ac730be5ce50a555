// What a mouse or a finger does on the map: select, send, ping and move the camera.

import type { PlanetId, Target, Timing } from "../../generated/core";
import { BATTLE_DISTANCE } from "../draw";
import { camera, takeCamera, visitPlanet } from "../map/camera";
import { type Point, spots, thingOf } from "../map/spots";
import { act, ask } from "../session/session";
import { panels } from "../session/state";
import { Gestures } from "./gestures";
import { type Drag, aim, aimAt, dropAim, giveOrder, hand, isPinging, usesTouch } from "./hand";

const BUTTON = { main: 0, right: 2 };
const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.002;
/** A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps. */
const PINCH_ZOOM_PER_PIXEL = 0.01;
const PIXELS_PER_LINE = 33;

let gestures: Gestures | undefined;
/** The planet that was just given an order, for as long as the pointer stays on it. */
let justOrdered: PlanetId | undefined;

/** Half the least width of a target, in pixels. */
const reach = () => (usesTouch.value ? 28 : 20);
/** While a tool about the selected planet is open, a tap moves on to another planet. */
const tapsAim = () =>
  panels.orders.value?.summary !== undefined &&
  !["role", "inspect"].includes(panels.tool.value?.tool ?? "");

export function listenToPointers(surface: HTMLElement): void {
  gestures = new Gestures(surface, { hover, tap, grab, drag, drop, pinch, cancel });
  surface.addEventListener("wheel", turnWheel, { passive: false });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  const noteDevice = (event: PointerEvent) => (usesTouch.value = event.pointerType !== "mouse");
  addEventListener("pointerdown", noteDevice, { capture: true });
  for (const type of ["keydown", "keyup"] as const) {
    addEventListener(type, (event) => {
      if (aim.value) aimAt(targetOf(aim.value.target.planet, event), aim.value.by);
    });
  }
}

/** True if there was one. */
export function cancelDrag(): boolean {
  if (!hand.drag) return false;
  gestures?.cancel();
  return true;
}

export function ping(at: Point): void {
  const planet = spots.planetAt(at, reach());
  const place = planet && panels.atlas.value?.planets[planet.id]?.place;
  ask({ ping: place ?? camera.unproject(at.x, at.y) });
  isPinging.value = false;
}

export function targetOf(planet: PlanetId, keys: MouseEvent | KeyboardEvent): Target {
  let timing: Timing | undefined;
  if (keys.shiftKey) timing = "queued";
  else if (keys.ctrlKey || keys.metaKey) timing = "together";
  return timing ? { planet, timing } : { planet };
}

function hover(at: Point, event: PointerEvent): void {
  const spot = hand.drag ? spots.planetAt(at, reach()) : spots.spotAt(at, reach());
  hand.at = at;
  hand.planet = spot && "id" in spot ? spot.id : undefined;
  hand.fleet = spot && "heading" in spot ? spot.mark.id : undefined;
  if (hand.planet !== justOrdered) justOrdered = undefined;
  if (hand.planet === undefined || hand.planet === justOrdered) dropAim();
  else aimAt(targetOf(hand.planet, event), hand.drag ? "drag" : "hover");
}

function tap(at: Point, event: PointerEvent, isSecond: boolean): void {
  const [spot, planet] = [spots.spotAt(at, reach()), spots.planetAt(at, reach())];
  if (isPinging.value) return ping(at);
  if (event.button === BUTTON.right) return order(at, event);
  if (event.button !== BUTTON.main) return;

  // A finger cannot hover, so its first tap on a target previews the order, and its second gives it.
  if (usesTouch.value && planet && tapsAim() && !planet.mark.isSelected) {
    if (aim.value?.target.planet === planet.id) return giveOrder({ planet: planet.id });
    return aimAt({ planet: planet.id }, "tap");
  }
  const wasAiming = usesTouch.value && dropAim();
  if (isSecond && planet) visitPlanet(planet.id, BATTLE_DISTANCE);
  else if (spot) act(event.shiftKey ? { toggle: thingOf(spot) } : { select: thingOf(spot) });
  else if (!event.shiftKey && !wasAiming) act("deselect");
}

function order(at: Point, event: PointerEvent): void {
  const planet = spots.planetAt(at, reach());
  const selected = [...spots.planets, ...spots.fleets].filter(({ mark }) => mark.isSelected);
  // Dropping a drag back where it began is how one changes one's mind.
  if (!planet || (selected.length === 1 && selected[0] === planet)) return;
  justOrdered = planet.id;
  giveOrder(targetOf(planet.id, event));
}

function grab(from: Point, press: PointerEvent): void {
  dropAim();
  hand.drag = dragFrom(from, press);
}

function dragFrom(from: Point, press: PointerEvent): Drag {
  if (press.button !== BUTTON.main)
    return { kind: press.button === BUTTON.right ? "orbit" : "pan" };
  const candidates = [spots.spotAt(from, reach()), spots.planetAt(from, reach())];
  const source = candidates.find((spot) => spot?.mark.takesOrders);
  if (source) {
    if (!source.mark.isSelected) act({ select: thingOf(source) });
    return { kind: "order" };
  }
  // Most laptops have no middle button, so the plain drag pans and the box takes Shift.
  return press.shiftKey && panels.orders.value ? { kind: "box", from } : { kind: "pan" };
}

function drag(at: Point, by: Point, event: PointerEvent): void {
  hand.at = at;
  if (hand.drag?.kind === "order") hover(at, event);
  if (hand.drag?.kind === "pan") takeCamera().drag(by.x, by.y);
  if (hand.drag?.kind === "orbit") {
    takeCamera().orbit(-by.x * RADIANS_PER_PIXEL, by.y * RADIANS_PER_PIXEL);
  }
}

function drop(at: Point, event: PointerEvent): void {
  const isOnMap = document.elementFromPoint(at.x, at.y) === event.currentTarget;
  if (hand.drag?.kind === "order" && isOnMap) order(at, event);
  if (hand.drag?.kind === "box") {
    act({
      selectBox: {
        things: spots.thingsBetween(hand.drag.from, at),
        adds: event.ctrlKey || event.metaKey,
      },
    });
  }
  cancel();
}

function pinch(middle: Point, by: Point, spread: number, twist: number): void {
  takeCamera().drag(by.x, by.y);
  camera.pinch(spread, middle.x, middle.y, twist);
}

function cancel(): void {
  hand.at = hand.drag = hand.planet = hand.fleet = undefined;
  dropAim();
}

function turnWheel(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
  const step = pixels * (event.ctrlKey ? PINCH_ZOOM_PER_PIXEL : ZOOM_PER_PIXEL);
  takeCamera().zoom(Math.exp(Math.min(Math.max(step, -0.5), 0.5)), event.clientX, event.clientY);
}
