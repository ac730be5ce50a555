// Rewinding, following a caster, and passing a replay on.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";

import { button, launch, newVisitor, stats, until, untilPhase } from "./kit/browser.js";
import { RECORDED, serve, textPlayer } from "./kit/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const BLITZ = ["--preset", "blitz", "--teams", "2", "--seed", "7", ...RECORDED];
const shownTick = () => Number(document.querySelector(".timeline input")?.value);

async function spectator(t, link, name) {
  const page = await newVisitor(t, browser, { name });
  await page.goto(link.replace("#", "?watch#"));
  return page;
}

test("a spectator rewinds, goes live with one key, and follows a caster", async (t) => {
  const server = await serve(t, ...BLITZ, "--autostart");
  const page = await spectator(t, server.link, "Ada");
  await until(page, `() => (${shownTick})() > 240`);

  await page.getByLabel("Timeline").fill("30");
  await button(page, "Go live").waitFor();
  assert.ok((await page.evaluate(shownTick)) < 240);
  await page.keyboard.press("End");
  await button(page, "Go live").waitFor({ state: "detached" });
  await until(page, `() => (${shownTick})() > 240`);

  await button(await spectator(t, server.link, "Cy"), "Cast").click();
  await button(page, "Follow Cy").click();
  await page.getByRole("button", { name: "Follow Cy", pressed: true }).waitFor();
  assert.equal((await stats(page)).checksum_mismatches, 0);
  assert.deepEqual(page.complaints, []);
});

test("a spectator keeps the replay, and its link plays it from a given time", async (t) => {
  const server = await serve(t, ...BLITZ);
  const rival = await textPlayer(t, server, "Bo");
  const page = await spectator(t, server.link, "Ada");
  rival.type("ready");
  await untilPhase(page, "playing");
  await until(page, `() => (${shownTick})() > 240`);
  rival.type("surrender");

  const saving = page.waitForEvent("download");
  await button(page, "Keep the replay").click();
  const file = await readFile(await (await saving).path());
  assert.equal(file.subarray(0, 10).toString(), "MYRIADPLAY");

  const link = await page.getByLabel("Link to the replay").inputValue();
  const visitor = await newVisitor(t, browser, { name: "Eve" });
  await visitor.goto(link.replace("t=0:00", "t=0:05"));
  await until(visitor, (now) => now.ships_followed > 0);
  assert.ok((await visitor.evaluate(shownTick)) >= 147);
  assert.deepEqual([...page.complaints, ...visitor.complaints], []);
});
