// One whole game for each kind of board and gesture. `npm run play-all` plays them all.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playGame } from "./player.js";
import { PHONE, useSite } from "./site.js";

const site = useSite({ flags: ["--insecure-seed", "1"] });

/** Each game, how it is played, and a form of action that must be among those played. */
const GAMES = [
  ["cards-92", { by: "drag" }, /^open:/],
  ["cards-87", { by: "click", ...PHONE }, /^@/],
  ["chess", { by: "keyboard", favourite: /[qrbn]$/, options: { fen: "k7/7P/8/8/8/8/p7/7K w - - 0 1" } }, /[qrbn]$/],
  ["diamond", { by: "drag" }, /^(\w\d){2}$/],
  ["draughts", { by: "click" }, /^(\w\d){2}/],
  ["snakes", { by: "keyboard" }, /^roll$/],
  ["ludo", { by: "click" }, /^token:/],
];

for (const [id, settings, form] of GAMES) {
  test(`${id} is played to its end by ${settings.by}`, async () => {
    const { played } = await playGame(site, id, settings);
    assert.ok(
      played.some((action) => form.test(action)),
      `no action is like ${form}`,
    );
  });
}
