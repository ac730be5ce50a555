// The page's end of the worker: commands go in, and panels, cues and scenes come out.

import { batch, type Signal } from "@preact/signals";
import coreUrl from "asset:generated/core_bg.wasm";
import workerUrl from "asset:src/worker/worker.ts";

import type { Act, Ask, Command, Cue, Failure, SceneUpdate, Update } from "../../generated/core";
import { hubUrl, link, mode, replay, socketUrl } from "../address";
import { guestName, playerSeed, settings } from "../settings";
import { play } from "../sound";
import { timeMessage } from "../timing";
import type { FromWorker, ToWorker } from "../worker/messages";
import { takePart } from "./download";
import { CRASHED, LEFT, NO_WEBASSEMBLY, NOT_LOADED } from "./failures";
import { addChatLine, failure, panels, showToast } from "./state";

/** What the map wants to be told. */
export interface Audience {
  scene(scene: SceneUpdate): void;
  update(update: Update): void;
}

interface Running {
  worker: Worker;
  core: WebAssembly.Module;
}

let running: Running | undefined;
/** The latest command of each kind that a new session has to be given too. */
const standing = new Map<string, Command>();

function post(message: ToWorker): void {
  running?.worker.postMessage(message);
}

export function send(command: Command): void {
  post({ type: "command", command });
}

export function ask(request: Ask): void {
  send({ ask: request });
}

export function act(action: Act): void {
  send({ act: action });
}

/** Sends a command that states how things are, now and after each new join. */
export function declare(command: Exclude<Command, string>): void {
  standing.set(Object.keys(command).join(), command);
  send(command);
}

/** Sets the worker and the core loading, so that the renderer can get ready meanwhile. */
export async function load(): Promise<Running | undefined> {
  if (!("WebAssembly" in window)) {
    failure.value = NO_WEBASSEMBLY;
    return undefined;
  }
  const worker = new Worker(workerUrl);
  worker.onerror = (event) => {
    failure.value = event instanceof ErrorEvent ? CRASHED : NOT_LOADED;
    worker.terminate();
  };
  try {
    return { worker, core: await WebAssembly.compileStreaming(fetch(coreUrl)) };
  } catch {
    failure.value = NOT_LOADED;
    return undefined;
  }
}

export function start(loaded: Running, audience: Audience): void {
  running = loaded;
  running.worker.onmessage = (event: MessageEvent<FromWorker>) =>
    timeMessage(() => receive(event.data, audience));
  document.addEventListener("visibilitychange", noteVisibility);
  addEventListener("online", retry);
  if (!failure.value) join();
}

export function join(): void {
  if (!running) return;
  batch(() => {
    for (const panel of Object.values(panels)) panel.value = undefined;
    failure.value = undefined;
  });
  const name = settings.name.value || guestName;
  const seed = mode === "embed" ? undefined : playerSeed();
  post({ type: "join", core: running.core, join: { link, name, seed, mode, replay }, socketUrl });
  post({ type: "visibility", isVisible: !document.hidden });
  standing.forEach(send);
}

export function leave(): void {
  post({ type: "leave" });
  failure.value = LEFT;
}

function noteVisibility(): void {
  post({ type: "visibility", isVisible: !document.hidden });
  if (!document.hidden) retry();
}

/** A session that gave up while a laptop slept starts again when it wakes. */
function retry(): void {
  if (failure.value?.remedy === "retry") join();
}

function receive(message: FromWorker, audience: Audience): void {
  if (message.type === "refused") {
    failure.value = message.failure;
    return;
  }
  const { scene, update } = message;
  // A scene counts as taken once it is drawn. A frame that is scrolled out of sight draws none.
  const acknowledge = () => post({ type: "taken" });
  if (scene) requestAnimationFrame(acknowledge);
  else acknowledge();
  if (scene) audience.scene(scene);
  if (!update) return;
  update.sounds.forEach(play);
  batch(() => {
    for (const { name, value } of update.panels) (panels[name] as Signal).value = value;
    update.cues.forEach(heed);
    audience.update(update);
  });
}

function heed(cue: Cue): void {
  if (cue.kind === "chat") addChatLine(cue.value);
  else if (cue.kind === "toast") showToast(cue.value);
  else if (cue.kind === "failed") fail(cue.value);
  else if (cue.kind === "referred") goToBroadcast(new URL(cue.value));
  else if (cue.kind === "replayPart") takePart(cue.value.part);
}

/** A hub keeps a match's replays when it deletes the match. */
function fail(why: Failure): void {
  if (why.code === "no_room" && replay && hubUrl) location.replace(`./replays${location.search}`);
  else failure.value = why;
}

/** A room's host is a stranger to the hub that serves this page, and may not send it off the hub. */
function goToBroadcast(url: URL): void {
  if (mode === "embed" || (hubUrl && url.origin !== location.origin)) return;
  url.search = "watch";
  location.replace(url);
}
