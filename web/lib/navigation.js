import { t } from "./language.js";

/**
 * What a page is given. The signal fires when the player leaves it.
 * @typedef {{id: string, query: URLSearchParams, signal: AbortSignal}} Visit
 */

/** @param {string} address Such as `#/match/ID`. */
export function go(address) {
  location.hash = address;
}

/** Draws the header and the page afresh. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/** Keeps a page's choices in its address, with no new step for Back. @param {Record<string, unknown>} values */
export function setQuery(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  const query = String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
  try {
    history.replaceState(history.state, "", `${location.hash.split("?")[0] || "#/"}${query && `?${query}`}`);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds; the next one catches up.
  }
}

/** Tells a screen reader of a new page. @param {HTMLElement} page */
export function focusHeading(page) {
  const heading = page.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/** @param {string} title */
export function setTitle(title) {
  document.title = [title, t("igroteka", "игротека")].filter(Boolean).join(" · ");
}

/**
 * Calls `work` every so often while the page is in sight, and when it comes back into sight.
 * @param {number} ms @param {AbortSignal} signal @param {() => void} work
 */
export function every(ms, signal, work) {
  if (signal.aborted) return;
  const tick = () => document.hidden || work();
  const timer = setInterval(tick, ms);
  document.addEventListener("visibilitychange", tick, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
