// Photographs the page for `scripts/screenshots`: `pictures.js FOLDER` saves three PNGs there.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, button, launch, newVisitor } from "../tests/kit/browser.js";
import { startHub } from "../tests/kit/hub.js";
import { serve } from "../tests/kit/server.js";

const [folder] = process.argv.slice(2);
const DESKTOP = { viewport: { width: 1600, height: 900 } };
const MIDGAME_TICK = 5 * 60 * 30;
const cleanUps = [];
const scope = { after: (it) => cleanUps.unshift(it) };
const browser = await launch();

/** Software takes seconds for a frame, so only the last are drawn. */
function drawOnDemand() {
  for (const name of ["drawArrays", "drawArraysInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (mode, ...rest) {
      // Points patch the ships' courses, which later frames need.
      if (window.top.isPosing || mode === this.POINTS) draw.call(this, mode, ...rest);
    };
  }
  window.requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 200);
  window.cancelAnimationFrame = clearTimeout;
}

async function visit(name, device) {
  const page = await newVisitor(scope, browser, { name, device, quality: "high" });
  await page.addInitScript(() => (localStorage["myriad.hints"] = false));
  await page.addInitScript(drawOnDemand);
  return page;
}

async function shoot(page, name) {
  await page.evaluate(() => (window.isPosing = true));
  // The sky is kept from frame to frame, until the size changes.
  const size = page.viewportSize();
  for (const width of [size.width + 8, size.width]) {
    await page.setViewportSize({ ...size, width });
    await sleep(1000);
  }
  await page.screenshot({ path: join(folder, `${name}.png`) });
  await page.context().close();
}

/** Takes over a team, and zooms in on a front. Gives its two planets. */
async function takeAFront(page, server) {
  await page.goto(server.link);
  await button(page, "Take a team").click();
  await button(page, "Take over").first().click();
  await page.getByRole("region", { name: "Orders" }).waitFor();
  await page.keyboard.press("m");
  await sleep(3000);
  const [{ x, y }] = await middleFront(page);
  await page.mouse.move(x, y);
  // A phone's map starts smaller, and has twice the pixels.
  for (let turns = await page.evaluate(() => devicePixelRatio); turns > 0; turns--) {
    await page.mouse.wheel(0, -500);
    await sleep(500);
  }
  await sleep(5000);
  return middleFront(page);
}

/** One of the player's planets and an enemy's that are close together, and near the middle. */
async function middleFront(page) {
  const planets = await page.evaluate(() => window.myriad.planets());
  const { width, height } = page.viewportSize();
  const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const cost = ([from, to]) => gap(from, to) + gap(from, { x: width / 2, y: height / 2 });
  const hostile = planets.filter((it) => !it.isOwn && it.owner !== undefined);
  const fronts = planets.filter((it) => it.isOwn).flatMap((it) => hostile.map((to) => [it, to]));
  return fronts.sort((a, b) => cost(a) - cost(b))[0];
}

async function midgame() {
  const server = await serve(scope, "--autostart", "--preset", "skirmish", "--seed", "2");
  server.admin("speed", "20");
  while (JSON.parse(server.admin("status", "--json")).tick < MIDGAME_TICK) await sleep(200);
  server.admin("speed", "1");
  return server;
}

async function byMouse() {
  const server = await midgame();
  const desktop = await visit("Ada", DESKTOP);
  const [from, to] = await takeAFront(desktop, server);
  await desktop.mouse.move(from.x, from.y);
  await desktop.mouse.down();
  await desktop.mouse.move(to.x, to.y, { steps: 2 });
  await desktop.getByText(`Let go to send to ${to.name}`).waitFor();
  await shoot(desktop, "browser");
  await server.stop();
}

async function byTouch() {
  const server = await midgame();
  const phone = await visit("Ada", { ...PHONE, deviceScaleFactor: 2 });
  const [source, target] = await takeAFront(phone, server);
  await phone.touchscreen.tap(source.x, source.y);
  await button(phone, "Deselect").waitFor();
  await phone.touchscreen.tap(target.x, target.y);
  await button(phone, "Go").waitFor();
  await shoot(phone, "phone");
  await server.stop();
}

async function frontPage() {
  const hub = await startHub(scope);
  await serve(scope, "--hub", hub.url, "--hub-listed", "--name", "Friday night armada");
  const page = await visit("Ada", { ...DESKTOP, reducedMotion: "no-preference" });
  await page.goto(hub.url);
  const caption = page.frameLocator("iframe").getByText(/^Battle of/i);
  await caption.waitFor({ timeout: 120_000 });
  // The director takes some seconds to get there.
  await sleep(15_000);
  await shoot(page, "hub");
}

try {
  await byMouse();
  await byTouch();
  await frontPage();
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
