// Plays whole games through the page's own controls.

import assert from "node:assert/strict";
import { playAction } from "./gestures.js";
import { goTo, matchId, press } from "./site.js";

const QUIET_LIMIT = 10;
/** A quick player can end a patience before the page's question about the last position has arrived. */
const OVERTAKEN = /status of 409 .*\/outlook$/;

/** Park and Miller's generator, as a chooser of one item. */
function chooser(seed) {
  let state = seed;
  return (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
}

/** An action less its cells, which tells what gesture it needs. */
const form = (action) => action.replace(/[a-h][1-8]/g, "_");

/**
 * Plays a seat until the match is over, and returns what it played. It chooses at random, but prefers what matches
 * `favourite`, and then a form of action that it has not tried.
 */
export async function playOut(page, { seed, by, favourite }) {
  const pick = chooser(seed);
  const played = [];
  for (;;) {
    const turn = await page.waitForFunction(
      () => {
        if (document.querySelector(".table")?.dataset.status === "finished") return [];
        const legal = document.querySelector("[data-board]")?.dataset.legal;
        return legal ? legal.split(" ") : undefined;
      },
      undefined,
      { timeout: 120_000 },
    );
    const legal = await turn.jsonValue();
    if (legal.length === 0) return played;
    const untried = legal.filter((action) => !played.some((earlier) => form(earlier) === form(action)));
    const favoured = legal.filter((action) => favourite?.test(action));
    played.push(pick([favoured, untried, legal].find((actions) => actions.length > 0)));
    await playAction(page, played.at(-1), { by });
  }
}

/**
 * Runs in the page: plays a seat at random until the match is over, pressing cells and buttons as a screen reader
 * does. With no round trip for each press, it is many times quicker than `playOut`.
 */
async function playByScript(seed) {
  const [table, board] = [".table", "[data-board]"].map((selector) => document.querySelector(selector));
  const [played, isOver] = [[], () => table.dataset.status === "finished"];
  const ready = () => isOver() || (board.dataset.legal && !("busy" in board.dataset));
  let dice = seed;
  for (;;) {
    await new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Nothing to play after ${played.length} actions`)), 120_000);
      const look = () => ready() && resolve([watcher.disconnect(), clearTimeout(timer)]);
      const watcher = new MutationObserver(look);
      for (const watched of [table, board]) watcher.observe(watched, { attributes: true });
      look();
    });
    if (isOver()) return played;
    const [legal, sent] = [board.dataset.legal.split(" "), board.dataset.sent];
    dice = (dice * 48271) % 2147483647;
    const action = legal[dice % legal.length];
    // Staying names its cell twice, and is one press there and then its button.
    const cells = (action.replace(/^(..)\1$/, "$1").match(/[a-h][1-8]/g) ?? []).map((cell) => `[data-cell="${cell}"]`);
    const current = board.querySelector('[data-cell][tabindex="0"]');
    if (board.querySelector("[data-chosen]").dataset.chosen)
      current.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    for (const control of [...cells, `[data-action="${action}"]`]) {
      if (board.dataset.sent === sent) board.querySelector(control).click();
    }
    if (board.dataset.sent === sent) throw new Error(`The board did not send ${action}`);
    played.push(action);
  }
}

/**
 * Sets a table up on a game's page, plays it against easy bots, and checks that the stored record holds just the
 * moves that were made, and that the title, the goal and the verdict are the server's. `variant`
 * is an index into the game's variants, and `page` one to use in place of a new visitor's.
 */
export async function playGame(
  site,
  id,
  { variant, options = {}, seats: count, seed = 1, by, favourite, page, ...settings } = {},
) {
  const game = await site.server.api("GET", `games/${id}`);
  const wanted = { ...game.variants[variant]?.options, ...options };
  const { seats } = await site.server.api("POST", `games/${id}/preview`, { options: wanted });
  const limit = game.options.find(({ key }) => key === "quiet_limit");
  if (limit && seats.max > 1) wanted.quiet_limit = Math.max(limit.min, QUIET_LIMIT);

  const side = (count ?? seats.min) === 2 ? 1 - (seed % 2) : "";
  const address = `game/${id}?${new URLSearchParams({ ...wanted, seats: count ?? "", side })}`;
  if (page) await goTo(page, address);
  else page = await site.visit(address, { entropy: seed, excused: OVERTAKEN, ...settings });
  await press(page, "Start the game");
  await page.locator(".table[data-seq]").waitFor();
  const seat = Number(await page.locator(".seats.bottom .seat").getAttribute("data-seat"));
  const played = await (by === "script" ? page.evaluate(playByScript, seed) : playOut(page, { seed, by, favourite }));

  const record = await site.server.api("GET", `matches/${matchId(page)}/record`);
  assert.deepEqual(
    record.actions.filter((entry) => entry.by === seat).map((entry) => entry.action),
    played,
  );
  for (const [key, value] of Object.entries(wanted)) assert.equal(`${record.options[key]}`, `${value}`);
  await checkWords(page, record, seat);
  assert.equal(await page.locator(".move").count(), record.actions.length);
  return { page, record, played };
}

async function checkWords(page, { title, goal, ending, players }, seat) {
  const shown = (selector) => page.locator(selector).textContent();
  assert.equal(await shown(".table h1"), title.en);
  assert.equal(await shown(".table > .goal"), `Goal: ${goal.en}`);
  const own = ending.seats[seat];
  const name = (other) => (players[other].player ? "[^{}]+" : "Easy bot(?: \\(Player \\d\\))?");
  const pattern = ({ en }) =>
    new RegExp(`^${en.replace(/[.()]/g, "\\$&").replace(/\{(\d)\}/g, (_, other) => name(other))}$`);
  assert.match(await shown(".now h2"), pattern(own.headline ?? ending.headline));
  assert.match(await shown(".now p"), pattern(own.reason ?? ending.reason));
  if (players.length === 1 || (players.length === 2 && own.score === undefined)) return;
  const rows = await page
    .locator(".standings tbody tr")
    .evaluateAll((all) => all.map(({ cells }) => [Number.parseInt(cells[0].textContent, 10), cells[2]?.textContent]));
  const ranked = ending.seats.toSorted((a, b) => a.place - b.place);
  assert.deepEqual(
    rows,
    ranked.map(({ place, score }) => [place, score?.toString()]),
  );
}
