// The page's one camera, and who has it: the player, the director or a caster.

import { effect, signal } from "@preact/signals";

import type { PlanetId, PlayerId, Shot } from "../../generated/core";
import { BATTLE_DISTANCE, Camera, type Place } from "../draw";
import { hand } from "../input/hand";
import { act, declare } from "../session/session";
import { panels, showToast } from "../session/state";
import { spots } from "./spots";

/** As often as snapshots come. */
const REPORT_PERIOD_MS = 100;

/** A finger needs about this many pixels between planets, and a plate does too. */
const EASY_SPACING = 88;
/** With less than this, a player starts near home, and plates leave out names. */
export const CRAMPED_SPACING = 58;

export const camera = new Camera();
export const isDirected = signal(false);
export const followedCaster = signal<PlayerId>();

/** The player has taken the camera, and shots that were already on their way no longer count. */
let isWrested = false;
let wasInCommand = false;
let reported = { atMs: 0, summary: "" };

export function follow(shot: Shot | undefined): void {
  isWrested &&= shot !== undefined;
  if (isDirected.value && !shot) camera.showWholeMap();
  isDirected.value = shot !== undefined && !isWrested;
  if (shot && !isWrested) camera.film(shot);
}

/** Call it once a frame. Somebody who comes to command a team is shown it. */
export function beginCommand(): void {
  const [atlas, marks] = [panels.atlas.value, panels.marks.value];
  const isInCommand = panels.orders.value !== undefined;
  const hasBegun = isInCommand && !wasInCommand;
  wasInCommand = isInCommand;
  const own = hasBegun && atlas?.planets.filter((_, planet) => marks?.planets[planet]?.isOwn);
  if (!atlas || !own || own.length === 0) return;

  camera.showWholeMap();
  const { left, top, right, bottom } = hand.room;
  const spacing = Math.min(right - left, bottom - top) / Math.sqrt(atlas.planets.length);
  if (spacing >= CRAMPED_SPACING) return;
  const middle = (axis: 0 | 1 | 2) =>
    own.reduce((sum, { place }) => sum + place[axis], 0) / own.length;
  const radius = Math.max(...atlas.planets.map(({ place }) => Math.hypot(...place)));
  const scale = spacing / EASY_SPACING;
  // Inward, since there is nothing beyond the rim, but by no more than a quarter of what is in view.
  const inward = Math.min(0.55, (radius * scale) / 2 / Math.hypot(middle(0), middle(2), 1));
  const focus = (axis: 0 | 1 | 2) => middle(axis) * (1 - inward);
  camera.lookAt([focus(0), focus(1), focus(2)], camera.destination().distance * scale);
  camera.pan((innerWidth - left - right) / 2, (innerHeight - top - bottom) / 2);
}

/** The camera, for the player to move. */
export function takeCamera(): Camera {
  followedCaster.value = undefined;
  if (isDirected.value) {
    isDirected.value = false;
    isWrested = true;
    camera.grab();
    act({ direct: false });
  }
  return camera;
}

export function toggleDirector(): void {
  if (isDirected.value) {
    takeCamera();
  } else {
    isWrested = false;
    followedCaster.value = undefined;
    act({ direct: true });
  }
}

export function followCaster(id: PlayerId | undefined): void {
  takeCamera();
  followedCaster.value = id;
}

/** Call it once. */
export function keepUpWithCaster(): void {
  effect(() => declare({ watchCasters: followedCaster.value !== undefined }));
  effect(() => {
    const caster = panels.gallery.value?.casters.find(({ id }) => id === followedCaster.value);
    if (caster?.camera) camera.lookAt(...caster.camera);
  });
}

export function visit(place: Place, distance?: number): void {
  takeCamera().lookAt(place, distance);
}

export function visitPlanet(planet: PlanetId | undefined, distance?: number): void {
  const place = planet === undefined ? undefined : panels.atlas.value?.planets[planet]?.place;
  if (place) visit(place, distance);
}

export function visitBiggestBattle(): void {
  const planet = panels.marks.value?.biggestBattle;
  if (planet === undefined) showToast({ text: "No battle is in sight.", tone: "normal" });
  visitPlanet(planet, BATTLE_DISTANCE);
}

/** Multiplies the distance by `factor`, about the middle of the screen. */
export function zoom(factor: number): void {
  takeCamera().zoom(factor, innerWidth / 2, innerHeight / 2);
}

/** Tells the server where to spend our bytes. */
export function reportView(nowMs: number): void {
  if (nowMs - reported.atMs < REPORT_PERIOD_MS) return;
  const look = { ...camera.destination(), planetsInView: spots.planets.length };
  const summary = JSON.stringify(look);
  if (summary !== reported.summary) declare({ look });
  reported = { atMs: nowMs, summary };
}
