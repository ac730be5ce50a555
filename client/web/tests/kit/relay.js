// A TCP relay in front of a server, for a test to cut and to mend.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Gives the `link` that leads through it. */
export async function startRelay(t, serverLink) {
  const url = new URL(serverLink);
  const [port, sockets] = [Number(url.port), new Set()];
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) {
      sockets.add(socket.setNoDelay().on("error", () => socket.destroy()));
    }
    near.pipe(far).pipe(near);
  });
  const cut = () => {
    isCut = true;
    sockets.forEach((socket) => socket.destroy());
  };
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    cut();
    relay.close();
  });
  url.port = relay.address().port;
  return { link: url.href, cut, mend: () => (isCut = false) };
}
