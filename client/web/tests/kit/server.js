// Starts real servers and text players for a test, and stops them after it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const WEB = resolve(import.meta.dirname, "../..");
const TARGET = resolve(WEB, "../..", process.env.CARGO_TARGET_DIR ?? "target");
const BINARIES = process.env.MYRIAD_BINARIES ?? join(TARGET, "debug");
/** Without the variables that would change a server's settings. */
const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("MYRIAD_")),
);
const PATIENCE_MS = 60_000;

/** Flags for a small duel whose first fleets arrive within seconds. */
export const DUEL = ["--teams", "2", "--seed", "7", "--rules", join(WEB, "tests/kit/duel.toml")];

/** Otherwise a test's server keeps no replay. */
export const RECORDED = ["--replay-quota-mb", "100"];

/** A running binary, with a folder of its own. It stops when its input closes. */
class Program {
  lines = [];

  /** `t` is a test's context, or anything else that has `after(cleanUp)`. */
  constructor(t, name, argumentsFor) {
    const folder = mkdtempSync(join(tmpdir(), "myriad-page-"));
    this.folder = folder;
    this.process = spawn(join(BINARIES, name), argumentsFor(folder), { env: ENVIRONMENT });
    this.closed = once(this.process, "close");
    this.output = createInterface(this.process.stdout).on("line", (line) => this.lines.push(line));
    this.log = "";
    this.process.stderr.on("data", (text) => (this.log += text));
    t.after(async () => {
      await this.stop("SIGKILL");
      rmSync(folder, { recursive: true });
    });
  }

  /** Waits for a line of its output to match, and gives the match. */
  async says(pattern) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const found = this.lines.map((line) => pattern.exec(line)).find(Boolean);
      if (found) return found;
      await once(this.output, "line", { signal }).catch(() => {
        throw new Error(`no line matched ${pattern} in:\n${this.lines.join("\n")}\n${this.log}`);
      });
    }
  }

  type(command) {
    this.process.stdin.write(`${command}\n`);
  }

  async stop(signal = "SIGTERM") {
    this.process.kill(signal);
    await this.closed;
  }
}

/** Gives the server, with its `link`, its `invite`, and `admin(...words)`, which gives the answer. */
export async function serve(t, ...flags) {
  const server = new Program(t, "myriad-server", (folder) => [
    ...["serve", "--listen", "127.0.0.1:0", "--data-dir", folder, "--stop-with-stdin"],
    ...["--page-dir", join(WEB, "dist"), "--threads", "1", ...flags],
    ...(flags.includes(RECORDED[0]) ? [] : [RECORDED[0], "0"]),
  ]);
  [, server.invite] = await server.says(/^invite: (.+)/);
  [, server.link] = await server.says(/^link: (.+)/);
  server.admin = (...words) =>
    execFileSync(join(BINARIES, "myriad-server"), ["admin", "--data-dir", server.folder, ...words]);
  return server;
}

export async function textPlayer(t, server, name) {
  const flags = (folder) => [server.invite, "--name", name, "--profile", folder];
  const player = new Program(t, "myriad-text", flags);
  await player.says(/You are/);
  return player;
}
