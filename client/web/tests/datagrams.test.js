// A secure page on a hub moves its packets to WebTransport, and needs none.

import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { after, before, test } from "node:test";

import { PLAIN_HOST, button, firstMove, launch, newVisitor, stats, until } from "./kit/browser.js";
import { startHub } from "./kit/hub.js";
import { DUEL, serve } from "./kit/server.js";

const QUIET = ["--no-live-war", "--public-matches", "0", "--metrics", "0"];

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function upgrades(hub) {
  const [, address] = /serving metrics address=(\S+)/.exec(hub.log());
  const metrics = await (await fetch(`http://${address}/metrics`)).text();
  return Number(/myriad_hub_upgrades_total (\d+)/.exec(metrics)[1]);
}

async function play(t, hub, host) {
  const server = await serve(t, ...DUEL, "--hub", hub.url);
  const [, link] = await server.says(/^hub link: (.+)/);
  const page = await newVisitor(t, browser, { name: "Ada" });
  await page.goto(link.replace("127.0.0.1", host));
  await button(page, "Ready").click();
  await firstMove(page);
  return page;
}

/** Waits for `seconds` of snapshots on the same connection. */
async function goesOn(page, seconds) {
  const { tick } = await stats(page);
  await until(page, (now, wanted) => now.tick > wanted, tick + 30 * seconds);
  const { rejoins, checksum_mismatches } = await stats(page);
  assert.deepEqual([rejoins, checksum_mismatches, page.complaints], [0, 0, []]);
}

test("a secure page goes over to datagrams, and stays for longer than a silence", async (t) => {
  const hub = await startHub(t, ...QUIET);
  const page = await play(t, hub, "127.0.0.1");
  await goesOn(page, 17);
  assert.equal(await upgrades(hub), 1);
});

test("a plain page stays on its WebSocket", async (t) => {
  const hub = await startHub(t, ...QUIET);
  await goesOn(await play(t, hub, PLAIN_HOST), 1);
  assert.equal(await upgrades(hub), 0);
});

test("the WebSocket takes over again when datagrams stop", async (t) => {
  // The hub's relay is on another loopback address, and this passes UDP on to it for a while.
  const [front, back] = [createSocket("udp4"), createSocket("udp4")];
  t.after(() => [front, back].forEach((socket) => socket.close()));
  await once(front.bind(0, "127.0.0.1"), "listening");
  const { port } = front.address();
  let visitor;
  front.on("message", (packet, from) => {
    // The host's frames are not QUIC, and are left to its WebSocket.
    if (packet[0] & 0x80) visitor ??= from.port;
    if (from.port === visitor) back.send(packet, port, "127.0.0.2");
  });
  back.on("message", (packet) => front.send(packet, visitor, "127.0.0.1"));
  const hub = await startHub(t, ...QUIET, "--relay-listen", `127.0.0.2:${port}`);
  const page = await play(t, hub, "127.0.0.1");
  assert.equal(await upgrades(hub), 1);

  [front, back].forEach((socket) => socket.removeAllListeners("message"));
  await goesOn(page, 11);
});
