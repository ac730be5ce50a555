// The picture of the war: WebGL2, fed by `scene::Stage` in the worker.
//
// `scene/` keeps what there is to draw and chooses what is in view, `gl/` draws that with
// `shaders/`, and `camera/` says from where. Team colours come from the chart, with everything else.

export { Camera } from "./camera/camera";
export { BATTLE_DISTANCE, type Place, REGION_DISTANCE, type ScreenPoint } from "./camera/viewport";
export type { Rectangle } from "./camera/whole-map";
export type { Quality } from "./detail";
export { NoWebGl2, Renderer, type RenderStats } from "./renderer";
