// The page's one camera, and who has it: the player or the director.

import { signal } from "@preact/signals";

import type { PlanetId, Shot } from "../../generated/core";
import { BATTLE_DISTANCE, Camera, type Place } from "../draw";
import { act, declare } from "../session/session";
import { panels, showToast } from "../session/state";
import { spots } from "./spots";

/** As often as snapshots come. */
const REPORT_PERIOD_MS = 100;

export const camera = new Camera();
export const isDirected = signal(false);

/** The player has taken the camera, and shots that were already on their way no longer count. */
let isWrested = false;
let reported = { atMs: 0, summary: "" };

export function follow(shot: Shot | undefined): void {
  isWrested &&= shot !== undefined;
  if (isDirected.value && !shot) camera.showWholeMap();
  isDirected.value = shot !== undefined && !isWrested;
  if (shot && !isWrested) camera.film(shot);
}

/** The camera, for the player to move. */
export function takeCamera(): Camera {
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
    act({ direct: true });
  }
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
