// The frame loop: it draws the war, and then what is written over it.

import { effect, signal } from "@preact/signals";

import type { Update } from "../../generated/core";
import { mode } from "../address";
import { NoWebGl2, Renderer, type RenderStats } from "../draw";
import { steerByKeys } from "../input/keys";
import { NO_WEBGL2 } from "../session/failures";
import type { Audience } from "../session/session";
import { failure, panels } from "../session/state";
import { settings } from "../settings";
import { timeFrame, timing } from "../timing";
import { beginCommand, camera, follow, reportView, visit } from "./camera";
import { Overlay } from "./overlay";
import { addRipple } from "./ripples";
import { spots } from "./spots";

export const isContextLost = signal(false);

let renderer: Renderer | undefined;

export function renderStats(): RenderStats | undefined {
  return renderer?.stats();
}

/** Gives nothing if this browser cannot draw. */
export function startPicture(
  sceneCanvas: HTMLCanvasElement,
  overlayCanvas: HTMLCanvasElement,
): Audience | undefined {
  try {
    renderer = new Renderer(sceneCanvas);
  } catch (error) {
    if (!(error instanceof NoWebGl2)) throw error;
    failure.value = NO_WEBGL2;
    return undefined;
  }
  return run(renderer, mode === "embed" ? undefined : new Overlay(overlayCanvas));
}

function run(renderer: Renderer, overlay: Overlay | undefined): Audience {
  let hasScene = false;
  effect(() => {
    renderer.quality = settings.quality.value;
  });
  renderer.onContext = (state) => (isContextLost.value = state === "lost");

  const draw = (nowMs: number) => {
    steerByKeys(nowMs);
    renderer.draw(camera, nowMs);
    beginCommand();
    spots.locate(renderer.moment);
    overlay?.paint(nowMs);
    reportView(nowMs);
    if (panels.standings.value) timing.first_war_drawn_ms ??= performance.now();
  };
  requestAnimationFrame(function frame(nowMs) {
    requestAnimationFrame(frame);
    if (hasScene && !failure.value) timeFrame(() => draw(nowMs));
  });

  return {
    scene(scene) {
      renderer.apply(scene);
      hasScene = true;
    },
    update: heed,
  };
}

function heed({ shot, cues }: Update): void {
  follow(shot);
  for (const cue of cues) {
    if (cue.kind === "ripple") addRipple(cue.value);
    else if (cue.kind === "visit") visit(cue.value);
  }
}
