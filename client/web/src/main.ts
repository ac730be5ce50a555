// Starts the page.

import coreUrl from "asset:generated/core_bg.wasm";
import workerUrl from "asset:src/worker/worker.ts";

import type { SceneUpdate } from "../generated/core";
import { Camera, Renderer } from "./draw";

const renderer = new Renderer(document.querySelector("canvas")!);
const camera = new Camera();
const worker = new Worker(workerUrl);
const site = location.origin + location.pathname;

void WebAssembly.compileStreaming(fetch(coreUrl)).then((core) =>
  worker.postMessage({
    core,
    link: site + location.hash,
    socket: site.replace("http", "ws").replace(/\/?$/, "/socket"),
    watches: location.search.includes("watch"),
  }),
);
worker.onmessage = ({ data }: MessageEvent<SceneUpdate>) => {
  renderer.apply(data);
  worker.postMessage(camera.report());
};

requestAnimationFrame(function frame(nowMs) {
  renderer.draw(camera, nowMs);
  requestAnimationFrame(frame);
});
