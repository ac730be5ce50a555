// The picture of the war: WebGL2, fed by `scene::Stage` in the worker.
//
// Team colours are the chart's (`Team.colour`, in sRGB). Only the chart says what they are.

export { Camera } from "./camera";
export { NoWebGl2, type Quality, Renderer, type RenderStats } from "./renderer";
export { BATTLE_DISTANCE, type Place, REGION_DISTANCE, type ScreenPoint } from "./viewport";
export type { Rectangle } from "./whole-map";
