import assert from "node:assert/strict";
import { test } from "node:test";
import { parseAction } from "../../web/board/action.js";
import { completed, pinned, tap, targets } from "../../web/board/choice.js";

const offered = (legal) => legal.split(" ").map(parseAction);

/** Taps cells in turn: the action played, or else the cells chosen and the buttons offered. */
function tapping(legal, cells) {
  let chosen = [];
  for (const cell of cells.split(" ")) {
    const tapped = tap(offered(legal), chosen, cell);
    if ("play" in tapped) return tapped.play;
    chosen = tapped.chosen;
  }
  return { chosen, buttons: completed(offered(legal), chosen).map(({ written }) => written) };
}

test("a move is a tap on the piece and a tap on its target", () => {
  assert.equal(tapping("e2e3 e2e4 d2d4", "e2 e4"), "e2e4");
  assert.equal(tapping("e2e3 e2e4 d2d4", "e2 d2 d4"), "d2d4");
  assert.deepEqual(tapping("e2e3 e2e4", "e2 h8"), { chosen: [], buttons: [] });
});

test("a placement is one tap", () => {
  assert.deepEqual([...targets(offered("@a1 @b2"), [])], ["a1", "b2"]);
  assert.equal(tapping("@a1 @b2", "b2"), "@b2");
});

test("one tap opens a card only where no card can move", () => {
  assert.equal(tapping("open:a1 open:b1 pass", "a1"), "open:a1");
  assert.deepEqual(tapping("open:a1 b1b2", "a1"), { chosen: ["a1"], buttons: ["open:a1"] });
  assert.equal(tapping("open:a1 b1b2", "a1 a1"), "open:a1");
});

test("a card that can move or be opened is never opened by a second tap", () => {
  assert.deepEqual(tapping("open:a1 a1a2", "a1"), { chosen: ["a1"], buttons: ["open:a1"] });
  assert.deepEqual(tapping("open:a1 a1a2", "a1 a1"), { chosen: [], buttons: [] });
});

test("a card that can be opened is still a target", () => {
  assert.equal(tapping("open:b2 a1b2", "a1 b2"), "a1b2");
  assert.equal(tapping("open:b2 a1b2", "b2 b2"), "open:b2");
});

test("a discard is confirmed, and staying needs its button", () => {
  assert.deepEqual(tapping("discard:a1", "a1"), { chosen: ["a1"], buttons: ["discard:a1"] });
  assert.equal(tapping("discard:a1", "a1 a1"), "discard:a1");
  assert.deepEqual(tapping("c3c3", "c3"), { chosen: ["c3"], buttons: ["c3c3"] });
  assert.deepEqual(tapping("c3c3", "c3 c3"), { chosen: [], buttons: [] });
});

test("a promotion asks for the piece", () => {
  assert.deepEqual(tapping("e7e8q e7e8n e7d8q", "e7 e8"), { chosen: ["e7", "e8"], buttons: ["e7e8q", "e7e8n"] });
});

test("routes that share their ends are told apart where they fork", () => {
  const legal = "a1c3a5c7 a1c3e5c7";
  assert.deepEqual(tapping(legal, "a1 c7").chosen, ["a1", "c3"]);
  assert.equal(tapping(legal, "a1 c7 e5"), "a1c3e5c7");
  assert.equal(tapping(legal, "a1 c3 a5"), "a1c3a5c7");
});

test("a route may end where it began, either way round", () => {
  const legal = "c1a3c5e3c1 c1e3c5a3c1";
  assert.equal(tapping(legal, "c1 a3"), "c1a3c5e3c1");
  assert.equal(tapping(legal, "c1 e3"), "c1e3c5a3c1");
});

test("an opened card is chosen already, unless another could be played", () => {
  assert.deepEqual(pinned(offered("e2e3 e2e2 pass"), "e2"), ["e2"]);
  assert.deepEqual(pinned(offered("e2e3 d2d3"), "e2"), []);
  assert.deepEqual(pinned(offered("pass"), "e2"), []);
});
