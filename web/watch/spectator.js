// A match as a spectator sees it, kept in step on the page's one socket.

import { patched } from "../lib/patch.js";
import { onMessage, send, spectate } from "../net/socket.js";

/** @import { MatchState } from "#protocol" */
/** @import { Entry } from "../board/types.js" */

/**
 * `at` is when the clocks were read, by `performance.now`. A sealed table's state has no view.
 * @typedef {{state: MatchState, at: number, last?: Entry}} Sight
 */

const RETRY_MS = 2000;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(sight: Sight) => void} show
 * @param {() => void} refuse Hears of a refusal that will not pass.
 */
export function followAsSpectator(id, signal, show, refuse) {
  /** @type {Sight | undefined} */
  let sight;
  const askAgain = () => signal.aborted || send({ type: "spectate", match: id });
  onMessage((message) => {
    if (!("match" in message) || message.match !== id) return;
    if (message.type === "state") {
      const last = sight?.state.seq === message.seq ? sight.last : undefined;
      // A seat's state is meant for its own table, and must not get onto a screen that others watch.
      sight = message.seat === undefined ? { state: message, at: performance.now(), last } : undefined;
    } else if (message.type === "diff" && sight && message.seq > sight.state.seq) {
      const { seq, status, clocks, action, by } = message;
      if (seq > sight.state.seq + 1) return askAgain();
      const view = patched(sight.state.view, message.patch);
      const state = { ...sight.state, seq, status, clocks, view, turn: view.turn, result: view.result };
      sight = { state, at: performance.now(), last: { action, seat: by } };
    } else {
      if (message.type !== "error") return;
      return ["unavailable", "rate_limited"].includes(message.code) ? setTimeout(askAgain, RETRY_MS) : refuse();
    }
    if (sight) show(sight);
  }, signal);
  spectate(id, signal);
}
