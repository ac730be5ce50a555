// Keeps a canvas showing the scene, at a quality that the device can afford.

import type { Camera } from "./camera/camera";
import { DETAILS, type Detail, type Quality } from "./detail";
import { Painter } from "./gl/painter";
import { Governor } from "./governor";
import { Scene } from "./scene/scene";
import type { SceneMap, SceneUpdate } from "./update";

/** No eye gains from more pixels than these, and a large screen would fill the GPU's memory. */
const MOST_PIXELS = 3840 * 2160 * 0.6;
const FULL_RESOLUTION = 2;
/** After a longer frame, the camera and the ornaments go on as if it had been this short. */
const LONGEST_FRAME_SECONDS = 0.5;

export class NoWebGl2 extends Error {}

export interface RenderStats {
  /** Ships whose courses are known. */
  followed: number;
  /** Ships in view, companions included. */
  drawn: number;
  effects: number;
  drawCalls: number;
  /** The main thread's time for a frame, and the time between frames. Both are smoothed. */
  cpuMs: number;
  frameMs: number;
  /** How far the picture is behind the latest snapshot; negative in a stall. */
  delayMs: number;
  detail: Detail["name"];
  /** Pixels drawn across each CSS pixel. */
  resolution: number;
}

export class Renderer {
  quality: Quality = "auto";
  /** Called when the context is lost, and when it is back. The picture then returns by itself. */
  onContext: (state: "lost" | "restored") => void = () => undefined;

  private readonly scene = new Scene();
  private readonly governor: Governor;
  private painter: Painter | undefined;
  /** The map that the camera was last given. */
  private surveyed: SceneMap | undefined;
  /** In CSS pixels. Asking the canvas in a frame would force a layout of the whole page. */
  private size: { width: number; height: number };
  private lastFrameMs: number | undefined;
  private applyingMs = 0;
  private cpuMs = 0;
  private frameMs = 0;

  /** CSS gives the canvas its size. Throws `NoWebGl2`. */
  constructor(private readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new NoWebGl2("this browser gives no WebGL2 context");
    this.painter = new Painter(gl);
    this.governor = new Governor(isSoftware(gl));
    const measure = () => ({ width: canvas.clientWidth, height: canvas.clientHeight });
    this.size = measure();
    new ResizeObserver(() => (this.size = measure())).observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser would never restore it.
      event.preventDefault();
      this.painter = undefined;
      this.onContext("lost");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.painter = new Painter(gl);
      this.onContext("restored");
    });
  }

  /** The moment last drawn, in ticks. */
  get moment(): number {
    return this.scene.clock.now;
  }

  /** Takes every update, in order. After dropping any, ask for `Stage::resend_all`. */
  apply(update: SceneUpdate): void {
    const began = performance.now();
    this.scene.apply(update);
    this.applyingMs += performance.now() - began;
  }

  /** Moves the camera and the moment on, and draws. Overlays should be placed after it. */
  draw(camera: Camera, nowMs: number): void {
    const began = performance.now();
    const frameMs = nowMs - (this.lastFrameMs ?? nowMs);
    this.lastFrameMs = nowMs;
    const { width, height } = this.size;
    if (width === 0 || height === 0) return;

    const seconds = Math.min(frameMs / 1000, LONGEST_FRAME_SECONDS);
    camera.advance(seconds, width, height);
    this.survey(camera);
    if (this.quality === "auto") this.governor.note(frameMs);
    this.resize(width, height);
    this.scene.advance(seconds, camera.viewport, this.detail);
    this.painter?.paint(this.scene, camera, this.detail);

    this.cpuMs += (performance.now() - began + this.applyingMs - this.cpuMs) * 0.1;
    this.frameMs += (seconds * 1000 - this.frameMs) * 0.1;
    this.applyingMs = 0;
  }

  stats(): RenderStats {
    const { scene, canvas } = this;
    return {
      followed: scene.ships.followed,
      drawn: scene.sorter.drawn,
      effects: scene.effects.running,
      drawCalls: this.painter?.drawCalls ?? 0,
      cpuMs: this.cpuMs,
      frameMs: this.frameMs,
      delayMs: scene.clock.delayMs,
      detail: this.detail.name,
      resolution: canvas.width / Math.max(this.size.width, 1),
    };
  }

  private get detail(): Detail {
    return this.quality === "auto" ? this.governor.setting.detail : DETAILS[this.quality];
  }

  private survey(camera: Camera): void {
    const { map } = this.scene;
    if (!map || map === this.surveyed) return;
    this.surveyed = map;
    camera.survey(map.places, map.home);
  }

  private resize(width: number, height: number): void {
    const wanted = this.quality === "auto" ? this.governor.setting.resolution : FULL_RESOLUTION;
    const resolution = Math.min(wanted, devicePixelRatio, Math.sqrt(MOST_PIXELS / width / height));
    const across = Math.ceil(width * resolution);
    const down = Math.ceil(height * resolution);
    if (this.canvas.width !== across) this.canvas.width = across;
    if (this.canvas.height !== down) this.canvas.height = down;
  }
}

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
