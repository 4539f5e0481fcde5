// Getting good, as a newcomer on a phone would: the coach, a review, analysis, puzzles, the day's deal and files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { legalActions, playAction } from "./gestures.js";
import { BINARY } from "./server.js";
import {
  choose,
  follow,
  goTo,
  heading,
  inView,
  matchId,
  PHONE,
  press,
  reaches,
  resign,
  sees,
  useSite,
} from "./site.js";

const site = useSite({ flags: ["--insecure-seed", "1"] });
const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
const tokenOf = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("igroteka:/:session")).token);
const advice = (page) => page.locator(".advice");
const myTurn = (page) => page.locator('[data-mood="urgent"]').waitFor({ state: "attached" });
const settled = (page) => page.locator("[data-unsettled]").first().waitFor({ state: "detached" });

async function pressSettled(page, name) {
  await page.getByRole("button", { name, exact: true }).waitFor();
  await settled(page);
  await press(page, name);
}

/** An action that the coach would warn of, if there is one now. */
async function blunder(page) {
  const [id, token] = [matchId(page), await tokenOf(page)];
  for (const action of (await legalActions(page)).filter((it) => /^\w\d\w[3-6]$/.test(it)).slice(0, 8)) {
    if ((await site.server.api("POST", `matches/${id}/coach`, { action }, token)).warning) return action;
  }
}

test("a newcomer learns a game with the coach, loses, finds the mistake and plays on from it", async () => {
  const page = await site.visit("game/cards-92", { ...PHONE, coach: true, entropy: 1 });
  await choose(page, "South");
  await choose(page, "5");
  await sees(page, "Bot of step 5.");
  await press(page, "Start the game");
  await page.getByRole("dialog").getByText("Attack a sentinel").waitFor();
  await shot(page, "coach-rules");
  await press(page, "Let's play");
  await advice(page).getByText("The faces of these cards are hidden").waitFor();
  await inView(advice(page));
  await shot(page, "coach-tip");
  await pressSettled(page, "Got it");
  await advice(page).getByText("the higher rank beats the lower").waitFor();

  let mistake = await blunder(page);
  for (let turns = 0; !mistake; turns++) {
    assert.ok(turns < 4, "no blunder was on offer");
    const seq = await page.locator(".table").getAttribute("data-seq");
    await playAction(
      page,
      (await legalActions(page)).find((it) => /^\w\d\w3$/.test(it)),
    );
    await page.locator(`.table:not([data-seq="${seq}"])`).waitFor();
    await myTurn(page);
    mistake = await blunder(page);
  }
  const seq = Number(await page.locator(".table").getAttribute("data-seq"));
  await playAction(page, mistake);
  await advice(page)
    .getByText(/would bring your chances down/)
    .waitFor();
  await inView(advice(page));
  await shot(page, "coach-warning");
  await pressSettled(page, "Take it back");
  await pressSettled(page, "Hint");
  await advice(page).getByRole("button", { name: "OK" }).waitFor();
  await shot(page, "hint");
  await reaches(page, seq);
  await playAction(page, mistake);
  await pressSettled(page, "Play it");
  await page.locator(`.table:not([data-seq="${seq}"])`).waitFor();
  await myTurn(page);
  await settled(page);
  await resign(page);
  await sees(page, "Played with help: the coach.");
  await page.getByRole("link", { name: "Next: puzzles in Sentinels" }).waitFor();
  await shot(page, "lost");

  const id = matchId(page);
  await settled(page);
  await follow(page, "Review");
  await heading(page, "Find a better move");
  await inView(page.locator(".bd-field, .now, .prompts .button"));
  await shot(page, "review-find");
  const { review } = await site.server.api("POST", `matches/${id}/review`);
  const [worst] = review.moves.filter(({ by, better }) => by === 0 && better).sort((a, b) => b.loss - a.loss);
  await playAction(page, worst.action);
  await heading(page, "Not that. Try again");
  await playAction(page, worst.better.action);
  await heading(page, "Yes!");
  await page.locator(".review").scrollIntoViewIfNeeded();
  await shot(page, "review-panel");
  await page.locator(".prompts").getByRole("button", { name: "Play on from here" }).click();
  await press(page, "Start the game");
  await page.waitForURL((url) => url.hash.startsWith("#/match/") && !url.hash.includes(id));
  await myTurn(page);
  const { begun_at, rated } = await site.server.api("GET", `matches/${matchId(page)}`);
  assert.deepEqual([begun_at, rated], [worst.seq, false]);

  await goTo(page, "game/cards-92");
  assert.equal(await page.getByLabel("With the coach").isChecked(), false);
});

