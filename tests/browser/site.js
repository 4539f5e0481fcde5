// A server, a browser, and visitors who each have a profile of their own.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { launch } from "./chromium.js";
import { startServer } from "./server.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** What a small iPhone's browser leaves of its screen. */
export const SHORT_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };

/** Chromium logs every refusal and every cut link, which some tests cause on purpose. */
const NETWORK_NOISE = /status of (4\d\d|50[23])|net::ERR_|WebSocket connection/;

export class Site {
  #contexts = [];
  #complaints = [];

  async start(settings) {
    this.server = await startServer(settings);
    this.browser = await launch(settings).catch(async (error) => {
      // A server left running would keep the test's process from ending.
      await this.stop();
      throw error;
    });
    return this;
  }

  /**
   * A new visitor's page. `entropy` fixes what the browser adds to a deal, `session` signs it in, `base` is another
   * way to the server, `noisy` allows failed requests, `excused` matches an error that is allowed, `coach` leaves the
   * coach on, and the rest is for playwright's `newContext`.
   */
  async visit(address = "", { entropy, session, base = this.server.url, noisy, excused, coach, ...settings } = {}) {
    const localStorage = [{ name: "igroteka:/:session", value: JSON.stringify(session) }];
    const storageState = session && { cookies: [], origins: [{ origin: new URL(base).origin, localStorage }] };
    const context = await this.browser.newContext({
      reducedMotion: "reduce",
      locale: "en-GB",
      serviceWorkers: "block",
      storageState,
      ...settings,
    });
    this.#contexts.push(context);
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    const complain = (text) => this.#complaints.push(text);
    const checkHost = (url) =>
      url.startsWith("blob:") || new URL(url).host === new URL(base).host || complain(`a request to ${url}`);
    context.on("request", (request) => checkHost(request.url()));
    context.on("weberror", (failure) => complain(failure.error().stack));
    context.on("console", (message) => {
      const text = `${message.text()} ${message.location().url}`;
      if (message.type() === "error" && !excused?.test(text) && !(noisy && NETWORK_NOISE.test(text))) complain(text);
    });
    context.on("page", (page) => page.on("websocket", (socket) => checkHost(socket.url())));
    if (!coach) await context.addInitScript(dismissCoach);
    if (entropy !== undefined) await context.addInitScript(fixEntropy, entropy);

    const page = await context.newPage();
    await page.goto(`${base}#/${address}`);
    return page;
  }

  account(name) {
    return this.server.api("POST", "accounts", { name, password: "correct horse" });
  }

  /** Starts a match through the API, and opens each guest's page at it. Bots take the other seats. */
  async table(match, { people = 2, ...settings } = {}) {
    const names = ["Ann", "Bob", "Cat", "Dan"].slice(0, people);
    const sessions = await Promise.all(names.map((name) => this.server.api("POST", "guests", { name })));
    const { id } = await this.server.api("POST", "matches", match, sessions[0].token);
    for (const { token } of sessions.slice(1)) await this.server.api("POST", `matches/${id}/join`, {}, token);
    const pages = await Promise.all(sessions.map((session) => this.visit(`match/${id}`, { session, ...settings })));
    await Promise.all(pages.map((page) => page.locator(".table[data-seq]").waitFor()));
    return { id, pages, sessions };
  }

  /** Makes a table through the API, and takes a page that is already open there. */
  async open(page, match, session) {
    const { id } = await this.server.api("POST", "matches", match, session.token);
    await goTo(page, `match/${id}`);
    await page.locator(".table[data-seq], .waiting").waitFor();
    return id;
  }

  /** Closes every page, and fails on a console error, a breach of the CSP or a request to another host. */
  async tidy() {
    const complaints = [...new Set(this.#complaints)];
    await Promise.all(this.#contexts.splice(0).map((context) => context.close()));
    this.#complaints.length = 0;
    assert.deepEqual(complaints, []);
  }

  /** The same check, with the pages left open. */
  assertNoComplaints() {
    assert.deepEqual([...new Set(this.#complaints.splice(0))], []);
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop();
    this.server = undefined;
  }
}

/** A site for all the tests of a file. */
export function useSite(settings) {
  const site = new Site();
  before(() => site.start(settings));
  afterEach(() => site.tidy());
  after(() => site.stop());
  return site;
}

/** Runs in the page, which may have no storage. */
function dismissCoach() {
  try {
    localStorage.setItem(`igroteka:${location.pathname.replace(/[^/]*$/, "")}:coach`, "false");
  } catch {}
}

/** Runs in the page. */
function fixEntropy(seed) {
  let calls = 0;
  crypto.getRandomValues = (bytes) => {
    new DataView(bytes.fill(++calls).buffer).setUint32(0, seed);
    return bytes;
  };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const players = (page, count) => page.getByRole("group", { name: "Players" }).getByLabel(`${count}`);
export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).first().waitFor();
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const reaches = (page, seq) => page.locator(`.table[data-seq="${seq}"]`).waitFor();
export const matchId = (page) => page.url().match(/[\da-f-]{36}/)[0];

/** What a screen reader is told of every cell, whichever way the board is turned. */
export function position(page) {
  return page
    .locator("[data-cell]")
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.replace(", can be played", "")).sort());
}

export async function resign(page) {
  await press(page, "Resign");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
}

/** Goes to an address with no reload, and waits for its page. */
export async function goTo(page, address) {
  await page.evaluate((hash) => {
    document.querySelector("main").replaceChildren();
    location.hash = hash;
  }, `#/${address}`);
  await page.locator("main h1").waitFor();
}

/** Another tab of the same browser. */
export async function tab(page, address) {
  const other = await page.context().newPage();
  await other.goto(`${page.url().split("#")[0]}#/${address}`);
  return other;
}

/** Asserts that each element is wholly on the screen with nothing over it. It scrolls nothing. */
export async function inView(locator) {
  await locator.first().waitFor();
  await locator.page().locator("[data-unsettled]").first().waitFor({ state: "detached" });
  const faults = await locator.evaluateAll((elements) =>
    elements.flatMap((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const name = `"${element.textContent.slice(0, 40)}" from ${top} to ${bottom}`;
      if (left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1) return `${name} is off the screen`;
      const points = [top + 3, (top + bottom) / 2, bottom - 3].map((y) => [(left + right) / 2, y]);
      const over = points.map((point) => document.elementFromPoint(...point)).find((hit) => !element.contains(hit));
      return over === undefined ? [] : `${name} is under ${over?.outerHTML.slice(0, 80)}`;
    }),
  );
  assert.deepEqual(faults, []);
}
