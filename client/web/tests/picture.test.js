// The pixels that the renderer draws of a real server's war.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { build } from "esbuild";

import { button, firstMove, launch, newVisitor, until } from "./kit/browser.js";
import { DUEL, serve } from "./kit/server.js";

const WAR = [...DUEL, "--autostart", "--ships", "1000"];

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Runs in the page. Gives the mean colour of a square around each point, in the next frame. */
async function coloursAround({ points, reach }) {
  // The canvas can be read only in the frame in which it was drawn.
  await new Promise(requestAnimationFrame);
  const scene = document.getElementById("scene");
  const copy = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
  copy.drawImage(scene, 0, 0, innerWidth, innerHeight);
  return points.map(({ x, y }) => {
    const { data } = copy.getImageData(x - reach, y - reach, reach * 2, reach * 2);
    const sum = (channel) => data.reduce((sum, it, i) => (i % 4 === channel ? sum + it : sum), 0);
    return [0, 1, 2].map((channel) => sum(channel) / (data.length / 4));
  });
}

/** The duel is of red and green, so a team's number is also its strongest channel. */
async function assertOwnersShow(page) {
  const planets = await page.evaluate(() => window.myriad.planets());
  const points = planets.filter((planet) => planet.owner !== undefined);
  const colours = await page.evaluate(coloursAround, { points, reach: 20 });
  assert.deepEqual(new Set(points.map((planet) => planet.owner)), new Set([0, 1]));
  for (const [index, { name, owner }] of points.entries()) {
    const colour = colours[index];
    assert.ok(colour[owner] > colour[1 - owner] + 10, `${name}, of team ${owner}, is ${colour}`);
  }
}

for (const quality of ["low", "high"]) {
  test(`at ${quality} quality planets wear their owners' colours, after a lost context too`, async (t) => {
    const server = await serve(t, ...DUEL);
    const device = { viewport: { width: 640, height: 560 } };
    const page = await newVisitor(t, browser, { name: "Ada", quality, device });
    const warnings = [];
    page.on(
      "console",
      (message) => /INVALID_/.test(message.text()) && warnings.push(message.text()),
    );
    await page.goto(server.link);
    await button(page, "Ready").click();
    await firstMove(page);
    await assertOwnersShow(page);

    await page.evaluate(async () => {
      const scene = document.getElementById("scene");
      const context = scene.getContext("webgl2").getExtension("WEBGL_lose_context");
      const next = (name) => new Promise((heard) => scene.addEventListener(name, heard));
      context.loseContext();
      await next("webglcontextlost");
      setTimeout(() => context.restoreContext());
      await next("webglcontextrestored");
    });
    await assertOwnersShow(page);
    assert.deepEqual([...page.complaints, ...warnings], []);
  });
}

/** Runs in the page, before it starts. Keeps what its worker sends to the renderer. */
function recordScenes() {
  window.scenes = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => data.scene && window.scenes.push(data.scene));
    }
  };
}

/**
 * Runs in the page. Finds ships that have flown a long turn and then been given a new course, which
 * starts where the server's own formula had put them. The offsets are those of `ShipPatch`.
 */
function longTurns() {
  const [courses, turns] = [new Map(), []];
  for (const { clearsShips, batches } of window.scenes) {
    if (clearsShips) courses.clear();
    const words = new Uint32Array(batches.find(({ kind }) => kind === "ships").bytes.buffer);
    for (let first = 0; first < words.length; first += 24) {
      const next = words.slice(first, first + 24);
      const [course, tick] = [courses.get(next[23]), next[3]];
      const isSameShip = course && course[13] !== 0 && course[12] === next[12];
      if (isSameShip && (tick - course[3]) * course[11] > 65536 / 8 && tick - course[3] > 20) {
        const place = [...new Float32Array(next.buffer, 0, 3)];
        turns.push({ course: [...course], tick, place });
      }
      courses.set(next[23], next);
    }
  }
  return turns;
}

/** Runs in the page. Draws one ship alone, and gives how far its light is from `place`, in pixels. */
function missOf({ course, tick, place }) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { width: "200px", height: "200px" });
  const [renderer, camera] = [new window.draw.Renderer(canvas), new window.draw.Camera()];
  const first = window.scenes.find((scene) => scene.map && scene.clearsShips);
  const zones = first.batches.filter(({ kind }) => kind === "planets" || kind === "crowds");
  const picture = (...ships) => {
    const time = { now: tick, atMs: Date.now(), pace: 0, latest: tick, limit: tick };
    renderer.apply({ map: first.map, clearsShips: true, time, batches: [...zones, ...ships] });
    renderer.draw(camera, 0);
    const copy = new OffscreenCanvas(200, 200).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, 200, 200).data;
  };
  renderer.quality = "low";
  picture();
  // Off the middle, and from as near as a ship this short is still a dot.
  camera.lookAt([place[0] + 15, place[1], place[2] - 10], 120);
  camera.arrive();
  const dot = Uint32Array.from(course);
  new Float32Array(dot.buffer)[13] = 0.3;
  const empty = picture();
  const light = picture({ kind: "ships", bytes: new Uint8Array(dot.buffer) }).map(
    (it, i) => it - empty[i],
  );
  const pixel = Math.floor(light.indexOf(light.reduce((a, b) => Math.max(a, b))) / 4);
  const { x, y } = camera.project(place);
  return Math.hypot((pixel % 200) + 0.5 - x, Math.floor(pixel / 200) + 0.5 - y);
}

test("a turning ship is drawn where the server's formula puts it", async (t) => {
  const [server, page] = [await serve(t, ...WAR), await newVisitor(t, browser, { name: "Ada" })];
  await page.addInitScript(recordScenes);
  await page.goto(server.link.replace("#", "?watch#"));
  await until(page, `() => window.scenes.length > 0 && (${longTurns})().length >= 3`);
  const turns = await page.evaluate(longTurns);
  await server.stop();

  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "../src/draw/index.ts")],
    bundle: true,
    write: false,
    globalName: "draw",
    loader: { ".glsl": "text" },
  });
  await page.evaluate(`${outputFiles[0].text}; window.draw = draw;`);
  for (const turn of turns.slice(0, 3)) {
    const miss = await page.evaluate(missOf, turn);
    assert.ok(miss < 1.5, `it is ${miss} pixels from ${turn.place}`);
  }
});
