// What the player's pointer is on and is doing, for the overlay and the preview to show.

import { signal } from "@preact/signals";

import type { FleetId, PlanetId, Target } from "../../generated/core";
import type { Rectangle } from "../draw";
import type { Point } from "../map/spots";
import { act } from "../session/session";

export type Drag = { kind: "order" | "pan" | "orbit" } | { kind: "box"; from: Point };

export const hand: {
  at?: Point | undefined;
  drag?: Drag | undefined;
  planet?: PlanetId | undefined;
  fleet?: FleetId | undefined;
  /** The part of the screen that no panel covers. */
  room: Rectangle;
} = { room: { left: 0, top: 0, right: 0, bottom: 0 } };

/** A `tap` waits for a second one, and a row of a `list` has the pointer or the focus. */
export type AimedBy = "hover" | "drag" | "tap" | "list";

/** The order that is being previewed. */
export const aim = signal<{ target: Target; by: AimedBy }>();
/** Whether the screen was last touched, rather than clicked. */
export const usesTouch = signal(matchMedia("(pointer: coarse)").matches);
/** The next click or tap on the map is a ping. */
export const isPinging = signal(false);

export function aimAt(target: Target, by: AimedBy): void {
  const before = aim.value;
  const isSame = before?.target.planet === target.planet && before.target.timing === target.timing;
  if (isSame && before.by === by) return;
  aim.value = { target, by };
  act({ aim: target });
}

/** True if there was one. */
export function dropAim(): boolean {
  if (!aim.value) return false;
  aim.value = undefined;
  act({ aim: undefined });
  return true;
}

export function giveOrder(target: Target): void {
  act({ target });
  dropAim();
}
