// A bad connection, through a proxy that also serves on plain http under a sub-path.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playAction } from "./gestures.js";
import { startProxy } from "./proxy.js";
import { follow, goTo, heading, position, press, reaches, resign, sees, useSite } from "./site.js";

const site = useSite();

/** White is behind the proxy, and Black is not. */
async function chessThroughProxy(context) {
  const proxy = await startProxy(site.server.url);
  context.after(proxy.stop);
  const session = await site.server.api("POST", "guests", { name: "Bob" });
  const { id } = await site.server.api("POST", "matches", { game: "chess", seat: 1 }, session.token);
  const black = await site.visit(`match/${id}`, { session });
  const white = await site.visit(`match/${id}`, { base: proxy.url, noisy: true });
  await press(white, "Take a seat");
  await heading(white, "Your turn");
  const moves = async () => (await site.server.api("GET", `matches/${id}/entries`)).actions.map(({ action }) => action);
  return { proxy, white, black, moves };
}

test("a move made while the link is down is played once it is back", async (context) => {
  const { proxy, white, black, moves } = await chessThroughProxy(context);
  proxy.set({ open: false });
  proxy.cut();
  await sees(white, "No connection. Reconnecting…");
  await playAction(white, "e2e4");
  await heading(white, "Sending your move…");
  assert.deepEqual(await moves(), []);

  proxy.set({ open: true });
  await playAction(black, "e7e5");
  await reaches(white, 2);
  assert.equal(await white.locator("#connection").innerText(), "");
  assert.deepEqual(await moves(), ["e2e4", "e7e5"]);
});

test("a move whose answer was lost is not played twice", async (context) => {
  const { proxy, white, black, moves } = await chessThroughProxy(context);
  proxy.set({ down: false });
  await playAction(white, "g1f3");
  await playAction(black, "g8f6");
  await reaches(black, 2);

  // The socket stays open and silent, so the page must notice by itself.
  await sees(white, "No connection. Reconnecting…");
  proxy.set({ down: true });
  proxy.cut();
  await reaches(white, 2);
  await heading(white, "Your turn");
  await white.getByText("Nf6").first().waitFor();
  assert.deepEqual(await moves(), ["g1f3", "g8f6"]);
});

test("chat, an offer and a resignation on a stalled link are shown as unsent, and arrive once", async (context) => {
  const { proxy, white, black, moves } = await chessThroughProxy(context);
  const chat = (page) => page.getByRole("log", { name: "Chat" }).locator("p > bdi").allInnerTexts();
  const say = async (text) => {
    await white.getByLabel("Message").fill(text);
    await press(white, "Send");
  };
  await playAction(white, "e2e4");
  await playAction(black, "e7e5");
  await reaches(white, 2);

  // The first line arrives, and only its answer is lost.
  proxy.set({ down: false });
  await say("hello");
  await sees(black, "hello");
  proxy.set({ up: false, open: false });
  await say("hello");
  await press(white, "Offer a draw");
  await sees(white, "Sending: hello");
  await sees(white, "No connection. Reconnecting…");
  await press(white, "Русский");
  await sees(white, "Отправляем: hello");
  await press(white, "English");
  proxy.set({ up: true, down: true, open: true });
  await sees(black, "offers a draw");
  await white.getByText("Sending").first().waitFor({ state: "detached" });
  assert.deepEqual([await chat(white), await chat(black)], Array(2).fill(["hello", "hello"]));

  // It is delivered even if the player does not stay to see it go.
  proxy.set({ up: false });
  await resign(white);
  await sees(white, "Sending your resignation…");
  await follow(white, "Tables");
  await heading(white, "Tables");
  proxy.set({ up: true });
  proxy.cut();
  await heading(black, "You won");
  assert.deepEqual(await moves(), ["e2e4", "e7e5", "resign"]);
});

test("reload, Back and the fair-deal check work without a secure context", async (context) => {
  const { white, black } = await chessThroughProxy(context);
  assert.equal(await white.evaluate(() => crypto.subtle), undefined);
  await playAction(white, "e2e4");
  await playAction(black, "e7e5");
  await reaches(white, 2);
  const before = await position(white);

  await white.reload();
  await reaches(white, 2);
  assert.deepEqual(await position(white), before);
  await follow(white, "igroteka");
  await white.getByRole("link", { name: /Chess.*Your turn/ }).waitFor();
  await white.goBack();
  await reaches(white, 2);

  await resign(white);
  await heading(black, "You won");
  await follow(white, "Replay");
  await sees(white, "matches the hash that this browser saw before the deal");
  await white.getByText("The server's check").waitFor();
  assert.equal(await white.locator(".checks .failed").count(), 0);
});

test("in a cluster the socket names each match before it watches it, and the page says nothing of that", async () => {
  const session = await site.server.api("POST", "guests", { name: "Ann" });
  const page = await site.visit("tables", { session });
  const terms = { game: "chess", bots: ["easy"] };
  const watches = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { type, match } = JSON.parse(payload);
      if (type === "watch") watches.push([new URL(socket.url()).search, match]);
    }),
  );
  await page.reload();
  const alone = await site.open(page, terms, session);
  await goTo(page, "tables");
  const said = await site.server.api("GET", "site");
  await page.route("**/api/site", (route) => route.fulfill({ json: { ...said, cluster: true } }));
  await page.reload();
  await page.locator("main h1").waitFor();

  const routed = [];
  for (const action of ["e2e4", "d2d4"]) {
    routed.push(await site.open(page, terms, session));
    await playAction(page, action);
    await reaches(page, 2);
    assert.equal(await page.locator("#connection").innerText(), "");
  }
  assert.deepEqual(watches, [["", alone], ...routed.map((id) => [`?match=${id}`, id])]);
});
