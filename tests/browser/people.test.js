// Muting, blocking and reporting; who is online; scores and charts; passwords and recovery.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playAction } from "./gestures.js";
import { follow, goTo, heading, PHONE, press, reaches, resign, sees, useSite } from "./site.js";

const site = useSite();

const chat = (page) => page.getByRole("log", { name: "Chat" });
const lines = (page) => chat(page).locator("p > bdi").allInnerTexts();
const inDialog = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

async function say(page, text) {
  await page.getByLabel("Message").fill(text);
  await press(page, "Send");
  await chat(page).getByText(text).waitFor();
}

test("a name in the chat mutes, reports and blocks that player alone", async () => {
  const { pages, sessions } = await site.table({ game: "ludo", seats: 3 }, { people: 3 });
  const [ann, bob, cat] = pages;
  await say(bob, "rude");
  await say(cat, "kind");
  await chat(ann).getByText("kind").waitFor();

  await chat(ann).focus();
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await ann.keyboard.press(key);
  await heading(ann, "Bob [guest]");
  await inDialog(ann, "Mute in this chat");
  await say(bob, "ruder");
  await say(cat, "kinder");
  await ann.reload();
  await chat(ann).getByText("kinder").waitFor();
  assert.deepEqual(await lines(ann), ["kind", "kinder"]);
  await press(ann, "Unmute Bob");
  assert.deepEqual(await lines(ann), ["rude", "kind", "ruder", "kinder"]);

  const bobsName = chat(ann).getByRole("button", { name: "Bob guest" }).last();
  await bobsName.click();
  await inDialog(ann, "Report this message");
  await ann.getByLabel("What is wrong").fill("Twice");
  await inDialog(ann, "Send the report");
  await sees(ann, "The report is saved");
  const { reports, quoted_chat } = await site.server.api("GET", "me/export", undefined, sessions[1].token);
  assert.deepEqual([reports.length, quoted_chat.map(({ text }) => text)], [1, ["rude", "ruder"]]);

  await bobsName.click();
  await inDialog(ann, "Block");
  await heading(ann, "Block Bob?");
  await inDialog(ann, "Block");
  await sees(ann, "Bob is blocked.");
  assert.deepEqual(await lines(ann), ["kind", "kinder"]);
  await goTo(ann, "account");
  await press(ann, "Unblock");
  await sees(ann, "Nobody. To block a player");
});

test("a player who is online is challenged with one press, and the result shows in their scores", async () => {
  const sessions = await Promise.all(["Vera", "Yuri"].map((name) => site.account(name)));
  const [vera, yuri] = await Promise.all(sessions.map((session) => site.visit("online", { session, ...PHONE })));
  await vera.locator("summary").click();
  await vera.getByLabel("Rated").check();
  await press(vera, "Challenge Yuri");
  await sees(yuri, "Vera challenges you: Chess");
  await follow(yuri, "Open");
  await press(yuri, "Accept");
  await reaches(vera, 0);
  const { players } = await site.server.api("GET", `matches/${vera.url().split("/").at(-1)}`);
  const [white, black] = players[0].player.name === "Vera" ? [vera, yuri] : [yuri, vera];
  await playAction(white, "e2e4");
  await playAction(black, "e7e5");
  await reaches(yuri, 2);
  await resign(yuri);

  await vera.locator(".versus p", { hasText: /Vera\s+1 win/ }).waitFor();
  await goTo(yuri, `player/${sessions[0].player.id}`);
  assert.match(await yuri.locator(".versus").innerText(), /Yuri\s+0 wins\s+Vera\s+1 win/);
  await yuri.getByRole("img", { name: /From 1500 to 16\d\d in 1 game/ }).waitFor();
  await goTo(yuri, "leaders");
  assert.match(await yuri.locator(".list-row").first().innerText(), /Vera\s+1\swin, 0\sdraws, 0\slosses/);
});

test("a password can be shown, and a lost one is replaced by the recovery code", async () => {
  const page = await site.visit("sign-in/new", { noisy: true, ...PHONE });
  const password = page.getByLabel("Password", { exact: true });
  await page.getByLabel("Name").fill("Forgetful");
  await password.fill("soon forgotten");
  await press(page, "Show the password");
  assert.equal(await password.getAttribute("type"), "text");
  await press(page, "Create the account");
  const shown = page.getByRole("region", { name: "Your recovery code" }).locator("code");
  const first = await shown.innerText();
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(first));
  await goTo(page, "account");
  await press(page, "I have kept it");
  await press(page, "Make a new code");
  await page.getByLabel("Your password").fill("soon forgotten");
  await press(page, "Make the code");
  const code = await shown.innerText();

  const other = await site.visit("sign-in", { noisy: true });
  await follow(other, "Forgot the password?");
  await heading(other, "Recover an account");
  await other.getByLabel("Name").fill("forgetful");
  await other.getByLabel("New password").fill("better remembered");
  await other.getByLabel("Recovery code").fill(first);
  await press(other, "Set the password");
  await sees(other, "The name or the recovery code is wrong");
  await other.getByLabel("Recovery code").fill(code.toLowerCase());
  await press(other, "Set the password");
  await other.getByRole("region", { name: "Your recovery code" }).waitFor();
  await sees(page, "You have been signed out.");
  assert.equal(await shown.count(), 0);
});

test("a banned guest loses their name and their lines, and is not back with a press", async () => {
  const { pages, sessions } = await site.table({ game: "chess" }, { noisy: true });
  const [ann, bob] = pages;
  await say(bob, "rude");

  site.server.command("ban", sessions[1].player.id);

  await ann.locator(".seats").getByText("Banned player").waitFor();
  await chat(ann).getByText("rude").waitFor({ state: "detached" });
  await bob.locator("#header").getByRole("link", { name: "Sign in" }).waitFor();
  await goTo(bob, "");
  await press(bob, "Play a bot now");
  await sees(bob, "This browser's player is banned");
});

test("a site that offers only some games lists no other for a challenge or a tournament", async () => {
  const [session, rival] = [await site.account("Olga"), await site.account("Pavel")];
  const page = await site.visit("tables", { session });
  const said = await site.server.api("GET", "site");
  await page.route("**/api/site", (route) => route.fulfill({ json: { ...said, games: ["ludo"] } }));
  await page.reload();

  for (const address of ["tournaments/new", "online", `player/${rival.player.id}`]) {
    await goTo(page, address);
    if (address.startsWith("player")) await press(page, "Challenge");
    const choice = page.locator("select:has([value=ludo])").last();
    assert.deepEqual(await choice.locator("option").allTextContents(), ["Ludo"], address);
  }
});
