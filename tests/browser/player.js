// Plays whole games through the page's own controls.

import assert from "node:assert/strict";
import { playAction } from "./gestures.js";
import { matchId, press } from "./site.js";

const QUIET_LIMIT = 10;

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
 * Sets a table up on a game's page, plays it against easy bots, and checks that the stored record holds just the
 * moves that were made. `variant` is an index into the game's variants.
 */
export async function playGame(site, id, { variant, options = {}, seed = 1, by, favourite, ...settings } = {}) {
  const game = await site.server.api("GET", `games/${id}`);
  const wanted = { ...game.variants[variant]?.options, ...options };
  const { seats } = await site.server.api("POST", `games/${id}/preview`, { options: wanted });
  const limit = game.options.find(({ key }) => key === "quiet_limit");
  if (limit && seats.max > 1) wanted.quiet_limit = Math.max(limit.min, QUIET_LIMIT);

  const page = await site.visit(`game/${id}?${new URLSearchParams(wanted)}`, { entropy: seed, ...settings });
  if (seats.min === 2)
    await page
      .getByRole("group", { name: "Your side" })
      .getByRole("radio")
      .nth(2 - (seed % 2))
      .check();
  await press(page, "Start the game");
  await page.locator(".table").waitFor();
  const seat = Number(await page.locator(".seats.bottom .seat").getAttribute("data-seat"));
  const played = await playOut(page, { seed, by, favourite });

  const record = await site.server.api("GET", `matches/${matchId(page)}/record`);
  assert.deepEqual(
    record.actions.filter((entry) => entry.by === seat).map((entry) => entry.action),
    played,
  );
  for (const [key, value] of Object.entries(wanted)) assert.equal(`${record.options[key]}`, `${value}`);
  assert.match(await page.locator(".now h2").innerText(), headline(record, seat));
  assert.equal(await page.locator(".move").count(), record.actions.length);
  return { page, record, played };
}

function headline({ seats, result: { winners } }, seat) {
  if (seats === 1) return winners.length ? /^Solved$/ : /^Not solved$/;
  if (winners.length === 0) return /^Draw$/;
  return winners.includes(seat) ? /^You won$/ : /^Easy bot.* won$/;
}
