// Whatever keeps somebody from the game, they get a sentence and a way on.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { button, launch, newVisitor, stats, untilPhase } from "./kit/browser.js";
import { DUEL, serve, textPlayer } from "./kit/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function assertTold(page, sentence, wayOn) {
  const card = page.getByRole("alert").filter({ hasText: sentence });
  await button(card, wayOn).waitFor();
  assert.doesNotMatch(await card.innerText(), /--|UDP|invite/);
  assert.equal((await stats(page)).phase, "failed");
}

/** The link, with another letter at one place in its token. */
function mistyped(link, place) {
  const at = link.indexOf("#") + 1 + place;
  return link.slice(0, at) + (link[at] === "a" ? "b" : "a") + link.slice(at + 1);
}

test("a link that is cut off or wrong, and then the right one in the same tab", async (t) => {
  const [{ link }, page] = [await serve(t, ...DUEL), await newVisitor(t, browser, { name: "Ada" })];
  const cases = [
    [link.split("#")[0], "It lacks the part after the #"],
    [mistyped(link, 0), "This link is wrong, or has expired"],
    [link.slice(0, -5), "was cut off or changed on its way"],
    [mistyped(link, 40), "This link is wrong, or has expired"],
  ];
  for (const [wrong, sentence] of cases) {
    await page.goto(wrong);
    await assertTold(page, sentence, "Try again");
  }
  await page.goto(link);
  await button(page, "Ready").waitFor();
});

test("a full server, and one that has gone", async (t) => {
  const server = await serve(t, ...DUEL, "--max-spectators", "0");
  const page = await newVisitor(t, browser, { name: "Ada" });
  await textPlayer(t, server, "Bo");
  await page.goto(server.link.replace("#", "?watch#"));
  await assertTold(page, "The server is full", "Join again");

  await server.stop();
  await button(page, "Join again").click();
  await assertTold(page, "The server does not answer", "Try again");
});

test("a server that stops is waited for", async (t) => {
  const [server, page] = [await serve(t, ...DUEL), await newVisitor(t, browser, { name: "Ada" })];
  await page.goto(server.link);
  await untilPhase(page, "lobby");
  await server.stop();
  assert.match(await page.getByText("The server has stopped").innerText(), /back within \d:\d\d/);
});

test("a page whose files the server no longer has", async (t) => {
  const page = await newVisitor(t, browser, { name: "Ada" });
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto((await serve(t, ...DUEL)).link);
  await assertTold(page, "This page may be out of date", "Reload");

  await page.unrouteAll();
  await button(page, "Reload").click();
  await button(page, "Ready").waitFor();
});

test("a page that speaks another protocol", async (t) => {
  const page = await newVisitor(t, browser, { name: "Ada" });
  await page.route("**/*.wasm", async (route) => {
    const core = (await (await route.fetch()).body()).toString("latin1");
    const older = core.replaceAll(/myriad\/(?!versions)/g, "myriad_");
    await route.fulfill({ body: Buffer.from(older, "latin1"), contentType: "application/wasm" });
  });
  await page.goto((await serve(t, ...DUEL)).link);
  await assertTold(page, "The server runs another version of Myriad", "Reload");
});

test("a browser without WebGL2", async (t) => {
  const plain = await launch("--disable-webgl2");
  const page = await newVisitor(t, plain);
  t.after(() => plain.close());
  await page.goto((await serve(t, ...DUEL)).link);
  await assertTold(page, "Myriad needs WebGL2", "Reload");
});
