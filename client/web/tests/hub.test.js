// A hub's front page: its ways into a match, its list, and its live war.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { PHONE, button, launch, newVisitor, untilPhase } from "./kit/browser.js";
import { startHub } from "./kit/hub.js";
import { DUEL, serve } from "./kit/server.js";

const NO_WAR = ["--no-live-war"];
const NO_ROOMS = [...NO_WAR, "--public-matches", "0"];

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const link = (scope, name) => scope.getByRole("link", { name, exact: true });
const roomsOf = async (hub) => (await fetch(`${hub.url}api/rooms`)).json();

async function visit(t, hub, device) {
  const page = await newVisitor(t, browser, { name: "Ada", device });
  await page.goto(hub.url);
  return page;
}

async function landsInLobby(page) {
  await page.waitForURL(/\/[a-z2-7]{16}(#.+)?$/);
  await untilPhase(page, "lobby");
}

test("Play now lands in the public lobby, where the next visitor sees somebody wait", async (t) => {
  const hub = await startHub(t, ...NO_WAR, "--lobby-seconds", "110");
  const first = await visit(t, hub);
  await link(first, "Play now").click();
  await landsInLobby(first);

  const second = await visit(t, hub, PHONE);
  await second.getByText(/^1 player waiting · starts in \d+ s$/).waitFor();
  await link(second, "Play now").tap();
  await landsInLobby(second);
  assert.equal(second.url(), first.url());
  assert.deepEqual([...first.complaints, ...second.complaints], []);
});

test("Play now makes a match of one's own where there is no public one", async (t) => {
  const page = await visit(t, await startHub(t, ...NO_ROOMS));
  await page.getByText("No match is listed just now.").waitFor();
  await button(page, "Play now").click();
  await landsInLobby(page);
});

test("Create gives an unlisted match, whose token stays out of every request", async (t) => {
  const hub = await startHub(t, ...NO_ROOMS);
  const page = await visit(t, hub);
  const requests = [];
  page.on("request", (request) => requests.push(request));
  page.on("websocket", (socket) =>
    assert.match(socket.url(), /\/[a-z2-7]+\/socket(\?datagrams)?$/),
  );
  await button(page, "Create a match").click();
  await button(page, "Create").click();
  await landsInLobby(page);
  const token = page.url().split("#")[1];
  await page.goBack();
  await page.getByText("No match is listed just now.").waitFor();

  assert.ok(token.length > 16);
  assert.deepEqual(await roomsOf(hub), []);
  for (const request of requests) {
    assert.ok(!request.headers().referer);
    assert.ok(!JSON.stringify([request.headers(), request.postData()]).includes(token));
    assert.ok(!request.url().split("#")[0].includes(token));
  }
  assert.ok(!hub.log().includes(token));
  assert.deepEqual(page.complaints, []);
});

test("a listed match is as it was asked for, and a refusal is in the hub's words", async (t) => {
  const hub = await startHub(t, ...NO_ROOMS, "--max-matches-per-address", "1");
  const page = await visit(t, hub, PHONE);
  await button(page, "Create a match").tap();
  await page.getByRole("button", { name: /^Frontier/ }).tap();
  await button(page, "Fewer teams").tap();
  await page.getByLabel("Name").fill("Friday");
  await page.getByRole("switch", { name: "List it publicly" }).tap();
  await button(page, "Create").tap();
  await landsInLobby(page);

  await page.goto(hub.url);
  const entry = page.getByRole("listitem").filter({ hasText: "Friday" });
  assert.match(await entry.textContent(), /A visitor’s.*Frontier.*\/3 players/);
  await button(page, "Create a match").tap();
  const answer = page.waitForResponse((it) => it.request().method() === "POST");
  await button(page, "Create").tap();
  const { message } = await (await answer).json();
  assert.equal(await page.getByRole("dialog").getByRole("alert").textContent(), message);
});

test("a room's name stays text, and a host cannot pass for the hub", async (t) => {
  const hub = await startHub(t, ...NO_ROOMS);
  const names = ["<img src=x onerror=alert(1)>", "Public match", "מלחמה 1"];
  for (const name of names)
    await serve(t, ...DUEL, "--hub", hub.url, "--hub-listed", "--name", name);
  const page = await visit(t, hub, PHONE);

  for (const name of names) {
    const entry = page.getByRole("listitem").filter({ hasText: name });
    await entry.getByText("Somebody’s own server").waitFor();
    assert.equal(await entry.locator("bdi").first().textContent(), name);
    const { room } = (await roomsOf(hub)).find((it) => it.name === name);
    assert.equal(await link(entry, "Join").getAttribute("href"), room);
    assert.equal(await link(entry, "Watch").getAttribute("href"), `${room}?watch`);
  }
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await link(page, "Play now").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.deepEqual(page.complaints, []);
});

test("the live war plays unless that is unwelcome, and not in a hidden tab", async (t) => {
  const hub = await startHub(t, "--public-matches", "0");
  const moving = { reducedMotion: "no-preference" };
  for (const spared of [undefined, { ...PHONE, ...moving }]) {
    const page = await visit(t, hub, spared);
    await button(page, "Show the live war here").waitFor();
    assert.equal(await page.locator("iframe").count(), 0);
    await page.close();
  }

  const page = await visit(t, hub, { viewport: { width: 960, height: 400 }, ...moving });
  await page.locator("iframe.drawn").waitFor();
  const [{ room }] = await roomsOf(hub);
  assert.equal(await link(page, "Watch").getAttribute("href"), `${room}?watch`);

  const war = await page.locator("iframe").elementHandle();
  await page.route("**/api/rooms", (route) => route.abort(), { times: 1 });
  await page.waitForEvent("requestfailed");
  await page.waitForResponse("**/api/rooms");
  assert.ok(await war.evaluate((it) => it.isConnected), "one lost answer has dropped the war");

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await page.locator("iframe").waitFor({ state: "detached" });
  assert.deepEqual(page.complaints, []);
});

test("a hub that runs no matches says so, and so does one that has stopped", async (t) => {
  const hub = await startHub(t, ...NO_ROOMS, "--max-matches", "0");
  const page = await visit(t, hub);
  await page.getByText("This hub has no public match to offer.").waitFor();
  assert.equal(await button(page, "Create a match").count(), 0);
  assert.ok(await button(page, "Play now").isDisabled());

  await hub.stop();
  await page.getByText("The hub does not answer.").waitFor();
  assert.deepEqual(page.complaints, []);
});
