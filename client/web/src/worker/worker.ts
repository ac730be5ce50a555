// Runs the session away from the page's thread, whose timers slow down while its tab is hidden.

import init, { Client, type Failure } from "../../generated/core";
import { buffersOf } from "../draw/update";
import type { FromWorker, ToWorker } from "./messages";
import { Tunnel } from "./tunnel";

/** A page that leaves this many messages unread, some seconds' worth, is sent no more for now. */
const MOST_UNTAKEN = 60;

let client: Client | undefined;
let timer = 0;
let untaken = 0;
let isVisible = true;
/** Messages are obeyed in order, although the first has to wait for the module. */
let queue = Promise.resolve();

function post(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  postMessage(message, { transfer });
}

/** Gives the session an input, lets it act, and tells the page what came of it. */
function advance(input?: (client: Client) => void): void {
  if (!client) return;
  input?.(client);
  clearTimeout(timer);
  timer = setTimeout(advance, Math.ceil(client.advance()));

  const keepsUp = untaken < MOST_UNTAKEN;
  const draws = keepsUp && isVisible;
  if (!draws) client.skipScene();
  const scene = draws ? client.takeScene() : undefined;
  const update = keepsUp ? client.takeUpdate(isVisible) : undefined;
  if (scene || update) {
    untaken += 1;
    post({ type: "news", update, scene }, scene && buffersOf(scene));
  }
}

function leave(): void {
  client?.leave();
  client = undefined;
}

async function join({ core, join, socketUrl }: ToWorker & { type: "join" }): Promise<void> {
  await init({ module_or_path: core });
  leave();
  const tunnel = new Tunnel(socketUrl, {
    opened: () => advance((client) => client.opened()),
    received: (packet) => advance((client) => client.receive(packet)),
    closed: (code) => advance((client) => client.closed(code)),
  });
  try {
    client = new Client(join, tunnel);
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    post({ type: "refused", failure: thrown as Failure });
  }
}

async function obey(message: ToWorker): Promise<void> {
  switch (message.type) {
    case "join":
      await join(message);
      return advance();
    case "command":
      return advance((client) => client.obey(message.command));
    case "visibility":
      isVisible = message.isVisible;
      return advance();
    case "taken":
      untaken -= 1;
      return;
    case "leave":
      return leave();
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  queue = queue.then(() => obey(data)).catch(reportError);
};
