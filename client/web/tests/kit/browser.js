// Opens the page in a real Chromium, as one visitor.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** An origin that is not secure, as a host's on a LAN is not. It leads to this computer. */
export const PLAIN_HOST = "myriad.test";
const FLAGS = [
  "--enable-unsafe-swiftshader",
  "--no-proxy-server",
  `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
];
const PATIENCE_MS = 45_000;

/** The smallest window that has the full layout, since software draws every pixel. */
export const DESKTOP = { viewport: { width: 960, height: 560 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function launch(...flags) {
  const onPath = process.env.PATH.split(delimiter).flatMap((at) => NAMES.map((it) => join(at, it)));
  const executablePath = process.env.MYRIAD_CHROMIUM ?? onPath.find((path) => existsSync(path));
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
}

/**
 * Gives a page with a store of its own, not yet at any address. Its `complaints` are its uncaught
 * errors and its breaches of the Content-Security-Policy. With a `name`, it has been here before.
 */
export async function newVisitor(t, browser, { name, device = DESKTOP, quality = "low" } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(remember, { name, quality });
  const page = await context.newPage();
  page.complaints = [];
  page.on("pageerror", (error) => page.complaints.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) page.complaints.push(message.text());
  });
  return page;
}

function remember(settings) {
  if (!location.protocol.startsWith("http")) return;
  for (const [key, value] of Object.entries(settings)) {
    if (value) localStorage[`myriad.${key}`] ??= JSON.stringify(value);
  }
}

export function stats(page) {
  return page.evaluate(() => window.myriad.stats());
}

/** Waits until `holds(window.myriad.stats(), argument)`. It runs in the page. */
export async function until(page, holds, argument) {
  const asked = `window.myriad && (${holds})(window.myriad.stats(), ${JSON.stringify(argument)})`;
  const deadline = Date.now() + PATIENCE_MS;
  // Playwright's own waiting would need `eval`, which the page's policy forbids.
  while (!(await page.evaluate(asked))) {
    if (Date.now() > deadline)
      throw new Error(`never ${holds}: ${JSON.stringify(await stats(page))}`);
    await new Promise((resume) => setTimeout(resume, 50));
  }
}

export function untilPhase(page, phase) {
  return until(page, (now, wanted) => now.phase === wanted, phase);
}

/** Waits for the war to be drawn. Gives the player's home and the free planet nearest to it. */
export async function firstMove(page) {
  await until(
    page,
    (now) => now.first_war_drawn_ms && window.myriad.planets().some((it) => it.isOwn),
  );
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(drawn)));
  const planets = await page.evaluate(() => window.myriad.planets());
  const home = planets.find((planet) => planet.isOwn);
  const gap = ({ x, y }) => Math.hypot(x - home.x, y - home.y);
  const free = planets.filter((planet) => planet.owner === undefined);
  return { home, target: free.sort((a, b) => gap(a) - gap(b))[0] };
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

/** Real touch events. Each call gives all the points that are down; with none, the last lifts. */
export async function fingers(page) {
  const devTools = await page.context().newCDPSession(page);
  let isDown = false;
  return async (...points) => {
    const type = points.length === 0 ? "touchEnd" : isDown ? "touchMove" : "touchStart";
    isDown = points.length > 0;
    const touchPoints = points.map(({ x, y }, id) => ({ x, y, id }));
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}
