import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { LiveMatch } from "../../web/match/live.js";

const STATE = {
  id: "m",
  seq: 4,
  status: "playing",
  view: { cells: { a1: [{ owner: 0 }] }, turn: 0 },
  legal: ["roll"],
  offers: [{ kind: "draw" }],
};
const ROLL = { type: "act", match: "m", seq: 4, action: "roll" };
const diff = (seq) => ({
  type: "diff",
  seq,
  by: 0,
  action: "roll",
  status: "playing",
  patch: { cells: { a1: null }, turn: 1 },
});

function rolled() {
  const sent = [];
  const live = new LiveMatch(STATE, (message) => sent.push(message) > 0);
  live.act("roll");
  return { live, sent };
}

test("nothing more is offered or sent while an action waits for its answer", () => {
  const { live, sent } = rolled();
  live.act("roll");
  assert.deepEqual([sent, live.legal], [[ROLL], []]);
});

test("a diff answers the action, patches a copy of the view and ends the offers", () => {
  const { live } = rolled();
  live.receive(diff(5));
  assert.deepEqual(
    [live.pending, live.state.view, live.state.offers, live.legal],
    [undefined, { cells: {}, turn: 1 }, [], []],
  );
  assert.deepEqual(STATE.view.cells, { a1: [{ owner: 0 }] });
});

test("a state with the same seq brings the same action again", () => {
  const { live, sent } = rolled();
  live.receive({ type: "state", ...STATE });
  assert.deepEqual(sent, [ROLL, ROLL]);
});

test("a later state drops the action, although it is legal there too", () => {
  const { live, sent } = rolled();
  live.receive({ type: "state", ...STATE, seq: 6 });
  assert.deepEqual([sent, live.legal], [[ROLL], ["roll"]]);
});

test("after `unavailable` the action is kept, and sent again once the state is known", (context) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  context.after(() => mock.timers.reset());
  const { live, sent } = rolled();
  live.receive({ type: "error", seq: 4, code: "unavailable" });
  mock.timers.runAll();
  live.receive({ type: "state", ...STATE });
  assert.deepEqual(sent, [ROLL, { type: "watch", match: "m" }, ROLL]);
});

test("a refusal of the action gives the move back, and one of a chat line does not", () => {
  const { live } = rolled();
  live.receive({ type: "error", code: "bad_message" });
  assert.deepEqual(live.legal, []);
  live.receive({ type: "error", seq: 4, code: "illegal_action" });
  assert.deepEqual(live.legal, ["roll"]);
});

test("an old diff is ignored, and a gap asks for the state", () => {
  const { live, sent } = rolled();
  live.receive(diff(4));
  live.receive(diff(6));
  assert.deepEqual([live.state.seq, sent.slice(1)], [4, [{ type: "watch", match: "m" }]]);
});