test("the day's deal is solved, listed and shared, and has no second attempt", async () => {
  const page = await site.visit("", { ...PHONE, session: await site.account("Dora"), permissions: ["clipboard-read"] });
  await page.locator(".today").getByRole("button", { name: "Deal" }).waitFor();
  await page.locator(".today").scrollIntoViewIfNeeded();
  await shot(page, "front-today");
  await press(page, "Deal");
  await reaches(page, 0);
  assert.equal(await page.getByRole("button", { name: /Hint|Undo/ }).count(), 0);
  const attempt = matchId(page);
  const onlooker = await site.visit(`match/${attempt}`, PHONE);
  await heading(onlooker, "In play");
  await sees(onlooker, "hidden until its day ends");
  await shot(onlooker, "daily-veiled");
  const { game, options } = await site.server.api("GET", `matches/${attempt}`);
  const flags = Object.entries(options).flatMap(([key, value]) =>
    key === "quiet_limit" ? [] : ["-o", `${key}=${value}`],
  );
  // The deal is the first from the server's seed on that a quick search solves.
  let actions = [];
  for (let seed = 1; actions.length === 0; seed++) {
    actions = JSON.parse(
      execFileSync(BINARY, ["solve", game, ...flags, "--seed", `${seed}`, "--budget", "300000", "--json"]),
    ).actions;
  }
  await page.evaluate(
    async ([match, token, all]) => {
      const socket = new WebSocket(`ws://${location.host}/ws`);
      await new Promise((resolve) => socket.addEventListener("open", resolve));
      const send = (message) => socket.send(JSON.stringify({ match, ...message }));
      send({ type: "hello", token });
      send({ type: "watch" });
      socket.addEventListener("message", ({ data }) => {
        const { seq } = JSON.parse(data);
        if (seq < all.length) send({ type: "act", seq, action: all[seq] });
      });
    },
    [matchId(page), await tokenOf(page), actions.slice(0, -2)],
  );
  await reaches(page, actions.length - 2);
  for (const action of actions.slice(-2)) await playAction(page, action);
  await heading(page, "Solved");
  await settled(page);
  await follow(page, "Today's table");
  await goTo(onlooker, `replay/${attempt}`);
  await sees(onlooker, "hidden until its day ends");
  assert.equal(await onlooker.getByRole("link", { name: "To the tournament" }).count(), 0);

  await sees(page, "Solved at the first try: 1 of 1.");
  await page.getByRole("listitem").getByText("Dora").waitFor();
  await shot(page, "daily");
  assert.equal(await page.getByRole("button", { name: "Deal" }).count(), 0);
  await press(page, "Copy my result");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /^igroteka, [\d-]+\n.*: solved in \d+:\d\d, score \d+\nhttp/,
  );
});

test("a puzzle explains a wrong answer, keeps the first try, and leads to its analysis", async () => {
  const shipped = readFileSync(new URL("../../engine/puzzles.tsv", import.meta.url), "utf8").split("\n");
  const answer = shipped.find((line) => line.startsWith("chess\t")).split("\t")[4];
  const page = await site.visit("game/chess", PHONE);
  await follow(page, "Puzzles");
  await heading(page, "Find the best move");
  await playAction(
    page,
    (await legalActions(page)).find((action) => action !== answer),
  );
  await heading(page, "Not that");
  await playAction(page, answer);
  await heading(page, "Yes!");
  await inView(page.locator(".bd-field, .now, .afterwards .button"));
  await shot(page, "puzzle");
  await page.getByRole("link", { name: "1, Easy, missed" }).waitFor();
  await follow(page, "Analyse");
  await page.locator(`[data-board][data-legal~="${answer}"]`).waitFor();
});

