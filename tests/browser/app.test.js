// The page as an installed app: its manifest, its service worker and its notifications, under a sub-path.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playAction } from "./gestures.js";
import { awaitNotification } from "./notifications.js";
import { startProxy } from "./proxy.js";
import { goTo, heading, press, reaches, sees, useSite } from "./site.js";

const site = useSite({ whole: true });

async function visitApp(context, address, settings) {
  const proxy = await startProxy(site.server.url, "127.0.0.1");
  context.after(proxy.stop);
  const page = await site.visit(address, { base: proxy.url, serviceWorkers: "allow", noisy: true, ...settings });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { proxy, page };
}

test("it can be installed, never serves an old client, and waits out an outage", async (context) => {
  const { proxy, page } = await visitApp(context, "tables");
  const devtools = await page.context().newCDPSession(page);
  const { manifest, errors, data } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], proxy.url, proxy.url]);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's profile is a private one.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  for (const { src, sizes } of JSON.parse(data).icons) {
    const png = Buffer.from(await (await fetch(proxy.url + src)).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }

  proxy.set({ http: false });
  await page.reload();
  await heading(page, "No connection");
  proxy.set({ http: true });
  await heading(page, "Tables");

  proxy.set({
    swap: {
      "pages/tables.js":
        'export const render = () => Object.assign(document.createElement("h1"), { textContent: "New" });',
    },
  });
  await page.reload();
  await heading(page, "New");
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
});

test("a tab in the background calls its player back through the worker, whose notification opens the match", async (context) => {
  const session = await site.server.api("POST", "guests", { name: "Ann" });
  const { id } = await site.server.api("POST", "matches", { game: "chess" }, session.token);
  const white = await site.visit(`match/${id}`, { session });
  const { page } = await visitApp(context, `match/${id}`, { permissions: ["notifications"] });
  await press(page, "Take a seat");
  await reaches(page, 0);
  await press(page, "Menu and settings");
  await page.getByLabel("Notify me of my turn").check();
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    // As on Android.
    globalThis.Notification = new Proxy(Notification, {
      construct: () => {
        throw new TypeError("Illegal constructor");
      },
    });
  });
  await page.evaluate(awaitNotification);
  await playAction(white, "e2e4");
  await reaches(page, 1);
  await page.evaluate(() => shown);
  assert.equal(await page.title(), "● Your turn · Chess · igroteka");

  await goTo(page, "tables");
  const [worker] = page.context().serviceWorkers();
  const text = await worker.evaluate(async () => {
    const [notification] = await registration.getNotifications();
    // Only a real press may raise a window, or extend the worker's life.
    WindowClient.prototype.focus = NotificationEvent.prototype.waitUntil = () => {};
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    return notification.title;
  });
  assert.equal(text, "Your turn: Chess");
  await reaches(page, 1);
});

test("sound comes back at the next touch after an interruption", async () => {
  const session = await site.server.api("POST", "guests", { name: "Bob" });
  const page = await site.visit("missing", { session });
  await page.evaluate(() => {
    // As in WebKit after a call: it is silent until it is resumed.
    globalThis.AudioContext = class extends AudioContext {
      get state() {
        return globalThis.interrupted ? "interrupted" : "running";
      }
      async resume() {
        globalThis.interrupted = false;
      }
    };
    Object.assign(globalThis, { interrupted: true, notes: 0 });
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
  });
  await site.open(page, { game: "chess", bots: ["easy"] }, session);
  await page.locator("[data-cell=a4]").click();
  assert.equal(await page.evaluate(() => interrupted), false);
  await playAction(page, "e2e4");
  await page.waitForFunction(() => notes > 0);
});

test("a browser that keeps nothing warns its guest, and one that is too old says so", async () => {
  const page = await site.visit("missing");
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    CSS.supports = () => false;
  });
  await page.goto(site.server.url);
  await sees(page, "This browser is too old.");
  await press(page, "Play a bot now");
  await sees(page, "This browser keeps nothing");
});
