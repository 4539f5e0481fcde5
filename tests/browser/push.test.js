// Web Push, from the box in the menu to the notification that a closed tab shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playAction } from "./gestures.js";
import { awaitNotification } from "./notifications.js";
import { startPushService, subscribeTo } from "./push-service.js";
import { PHONE, press, reaches, sees, useSite } from "./site.js";

const service = await startPushService();
const site = useSite({ flags: service.flags, whole: true });

const isPush = (method) => (reply) => reply.url().endsWith("/me/push") && reply.request().method() === method;
const exported = async ({ token }) => (await site.server.api("GET", "me/export", undefined, token)).push;

async function visit(address, session) {
  const page = await site.visit(address, {
    session,
    serviceWorkers: "allow",
    permissions: ["notifications"],
    ...PHONE,
  });
  await page.context().addInitScript(subscribeTo, service.subscription);
  await page.reload();
  return page;
}

test("a host who has closed the page is told of the start and of their turn", async () => {
  const session = await site.server.api("POST", "guests", { name: "Ann" });
  const { id } = await site.server.api("POST", "matches", { game: "chess", seat: 1 }, session.token);
  const page = await visit(`match/${id}`, session);
  await page.getByLabel("Notify me when it starts").check();
  await sees(page, "They come even when this site is closed.");
  const blank = await page.context().newPage();
  const devtools = await page.context().newCDPSession(blank);
  const registered = new Promise((resolve) =>
    devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && resolve(first)),
  );
  await devtools.send("ServiceWorker.enable");
  await page.close();

  const white = await site.visit(`match/${id}`);
  await press(white, "Take a seat");
  assert.equal(JSON.parse(await service.next()).text, "The game has started: Chess");
  await playAction(white, "e2e4");
  const [data, { registrationId }] = await Promise.all([service.next(), registered]);
  const [worker] = blank.context().serviceWorkers();
  await worker.evaluate(awaitNotification);
  await devtools.send("ServiceWorker.deliverPushMessage", {
    origin: new URL(site.server.url).origin,
    registrationId,
    data,
  });
  const showing = await worker.evaluate(async () => {
    await shown;
    return (await registration.getNotifications()).map(({ title, data, silent }) => [title, data.address, silent]);
  });
  assert.deepEqual(showing, [["Your turn: Chess", `#/match/${id}`, false]]);
});

test("a subscription follows the language and the player, and ends with its box", async () => {
  const page = await visit("game/chess");
  await press(page, "Menu and settings");
  await page.getByLabel("Notify me of my turn").check();
  await sees(page, "They come even when this site is closed.");
  await press(page, "Close");
  await Promise.all([page.waitForResponse(isPush("PUT")), press(page, "Start the game")]);
  const session = await page.evaluate(() => JSON.parse(localStorage.getItem("igroteka:/:session")));
  assert.deepEqual(await exported(session), [{ ...service.subscription, language: "en" }]);

  await page.locator(".table[data-seq]").waitFor();
  await press(page, "Menu and settings");
  await Promise.all([page.waitForResponse(isPush("PUT")), page.getByRole("radio", { name: "Русский" }).click()]);
  assert.equal((await exported(session))[0].language, "ru");
  await Promise.all([page.waitForResponse(isPush("DELETE")), page.getByLabel("Уведомлять о моём ходе").uncheck()]);
  assert.deepEqual(await exported(session), []);
});

test("a page that the browser has frozen stops watching until it wakes", async () => {
  const { pages } = await site.table({ game: "chess" });
  const [white, black] = pages;
  await black.evaluate(() => document.dispatchEvent(new Event("freeze")));
  await white.locator(".seats.top").getByText("away").waitFor();
  await playAction(white, "e2e4");
  await black.evaluate(() => document.dispatchEvent(new Event("resume")));
  await reaches(black, 1);
});