test("a pasted game keeps its variations and comments, gains branches, and travels by its link", async () => {
  const page = await site.visit("open", { ...PHONE, noisy: true });
  const file =
    '[White "<b>Ann</b>"]\r\n\r\n1. e4 {<i>best</i>} e5 (1... c5 2. Кf3) 2. Кf3 1-0\r\n\r\n[White "Bob"]\r\n1. d4 d4 *';
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${file}`, "utf16le") });
  await sees(page, 'move 1... "d4" is not a legal move');
  await page.getByRole("listitem").filter({ hasText: "<b>Ann</b>" }).getByRole("button").click();
  const moves = (from) => from.locator(".lines .move").allInnerTexts();
  await sees(page, "<i>best</i>");
  await press(page, "Next move");
  await playAction(page, "e7e6");
  await page.locator(".candidates li").nth(2).waitFor();
  await inView(page.locator(".bd-field, .now, .tools:not(.looks), .candidates li:first-child"));
  await shot(page, "analysis");
  assert.deepEqual(await moves(page), ["e4", "e5", "c5", "Nf3", "e6", "Nf3"]);

  const other = await site.visit(page.url().split("#/")[1]);
  await other.locator('.lines [aria-current][data-action="e7e6"]').waitFor();
  await other.locator(".candidates li").nth(2).waitFor();
  await shot(other, "analysis-desk");
  await press(other, "Remove this move and all after it");
  await other.locator('.lines [aria-current][data-action="e2e4"]').waitFor();
  assert.equal((await moves(other)).length, 5);

  await goTo(page, "open");
  await page.getByLabel("Or paste it here").fill("FEN: 4k3/8/8/8/8/8/8/R3K2R w HA - 0 1");
  await press(page, "Open");
  await page.locator('[data-board][data-legal~="e1c1"]').waitFor();
});

test("a patience is solvable by default, undoes an opened card, and can be dealt again", async () => {
  const page = await site.visit("game/cards-106?mode=patience", PHONE);
  await sees(page, "The solver knew the hidden cards");
  await press(page, "Start the game");
  await reaches(page, 0);
  await playAction(page, "open:a1");
  await reaches(page, 1);
  await press(page, "Undo");
  await reaches(page, 2);
  await press(page, "Hint");
  await advice(page).getByText("leads to a solution, which the solver found by looking at the hidden cards").waitFor();
  await resign(page);
  await sees(page, "Played with help: 1 undo.");
  await shot(page, "patience-over");
  const first = matchId(page);
  await press(page, "The same deal again");
  await page.waitForURL((url) => !url.hash.includes(first));
  const [one, other] = await Promise.all([first, matchId(page)].map((id) => site.server.api("GET", `matches/${id}`)));
  assert.deepEqual([one.solvable, other.begun_at, other.seed_hash], [true, 0, one.seed_hash]);
});

test("a player who outruns the solver has one question waiting, and is still told that no solution is left", async () => {
  const page = await site.visit("game/cards-99?mode=patience&equal_beats=true", PHONE);
  const waiting = [];
  await page.route("**/outlook", (route) => waiting.push(route));
  await press(page, "Start the game");
  await reaches(page, 0);
  for (const seq of [1, 2, 3]) {
    await page.locator("[data-board][data-legal]:not([data-legal=''])").waitFor();
    await playAction(page, (await legalActions(page))[0]);
    await reaches(page, seq);
  }
  assert.equal(waiting.length, 1);
  await page.route("**/outlook", (route) => route.fulfill({ json: { seq: 3, outlook: "unsolvable" } }));
  await waiting[0].fulfill({ json: { seq: 1, outlook: "unsolvable" } });
  await sees(page, "No solution is left from here.");
});

test("the catalogue is sorted by what bots measured, and a game names its flaws", async () => {
  const page = await site.visit("", PHONE);
  await page.getByLabel("Order").selectOption({ label: "Least luck first" });
  const tiles = page.locator(".all-games .tile");
  assert.match(await tiles.first().innerText(), /no luck/);
  assert.match(await tiles.last().innerText(), /much luck/);
  await tiles.first().scrollIntoViewIfNeeded();
  await shot(page, "catalogue");
  await goTo(page, "game/maharajah");
  await sees(page, "Between bots, the first player");
  await goTo(page, "game/cards-84");
  await page.getByText("How it plays").click();
  await page.locator(".figures").scrollIntoViewIfNeeded();
  await shot(page, "lab");
});

test("the lesson answers a tap that makes no move", async () => {
  const page = await site.visit("learn/2", PHONE);
  for (const [cell, answer] of [
    ["h8", "Nothing can go to h8 now."],
    ["c6", "That card is your opponent's."],
    ["c3", "Now press a marked cell."],
    ["f6", "Yes."],
  ]) {
    await page.locator(`[data-cell="${cell}"]`).tap();
    await page.locator(".answer").getByText(answer).waitFor();
  }
});
