// A whole match beside a text player, from the first visit to the rematch.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import {
  PHONE,
  PLAIN_HOST,
  button,
  fingers,
  firstMove,
  launch,
  newVisitor,
  stats,
  until,
  untilPhase,
} from "./kit/browser.js";
import { DUEL, RECORDED, serve, textPlayer } from "./kit/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Bo joins only once Ada sits, since whoever comes first takes Red. */
async function readyRival(t, server, page) {
  await page.getByRole("listitem", { name: "Red" }).getByText("Ada").waitFor();
  const rival = await textPlayer(t, server, "Bo");
  await page.getByRole("listitem", { name: "Green" }).getByText("Bo").waitFor();
  rival.type("ready");
  return rival;
}

/** Ada comes by the link and leads the lobby. `press` clicks or taps. */
async function startDuel(t, page, press) {
  const server = await serve(t, ...DUEL);
  await page.goto(server.link.replace("127.0.0.1", PLAIN_HOST));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await untilPhase(page, "lobby");
  await page.getByLabel("What do they call you?").fill("Ada");
  await press(button(page, "Join"));

  const rival = await readyRival(t, server, page);
  await press(button(page, "Ready"));
  await untilPhase(page, "playing");
  return { rival, ...(await firstMove(page)) };
}

async function winAndPlayAgain(page, rival, press) {
  rival.type("surrender");
  await page.getByRole("heading", { name: "Victory" }).waitFor();
  await rival.says(/Defeat\. red won by surrender/);
  await press(button(page, "Graphs"));
  await page.getByRole("figure").filter({ hasText: "Territory" }).waitFor();

  rival.type("rematch");
  await press(button(page, "Rematch"));
  await untilPhase(page, "playing");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("region", { name: "Orders" }).waitFor();
  assert.equal((await stats(page)).checksum_mismatches, 0);
  assert.deepEqual(page.complaints, []);
}

test("a match by mouse and keyboard", async (t) => {
  const [page, click] = [await newVisitor(t, browser), (locator) => locator.click()];
  const { rival, home, target } = await startDuel(t, page, click);

  await page.mouse.move(home.x, home.y);
  await page.mouse.down();
  await page.mouse.move(target.x, target.y, { steps: 2 });
  await page.getByText(`Let go to send to ${target.name}`).waitFor();
  await page.getByText(/\d+ strong, \d+ s, unopposed/).waitFor();
  await page.mouse.up();
  const fleet = page.getByRole("button", { name: new RegExp(`^[A-Za-z]+ To ${target.name}`) });
  await fleet.click();
  await page.keyboard.press("Delete");
  await fleet.waitFor({ state: "detached" });

  await page.mouse.click(home.x, home.y);
  await page.keyboard.press("r");
  await page.mouse.move(target.x, target.y);
  await page.getByText(`Right-click to rally at ${target.name}`).waitFor();
  await page.mouse.click(target.x, target.y, { button: "right" });
  await button(page, "Rally").click();
  await button(page, "Stop the rally").waitFor();
  await page.keyboard.press("c");
  await page.getByRole("button", { name: /^Fortress/ }).click();
  await page.getByRole("button", { name: /^Fortress/, pressed: true }).waitFor();
  const moon = page.getByLabel("Moon 1");
  const label = await moon.locator("option", { hasText: /^Heavy turret: / }).textContent();
  await moon.selectOption({ label });
  await page.getByText("Heavy turret (ordered)").waitFor();
  await page.keyboard.press("o");
  await page.getByRole("button", { name: /^Offence/, pressed: false }).click();
  await page.getByRole("button", { name: /^Offence/, pressed: true }).waitFor();
  await page.getByRole("button", { name: /^Heavy/ }).click();
  await page.getByRole("button", { name: /^Heavy/, pressed: true }).waitFor();

  await page.keyboard.press("p");
  await untilPhase(page, "paused");
  await button(page.locator(".banners"), "Resume").click();
  await untilPhase(page, "playing");
  assert.equal((await stats(page)).order_ack_ms.length, 7);
  await winAndPlayAgain(page, rival, click);
});

