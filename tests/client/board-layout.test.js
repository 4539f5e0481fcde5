import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDiagram } from "../../web/board/diagram.js";
import { neighbour } from "../../web/board/grid.js";
import { layoutOf, ludoTrack } from "../../web/board/layout.js";
import { cellSuit } from "../../web/board/suits.js";

const table = (kind, seats = 2, orientation = 0) => ({ kind, seats, orientation, language: "en" });

test("cell suits change at the middle line", () => {
  const row = (number) => [..."abcdefgh"].map((file) => cellSuit(file + number)).join("");
  assert.deepEqual([1, 4, 5, 8].map(row), ["RYGBBGYR", "RYGBBGYR", "BGYRRYGB", "BGYRRYGB"]);
});

test("the board turns to the player's side", () => {
  assert.deepEqual(layoutOf(table("chess")).centre("a1"), [50, 750]);
  assert.deepEqual(layoutOf(table("chess", 2, 1)).centre("h8"), [50, 750]);
  assert.deepEqual(layoutOf(table("diamond")).centre("h1"), [400, 750]);
  assert.deepEqual(layoutOf(table("diamond", 2, 1)).centre("a8"), [400, 750]);
  assert.deepEqual(layoutOf(table("ludo", 2, 1)).centre("yard1"), [300, 1200]);
  assert.deepEqual(layoutOf(table("ludo", 4, 3)).centre("yard3"), [300, 1200]);
});

test("every step of a track is to a neighbouring cell", () => {
  const tracks = [[table("snakes"), Array.from({ length: 100 }, (_, index) => String(index + 1))]];
  for (const seats of [2, 3, 4]) {
    for (let seat = 0; seat < seats; seat++)
      tracks.push([table("ludo", seats), ludoTrack(table("ludo", seats), seat).slice(1)]);
  }
  for (const [on, track] of tracks) {
    const points = track.map(layoutOf(on).centre);
    points.slice(1).forEach(([x, y], step) => {
      assert.equal(Math.max(Math.abs(x - points[step][0]), Math.abs(y - points[step][1])), 100, track[step]);
    });
  }
});

test("the arrow keys reach every spot of every board", () => {
  for (const [kind, spots] of Object.entries({ cards: 64, diamond: 64, snakes: 101, ludo: 52 + 4 * 7 })) {
    const layout = layoutOf(table(kind, 4));
    const reached = new Set([layout.rows[0][0]]);
    for (const spot of reached) {
      for (const way of ["Left", "Right", "Up", "Down"]) reached.add(neighbour(layout, spot, `Arrow${way}`));
    }
    assert.equal(reached.size, spots, kind);
  }
});

test("a diagram has stacks, arrows, lit cells and a caption", () => {
  const source = "0: d1 2B, b2 5R/?\n1: b2 ?80G\n-: h8 30Y\nmove: d1d4 a1a2\nmark: d4 e5\ncaption: Trumps: 2B wins.\n";
  assert.deepEqual(parseDiagram(source), {
    cells: {
      d1: [{ owner: 0, face: "2B" }],
      b2: [{ owner: 0, face: "5R" }, { owner: 0 }, { owner: 1, face: "80G", down: true }],
      h8: [{ deck: 2, face: "30Y" }],
    },
    arrows: ["d1d4", "a1a2"],
    lit: ["d4", "e5"],
    caption: "Trumps: 2B wins.",
  });
});
