// The browsers of a hub's soak: `soak.js HUB LINK MINUTES` prints JSON. One page watches LINK all
// along, while visitors come and go.

import { setTimeout as sleep } from "node:timers/promises";

import { button, launch, newVisitor, stats, until } from "../tests/kit/browser.js";

const [hub, link, minutes] = process.argv.slice(2);
const deadline = Date.now() + minutes * 60_000;
const SMALL = { viewport: { width: 640, height: 400 } };
const browser = await launch();
const report = { heap_mb: [], visits: 0, complaints: [] };

/** Two frames a second and no draw calls, since software would take both cores to draw. */
function spareTheProcessor() {
  window.requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 500);
  window.cancelAnimationFrame = clearTimeout;
  const calls = ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"];
  for (const call of calls) WebGL2RenderingContext.prototype[call] = () => undefined;
}

async function visit(url) {
  const page = await newVisitor({ after: () => undefined }, browser, {
    name: "Ada",
    device: SMALL,
  });
  await page.addInitScript(spareTheProcessor);
  await page.goto(url);
  return page;
}

async function leave(page) {
  report.complaints.push(...page.complaints);
  await page.context().close();
}

async function watchAllAlong() {
  // By then the bots have brought on a broadcast, to which the page is sent.
  await sleep(20_000);
  const page = await visit(link.replace("#", "?watch#"));
  const devTools = await page.context().newCDPSession(page);
  while (Date.now() < deadline) {
    await sleep(30_000);
    await devTools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize = 0 } = await devTools.send("Runtime.getHeapUsage");
    report.heap_mb.push((usedSize + backingStorageSize) / 1e6);
  }
  const { phase, checksum_mismatches: wrong, ships_followed: ships } = await stats(page);
  if (wrong || !ships) report.complaints.push(`${phase}: ${ships} ships, ${wrong} wrong checksums`);
  await leave(page);
}

async function arrives(page, ...phases) {
  // A page cannot be asked while it moves to a room, or on to its broadcast.
  await sleep(15_000);
  await until(page, (now, wanted) => wanted.includes(now.phase), phases);
}

const follow = (page, name) =>
  page.getByRole("link", { name, exact: true }).first().dispatchEvent("click");
const ERRANDS = [
  async (page) => {
    await follow(page, "Watch");
    await arrives(page, "lobby", "countdown", "playing", "ended");
  },
  async (page) => {
    await follow(page, "Play now");
    await arrives(page, "lobby", "countdown", "playing");
  },
  async (page) => {
    await button(page, "Create a match").dispatchEvent("click");
    await button(page, "Create").dispatchEvent("click");
    await arrives(page, "lobby");
  },
];

async function comeAndGo() {
  for (; Date.now() < deadline; report.visits++) {
    const page = await visit(hub);
    await ERRANDS[report.visits % ERRANDS.length](page).catch((error) => {
      page.complaints.push(`visit ${report.visits}: ${error.message}`);
    });
    await sleep(20_000);
    await leave(page);
    await sleep(60_000);
  }
}

await Promise.all([watchAllAlong(), comeAndGo()]);
console.log(JSON.stringify(report));
await browser.close();