test("a match by touch", async (t) => {
  const [page, tap] = [await newVisitor(t, browser, { device: PHONE }), (locator) => locator.tap()];
  const { rival, home, target } = await startDuel(t, page, tap);
  const touch = await fingers(page);

  await touch(home);
  await touch(target);
  await page.getByText(`Let go to send to ${target.name}`).waitFor();
  await touch();
  await page.getByText(new RegExp(`^To ${target.name}: \\d+ strong`)).waitFor();
  await until(page, (now) => now.order_ack_ms.length === 1);

  // One tap selects, a second previews, and a third sends.
  await page.touchscreen.tap(home.x, home.y);
  await button(page, "Deselect").waitFor();
  await button(page, "100%").tap();
  await page.touchscreen.tap(target.x, target.y);
  await page.getByText(`Leaves ${home.name} with 0.`).waitFor();
  const overhang = await button(page, "Go").evaluate((go) => {
    const words = document.querySelector(".docked-preview p");
    const tail = words.appendChild(new Text(" The odds of a large war take more words.".repeat(4)));
    const { bottom } = go.getBoundingClientRect();
    tail.remove();
    return bottom - innerHeight;
  });
  assert.ok(overhang <= 0, `a long preview pushes Go ${overhang} px off the screen`);
  assert.equal((await stats(page)).order_ack_ms.length, 1);
  await page.touchscreen.tap(target.x, target.y);
  await until(page, (now) => now.order_ack_ms.length === 2);

  const shown = await page.evaluate(() => window.myriad.planets().length);
  await touch({ x: 180, y: 380 }, { x: 210, y: 380 });
  await touch({ x: 120, y: 380 }, { x: 270, y: 380 });
  await touch();
  await until(page, (_, before) => window.myriad.planets().length < before, shown);
  assert.equal((await stats(page)).order_ack_ms.length, 2);
  await winAndPlayAgain(page, rival, tap);
});

test("a blitz's treasury is spent, and a truce offered, with a tap each", async (t) => {
  const page = await newVisitor(t, browser, { device: PHONE });
  const server = await serve(t, "--preset", "blitz", "--teams", "4");
  await page.goto(server.link);
  await page.getByLabel("What do they call you?").fill("Ada");
  await button(page, "Join").tap();
  await button(page, "Ready").tap();
  await untilPhase(page, "playing");

  await page.getByRole("button", { name: /metal.*Buy/ }).tap();
  const offers = page.getByRole("group", { name: "Offers" });
  assert.ok(await offers.getByRole("button", { name: /^Titan/ }).isDisabled());
  const develop = offers.getByRole("button", { name: /^Develop/ });
  const proposal = await develop.locator("b").innerText();
  await develop.tap();
  // The least developed planet is proposed, so it changes only when the server has raised a level.
  await develop.filter({ hasNotText: proposal }).waitFor();

  await button(page, "Truces").tap();
  const green = page.getByRole("listitem", { name: "Green" });
  await button(green, "Offer a truce").tap();
  await green.getByText(/^Truce for|^Refused/).waitFor();
  assert.deepEqual(page.complaints, []);
});

test("a blitz is heard, and its turning point opens the replay", async (t) => {
  const page = await newVisitor(t, browser);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.peaks = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.peaks.push(this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b)));
      start.call(this, when);
    };
  });
  const server = await serve(t, "--preset", "blitz", "--teams", "2", "--seed", "7", ...RECORDED);
  await page.goto(server.link);
  await page.getByLabel("What do they call you?").fill("Ada");
  await button(page, "Join").click();
  const rival = await readyRival(t, server, page);
  await button(page, "Ready").click();
  await untilPhase(page, "playing");
  await page
    .getByText(/^0:1\d/)
    .first()
    .waitFor();
  rival.type("surrender");
  await page.getByRole("heading", { name: "Victory" }).waitFor();
  // The fanfare is the loudest sound.
  await until(page, () => window.peaks.some((peak) => peak > 0.55));

  await page.getByRole("dialog").getByRole("button", { name: /Green/ }).last().click();
  await page.getByText("This is the replay").waitFor();
  await page.getByRole("heading", { name: "Victory" }).waitFor({ state: "detached" });
  await page.getByRole("heading", { name: "Victory" }).waitFor();

  rival.type("rewind 0:01");
  await rival.says(/This is the replay/);
  assert.equal((await stats(page)).checksum_mismatches, 0);
  assert.deepEqual(page.complaints, []);
});
