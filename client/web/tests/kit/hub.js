// Starts a real hub for a test, and stops it and its matches afterwards.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const WEB = resolve(import.meta.dirname, "../..");
const TARGET = resolve(WEB, "../..", process.env.CARGO_TARGET_DIR ?? "target");
const BINARIES = process.env.MYRIAD_BINARIES ?? join(TARGET, "debug");

/** Gives its `url`, and a way to `stop` it early. */
export async function startHub(t, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "myriad-hub-"));
  const hub = spawn(join(BINARIES, "myriad-hub"), [
    ...["serve", "--listen", "127.0.0.1:0", "--data-dir", folder],
    ...["--page-dir", join(WEB, "dist"), ...flags],
  ]);
  const closed = once(hub, "close");
  let log = "";
  hub.stderr.on("data", (text) => (log += text));
  // It waits for its matches, which would otherwise write in the folder as that is removed.
  const stop = () => (hub.kill("SIGTERM"), closed);
  t.after(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });
  for await (const line of createInterface(hub.stdout)) {
    if (line.startsWith("hub: ")) return { url: line.slice("hub: ".length), stop, log: () => log };
  }
  await closed;
  throw new Error(`the hub did not start:\n${log}`);
}
