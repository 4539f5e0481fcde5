import { Refusal } from "../net/api.js";
import { onMessage, send, watch } from "../net/socket.js";
import { LiveMatch } from "./live.js";

/**
 * Follows a match until the signal fires. It resolves with the first state.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<LiveMatch>}
 */
export function follow(id, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    /** @type {LiveMatch | undefined} */
    let live;
    onMessage((message) => {
      if (!("match" in message) || message.match !== id) return;
      if (live) live.receive(message);
      else if (message.type === "error") reject(new Refusal(message));
      else if (message.type === "state") {
        live = new LiveMatch(message, send);
        resolve(live);
      }
    }, signal);
    signal.addEventListener("abort", () => (live ? live.stop() : reject(signal.reason)));
    watch(id, signal);
  });
}
