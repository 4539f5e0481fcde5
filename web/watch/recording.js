// A finished match as a small board to step through.

import { iconButton } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { positions } from "../match/frames.js";
import { createFrame } from "./frame.js";

/** @import { GameSummary, MatchRecord } from "../net/types.js" */

/** @param {GameSummary} game @param {MatchRecord} record @param {NonNullable<MatchRecord["frames"]>} frames @param {number} first */
export function recording(game, record, frames, first) {
  const views = positions(frames, "");
  const [frame, place, end] = [createFrame(), h("span", { class: "help", role: "status" }), views.length - 1];
  let at = 0;

  /** @param {number} wanted */
  function show(wanted) {
    at = Math.min(Math.max(wanted, 0), end);
    const [view, entry] = [views[at], record.actions[at - 1]];
    /** @type {MatchRecord} */
    const then = at === end ? record : { ...record, status: "playing", turn: view.turn, result: undefined };
    frame.draw(game, then, view, entry && { action: entry.action, seat: entry.by });
    frame.showClocks(record.times[at - 1]?.remaining_ms);
    refill(place, `${at} / ${end}`);
  }

  show(first);
  return h(
    "div",
    { class: "mini" },
    frame.parts,
    h(
      "div",
      { class: "spread" },
      iconButton("first", t("To the start", "В начало"), () => show(0)),
      iconButton("previous", t("Previous move", "Предыдущий ход"), () => show(at - 1)),
      place,
      iconButton("next", t("Next move", "Следующий ход"), () => show(at + 1)),
      iconButton("last", t("To the end", "В конец"), () => show(end)),
    ),
  );
}
