// Whose turn it is, what to do, and what the last moves did.

import { whatHappened, whatToDo, withGlyphs } from "../board/index.js";
import { h, refill, reveal } from "../lib/dom.js";
import { focusOn } from "../lib/focus.js";
import { t } from "../lib/language.js";
import { toast } from "../lib/overlays.js";
import { lastOf } from "./history.js";
import { verdict, who } from "./result.js";

/** @import { Entry, View } from "#protocol" */
/** @import { Table } from "../board/types.js" */
/** @import { LiveMatch } from "./live.js" */

/** Enough to read one's own move after a quick reply. More would be notes, in games that test memory. */
const LINES = 3;

/** @param {LiveMatch} live @param {Table} table */
export function standing(live, table) {
  const { state } = live;
  if (state.status !== "playing" || !state.view) return verdict(state, table, state.seat);
  if (live.legal.length > 0) {
    return { headline: t("Your turn", "Ваш ход"), reason: whatToDo(table, state.view, live.legal), mood: "urgent" };
  }
  if (live.pending) return { headline: t("Sending your move…", "Отправляем ход…"), reason: "", mood: "plain" };
  const name = who(state, table, state.view.turn ?? 0);
  const out = state.view.retired?.includes(state.seat ?? -1)
    ? t("You are out of this game.", "Вы выбыли из партии.")
    : "";
  const reason = state.seat === undefined ? t("You are watching.", "Вы смотрите партию.") : out;
  return { headline: t(`${name} to move`, `Ходит ${name}`), reason, mood: "plain" };
}

/** @param {Table} table */
export function createStatus(table) {
  const now = h("div", { class: "now", role: "status" });
  const story = h("div", { class: "story", role: "log", "aria-label": t("What happened", "Что произошло") });
  const [aid, places] = [h("div", { class: "aid" }), h("div", { class: "places" })];
  const foremost = h("div", { class: "foremost" }, now, aid, places);
  const element = h("section", { class: "panel status" }, foremost, story);
  /** Whose entry was told last. @type {number | undefined} */
  let previous;
  return {
    element,
    /**
     * @param {{headline: string, reason: string, mood: string}} words
     * @param {HTMLElement} [control] @param {HTMLElement} [standings]
     */
    show({ headline, reason, mood }, control, standings) {
      element.dataset.mood = mood;
      refill(now, h("h2", {}, headline), " ", h("p", {}, withGlyphs(reason, table.language)));
      refill(aid, control);
      refill(places, standings);
    },
    /** Brings the words into view and gives them the focus, unless the player is writing or reading elsewhere. */
    drawAttention() {
      if (document.activeElement?.closest("input, dialog[open]"))
        return toast(now.querySelector("h2")?.textContent ?? "");
      reveal(foremost);
      focusOn(now);
    },
    /** @param {{entry?: Entry, before?: View, after: View}} change @param {number} [seat] The reader's. */
    tell({ entry, before, after }, seat) {
      const text = whatHappened(table, { last: lastOf(entry), before, after });
      if (entry?.by === seat && previous !== seat) story.replaceChildren();
      previous = entry?.by;
      if (text) story.append(h("p", {}, withGlyphs(text, table.language)));
      if (story.children.length > (table.seats === 1 ? 1 : LINES)) story.firstElementChild?.remove();
    },
    /** Tells of the last entry alone, after a gap. @param {{entry?: Entry, before?: View, after: View}} [change] */
    retell(change) {
      story.replaceChildren();
      if (change) this.tell(change);
    },
  };
}
