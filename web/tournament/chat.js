// A tournament's chat. Anyone may read it, and the organiser and the entrants may write.

import { h, refill } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { recall, remember } from "../lib/storage.js";
import { api } from "../net/api.js";
import { site } from "../net/site.js";
import { chatForm, muteButton } from "../parts/chat-form.js";
import { createSpeakers } from "../people/speakers.js";

/** @import { ChatLine } from "#protocol" */
/** @import { LiveTournament } from "./live.js" */

/** @param {LiveTournament} live */
export function tournamentChat(live) {
  const title = t("Chat", "Чат");
  const empty = t("No messages yet", "Сообщений пока нет");
  const log = h("div", { class: "chat-log", role: "log", tabindex: 0, "aria-label": title, "data-empty": empty });
  const writing = chatForm((text) => api("POST", `tournaments/${live.info.id}/chat`, { text })).element;
  const closed = h("p", { class: "help" });
  const speakers = createSpeakers({ tournament: live.info.id }, log, drawLines);
  const [body, switcher] = [h("div", { class: "stack chat-body" }, log, speakers.element, writing, closed), h("span")];
  let muted = recall("muted", "") === live.info.id;
  /** The lines on show. They are kept, so that a screen reader hears only what is new. @type {Map<string, HTMLElement>} */
  let shown = new Map();

  /** @param {ChatLine} line */
  function lineOf(line) {
    const { from, text } = line;
    const role =
      from.id === live.info.organiser.id && h("span", { class: "help" }, t(" (organiser)", " (организатор)"));
    return h("p", {}, speakers.name(line), role, " ", h("bdi", {}, text));
  }

  function drawLines() {
    const wasAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 8;
    const before = shown;
    shown = new Map(
      live.chat
        .filter(speakers.hears)
        .map((line) => [JSON.stringify(line), before.get(JSON.stringify(line)) ?? lineOf(line)]),
    );
    for (const [key, element] of before) if (!shown.has(key)) element.remove();
    for (const [index, element] of [...shown.values()].entries()) {
      if (log.children[index] !== element) log.insertBefore(element, log.children[index] ?? null);
    }
    if (wasAtEnd) requestAnimationFrame(() => log.scrollTo({ top: log.scrollHeight }));
  }

  function toggle() {
    muted = !muted;
    remember("muted", muted ? live.info.id : undefined);
    draw();
  }

  function draw() {
    const { chat, admin } = site();
    closed.hidden = admin || (chat && (live.isMine || (live.me !== undefined && live.me.state !== "removed")));
    closed.textContent = chat
      ? t("Only players and the organiser can write here.", "Писать могут только участники и организатор.")
      : t("Chat is turned off on this site.", "На этом сайте чат выключен.");
    writing.hidden = !closed.hidden;
    body.hidden = muted;
    refill(switcher, muteButton(muted, toggle));
  }

  const element = h(
    "section",
    { class: "panel stack chat" },
    h("div", { class: "spread" }, h("h2", {}, title), switcher),
    body,
  );
  return { element, draw, drawLines };
}
