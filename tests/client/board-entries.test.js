// How an entry is played out, and how it is told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDiagram } from "../../web/board/diagram.js";
import { seatName, whatHappened, whatToDo } from "../../web/board/index.js";
import { script } from "../../web/board/script.js";

const view = (diagram, more) => ({ cells: parseDiagram(diagram.replaceAll(";", "\n")).cells, turn: 0, ...more });

function entry(kind, action, before, after) {
  const [table, last] = [
    { kind, seats: 2, language: "en" },
    { action, seat: 0 },
  ];
  const steps = script(table, last, before, after);
  return {
    steps,
    kinds: steps.map((step) => step.kind).join(" "),
    routes: steps.flatMap((step) => step.journeys ?? []).map(({ spots }) => spots.join(" ")),
    en: whatHappened(table, { last, before, after }),
    ru: whatHappened({ ...table, language: "ru" }, { last, before, after }),
  };
}

test("a trump's victory is explained, and the loser fades from under it", () => {
  const events = [{ kind: "beat", cell: "d4", by: "trump" }];
  const { en, ru, steps } = entry("cards", "d1d4", view("0: d1 2B; 1: d4 80G"), view("0: d4 2B", { events }));
  assert.equal(en, "South moves 2B from d1 to d4. 2B beats 80G: ♠ is trump on d4.");
  assert.equal(ru, "Юг перекладывает 2B с d1 на d4. 2B бьёт 80G: на d4 козырь — ♠.");
  assert.deepEqual(steps.at(-1).leaving, [{ spot: "d4", stack: [{ owner: 1, face: "80G" }], under: true }]);
});

test("a combination is lit while all its cards are still there", () => {
  const events = [
    { kind: "combination", cells: ["a4", "b4", "c4"], pattern: "rank" },
    { kind: "taken", cells: ["a4", "b4"] },
  ];
  const { kinds, steps } = entry("cards", "c1c4", view("0: c1 3B; 1: a4 30R, b4 30G"), view("0: c4 3B", { events }));
  assert.equal(kinds, "travel light land");
  assert.deepEqual(Object.keys(steps[1].cells).sort(), ["a4", "b4", "c4"]);
  assert.deepEqual(
    steps[2].leaving.map(({ spot }) => spot),
    ["a4", "b4"],
  );
});

test("a card that is opened and leaves at once is shown first", () => {
  const after = view("", { shown: [{ cell: "e2", face: "7Y" }], events: [{ kind: "stranded", cell: "e2" }] });
  const { kinds, steps, en } = entry("cards", "open:e2", view("0: e2 ?"), after);
  assert.equal(kinds, "reveal land");
  assert.deepEqual(steps[0].cards, [{ cell: "e2", piece: { owner: 0, face: "7Y" } }]);
  assert.equal(en, "South opens 7Y on e2. 7Y has no move and leaves the game.");
});

test("only the part of a stack that left it travels", () => {
  const moved = (after) => entry("cards", "a1a2", view("0: a1 1R/?"), view(after)).steps[0].journeys[0].stack.length;
  assert.deepEqual([moved("0: a2 1R/?"), moved("0: a2 1R, a1 5G")], [2, 1]);
});

test("the rook goes with a castling king", () => {
  const { routes, en } = entry("chess", "e1g1", view("0: e1 K, a1 R, h1 R"), view("0: g1 K, a1 R, f1 R"));
  assert.deepEqual([routes, en], [["e1 g1", "h1 f1"], "White castles."]);
});

test("en passant names the pawn's own cell", () => {
  const { en } = entry("chess", "e5d6", view("0: e5 P; 1: d5 P"), view("0: d6 P"));
  assert.equal(en, "White moves the pawn from e5 to d6 and takes the pawn on d5.");
});

test("a token walks to a snake's head before it slides", () => {
  const events = [
    { kind: "rolled", seat: 0, value: 2 },
    { kind: "snake", from: "14", to: "4" },
  ];
  const { kinds, routes, en } = entry("snakes", "roll", view("0: 12 1; 1: 0 1"), view("0: 4 1; 1: 0 1", { events }));
  assert.deepEqual([kinds, routes], ["roll travel travel land", ["12 13 14", "14 4"]]);
  assert.equal(en, "Red rolls 2 and goes to 14. A snake leads down to 4.");
});

test("a Ludo token turns into its column, and one that is hit goes back after", () => {
  const home = entry("ludo", "token:2", view("0: ring49 2"), view("0: column0-2 2"));
  assert.deepEqual(home.routes, ["ring49 ring50 column0-1 column0-2"]);
  const events = [{ kind: "sent_back", seat: 1, from: "ring1" }];
  const hit = entry("ludo", "token:1", view("0: yard0 1; 1: ring1 3"), view("0: ring1 1; 1: yard1 3", { events }));
  assert.deepEqual(hit.routes, ["yard0 ring0 ring1", "ring1 yard1"]);
});

test("only the deciding round of a roll-off is told", () => {
  const events = [3, 3, 2, 6].map((value, index) => ({ kind: "roll_off", seat: index % 2, value }));
  const told = whatHappened({ kind: "ludo", seats: 2, language: "en" }, { after: view("", { events }) });
  assert.equal(told, "The roll-off: Red 2, Blue 6.");
});

test("the prompt names each kind of action on offer", () => {
  const prompt = (kind, on, legal) => whatToDo({ kind, seats: 2, language: "en" }, on, legal);
  assert.equal(
    prompt("cards", view("0: e2 5R", { opened: "e2" }), ["e2e3", "pass"]),
    "Move 5R to a marked cell, or pass.",
  );
  assert.equal(prompt("draughts", view("0: c3 M; 1: d4 M"), ["c3e5"]), "You must capture.");
  assert.equal(prompt("draughts", view("0: c3 K"), ["c3e5"]), "Move a piece.");
  assert.equal(prompt("chess", view(""), []), "");
});

test("seat 0 is Black in English draughts and White in Russian", () => {
  const first = (options) => seatName({ kind: "draughts", seats: 2, language: "en", options }, 0);
  assert.deepEqual([first({}), first({ rules: "russian" })], ["Black", "White"]);
});

test("a split names both cards of the pair", () => {
  const after = view("0: h6 8R", { hand: { owner: 0, face: "6B" } });
  assert.equal(entry("cards", "open:h6", view("0: h6 6B/?"), after).en, "South splits 6B from 8R on h6.");
});

test("a card that takes where it lands is not the one called taken", () => {
  const events = [{ kind: "taken", cells: ["b1"] }];
  const { kinds, en } = entry("cards", "c8b1", view("0: c8 1Y/?; 1: b1 50G/?"), view("0: b1 1Y/?", { events }));
  assert.deepEqual([kinds, en], ["travel land", "South moves 1Y from c8 to b1. Taken: 50G on b1."]);
});
