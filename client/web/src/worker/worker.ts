// Runs the session, away from the page's thread.

import init, { Client } from "../../generated/core";

interface Start {
  core: WebAssembly.Module;
  link: string;
  socket: string;
  watches: boolean;
}

onmessage = async ({ data }: MessageEvent<Start>) => {
  onmessage = null;
  await init({ module_or_path: data.core });
  const client = new Client(data.link, data.watches);
  let socket: WebSocket | undefined;
  let timer = 0;
  const tunnel = {
    open() {
      socket = new WebSocket(data.socket);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => advance(client.opened());
      socket.onmessage = (event: MessageEvent<ArrayBuffer>) =>
        advance(client.receive(new Uint8Array(event.data)));
      socket.onclose = ({ code }) => advance(client.closed(code));
    },
    send: (packet: Uint8Array<ArrayBuffer>) => socket?.send(packet),
    close() {
      if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
      socket?.close();
    },
  };
  const advance = (_: void) => {
    clearTimeout(timer);
    timer = setTimeout(advance, client.advance(tunnel) ?? 1000);
    const scene = client.take_scene();
    if (scene) postMessage(scene);
  };
  onmessage = ({ data }: MessageEvent<{ focus: [number, number, number]; distance: number }>) =>
    client.look(...data.focus, data.distance);
  advance();
};
