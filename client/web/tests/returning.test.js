// A player keeps their seat through whatever a browser does to a page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { button, firstMove, launch, newVisitor, stats, until, untilPhase } from "./kit/browser.js";
import { startRelay } from "./kit/relay.js";
import { DUEL, serve } from "./kit/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function startAlone(page, link) {
  await page.goto(link);
  await button(page, "Ready").click();
  await untilPhase(page, "playing");
  return (await firstMove(page)).home;
}

/** An order is answered only for somebody who has a seat. */
async function assertCommands(page, home) {
  assert.equal((await firstMove(page)).home.name, home.name);
  const answered = (await stats(page)).order_ack_ms.length;
  await page.keyboard.press("o");
  await page.getByRole("button", { name: /^Offence/ }).click();
  await until(page, (now, before) => now.order_ack_ms.length > before, answered);
  await page.keyboard.press("o");
  assert.equal((await stats(page)).checksum_mismatches, 0);
  assert.deepEqual(page.complaints, []);
}

function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

test("a reload, a hidden tab, a lost link and a lost context all return to the seat", async (t) => {
  const relay = await startRelay(t, (await serve(t, ...DUEL)).link);
  const page = await newVisitor(t, browser, { name: "Ada" });
  const home = await startAlone(page, relay.link);

  await page.reload();
  await assertCommands(page, home);

  await setHidden(page, true);
  await until(page, (now, tick) => now.tick > tick + 30, (await stats(page)).tick);
  await setHidden(page, false);
  await assertCommands(page, home);

  relay.cut();
  await page.getByText("Connection lost. Reconnecting…").waitFor();
  relay.mend();
  await until(page, (now) => now.rejoins === 1);
  await assertCommands(page, home);

  const graphics = await page.evaluateHandle(() =>
    document.getElementById("scene").getContext("webgl2").getExtension("WEBGL_lose_context"),
  );
  await graphics.evaluate((it) => it.loseContext());
  await page.getByText("The browser took the graphics away").waitFor();
  await graphics.evaluate((it) => it.restoreContext());
  await page.getByText("The browser took the graphics away").waitFor({ state: "detached" });
  await until(page, (now) => now.ships_drawn > 0);
  await assertCommands(page, home);
});

test("a second tab takes the seat, and the first can take it back", async (t) => {
  const { link } = await serve(t, ...DUEL);
  const first = await newVisitor(t, browser, { name: "Ada" });
  await first.goto(link);
  await untilPhase(first, "lobby");
  const second = await first.context().newPage();
  await second.goto(link);

  await first.getByText("Another tab or window has taken your seat").waitFor();
  await button(first, "Join again").click();
  await first.getByRole("listitem", { name: "Red" }).getByText("Ada").waitFor();
  assert.equal(await second.getByRole("alert").getAttribute("data-code"), "replaced");
});

test("a browser that stores nothing can still play", async (t) => {
  const page = await newVisitor(t, browser);
  await page.addInitScript(() => {
    for (const store of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, store, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  });
  await page.goto((await serve(t, ...DUEL)).link);
  await page.getByLabel("What do they call you?").fill("Ada");
  await page.keyboard.press("Enter");
  await page.getByRole("listitem", { name: "Red" }).getByText("Ada").waitFor();
});
