// Measures the page in Chromium for `scripts/measure`: `page.js WHAT LINK` prints JSON.

import { setTimeout as sleep } from "node:timers/promises";

import { button, firstMove, launch, newVisitor, stats, until } from "../tests/kit/browser.js";

const [what, link] = process.argv.slice(2);
const { host, hostname, origin } = new URL(link);
const watching = link.replace("#", "?watch#");
const SMALL = { viewport: { width: 640, height: 400 } };
const ORDERS = 300;
const cleanUps = [];
const visit = (device) =>
  newVisitor({ after: (it) => cleanUps.push(it) }, browser, { name: "Ada", device });

/** Five visits, each with an empty cache. */
async function start() {
  const visits = [];
  while (visits.length < 5) {
    const page = await visit({ viewport: { width: 1280, height: 720 } });
    await page.goto(watching, { waitUntil: "commit" });
    await until(page, (now) => now.first_war_drawn_ms);
    visits.push((await stats(page)).first_war_drawn_ms);
    await page.context().close();
  }
  return visits;
}

/** A spectator's figures, once a second, after the feed has filled up. */
async function war(prepare = () => undefined) {
  const [page, seconds] = [await visit({ viewport: { width: 1280, height: 720 } }), []];
  await page.addInitScript(prepare);
  await page.goto(watching);
  await sleep(30_000);
  // The page's own clock also counts the time for which the software renderer has the processor.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const usage = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  while (seconds.length < 30) {
    const before = await usage();
    await sleep(1000);
    const [after, now] = [await usage(), await stats(page)];
    const frames = now.frames_per_second * (after.Timestamp - before.Timestamp);
    const perFrame = (name) => (1000 * (after[name] - before[name])) / frames;
    seconds.push({
      ...now,
      script_ms: perFrame("ScriptDuration"),
      task_ms: perFrame("TaskDuration"),
    });
  }
  return seconds;
}

/** The same with all but the draw calls themselves, so that frames come as often as on a GPU. */
function undrawn() {
  return war(() => {
    const calls = ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"];
    for (const call of calls) WebGL2RenderingContext.prototype[call] = () => undefined;
  });
}

/** A player's figures after five orders a second, in a window small enough to leave it processor time. */
async function orders() {
  const page = await visit(SMALL);
  await page.goto(link);
  await button(page, "Ready").click();
  await firstMove(page);
  await sleep(10_000);
  await page.keyboard.press("o");
  const { x, y, width, height } = await page.getByText("Offence", { exact: true }).boundingBox();
  for (let given = 0; given < ORDERS; given++) {
    await Promise.all([page.mouse.click(x + width / 2, y + height / 2), sleep(200)]);
  }
  await until(page, (now, all) => now.order_ack_ms.length >= all, ORDERS);
  return stats(page);
}

const browser = await launch(
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${hostname}`,
  // A hub's page is HTTPS in real life.
  ...(link.includes(`${host}/#`) ? [] : [`--unsafely-treat-insecure-origin-as-secure=${origin}`]),
);
console.log(JSON.stringify(await { start, war, undrawn, orders }[what]()));
await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
await browser.close();
