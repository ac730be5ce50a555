// The page among other people: what they write, what they ask for, and watching them.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { button, launch, newVisitor, stats, until, untilPhase } from "./kit/browser.js";
import { DUEL, serve, textPlayer } from "./kit/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("names and chat stay text, and the token stays out of every request", async (t) => {
  const [name, line] = ["<img src=x onerror=alert(1)>", "<script>alert(2)</script><b>hi</b>"];
  const [server, page] = [await serve(t, ...DUEL), await newVisitor(t, browser, { name: "Ada" })];
  const requests = [];
  page.on("request", (request) => requests.push(request));
  page.on("websocket", (socket) =>
    assert.match(socket.url(), /^ws:\/\/[\d.:]+\/socket(\?datagrams)?$/),
  );
  await page.goto(server.link);
  await untilPhase(page, "lobby");

  const stranger = await textPlayer(t, server, name);
  stranger.type(`say ${line}`);
  await page.getByRole("log").getByText(`${name} ${line}`).waitFor();
  stranger.type("sit red");
  await page.getByRole("alert").getByText("asks to share your team").waitFor();
  await button(page, "Accept").click();
  await page.getByRole("listitem", { name: "Red" }).getByText(`Ada, ${name}`).waitFor();
  await page.getByLabel("Say something").fill("<i>welcome</i>");
  await page.keyboard.press("Enter");
  await stranger.says(/<Ada> <i>welcome<\/i>/);

  assert.equal(await page.locator("#interface :is(img, script, .chat-line :is(b, i))").count(), 0);
  assert.deepEqual(page.complaints, []);
  const token = server.link.split("#")[1];
  for (const request of requests) {
    assert.ok(!JSON.stringify(await request.allHeaders()).includes(token));
    assert.ok(!request.url().split("#")[0].includes(token));
  }
  assert.ok(!server.log.includes(token));
});

test("a spectator has the director until they move the map, and can take a team", async (t) => {
  const { link } = await serve(t, ...DUEL, "--autostart");
  const page = await newVisitor(t, browser, { name: "Ada" });
  await page.goto(link.replace("#", "?watch#"));
  await page.getByRole("region", { name: "Caption" }).waitFor();
  await page.mouse.move(480, 200);
  await page.mouse.wheel(0, -100);
  await page.getByRole("button", { name: "Director", pressed: false }).waitFor();

  await button(page, "Take a team").click();
  await button(page, "Take over").first().click();
  await page.getByRole("region", { name: "Orders" }).waitFor();
  assert.deepEqual(page.complaints, []);
});

test("an embedded war asks nothing, offers nothing and keeps no key", async (t) => {
  const { link } = await serve(t, ...DUEL, "--autostart");
  const page = await newVisitor(t, browser);
  await page.goto(link.replace("#", "?embed#"));
  await until(page, (now) => now.first_war_drawn_ms && now.ships_followed > 0);

  assert.equal(await page.locator("button, dialog").count(), 0);
  assert.equal(await page.evaluate(() => localStorage["myriad.seed"]), undefined);
  assert.equal((await stats(page)).checksum_mismatches, 0);
  assert.deepEqual(page.complaints, []);
});
