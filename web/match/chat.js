// The table's chat. Muting hides what was said, and asks the server to send no more.

import { h, refill } from "../lib/dom.js";
import { count, t } from "../lib/language.js";
import { toast } from "../lib/overlays.js";
import { recall, remember } from "../lib/storage.js";
import { asPlayer } from "../net/guest.js";
import { me } from "../net/session.js";
import { onSite, site } from "../net/site.js";
import { chatForm, muteButton } from "../parts/chat-form.js";
import { markedName } from "../parts/player-name.js";
import { createSpeakers } from "../people/speakers.js";

/** @import { ChatLine } from "#protocol" */
/** @import { Change, LiveMatch } from "./live.js" */

const LINES_KEPT = 200;

/** @param {LiveMatch} live */
export function createChat(live) {
  const title = t("Chat", "Чат");
  const log = h("div", {
    class: "chat-log",
    role: "log",
    tabindex: 0,
    "aria-label": title,
    "data-empty": t(
      "No messages yet. The last 50 are kept for 30 days, so they reach a player who comes later.",
      "Сообщений пока нет. Последние 50 хранятся 30 дней, их прочтут и те, кто придёт позже.",
    ),
  });
  const unsent = h("div", { class: "unsent help", role: "status" });
  const speakers = createSpeakers({ match: live.state.id }, log, () => update({ kind: "state" }));
  const writing = chatForm((text) => asPlayer(async () => live.say(text)));
  const terms = h("p", { class: "help" });
  const body = h("div", { class: "stack chat-body" }, log, speakers.element, unsent, writing.element, terms);
  const watching = h("span", { class: "help grow" });
  const switcher = h("span");
  const element = h(
    "section",
    { class: "panel stack chat" },
    h("div", { class: "spread" }, h("h2", {}, title), watching, switcher),
    body,
  );
  let muted = recall("muted", "") === live.state.id;

  /** @param {ChatLine} line */
  function add(line) {
    const { seat, text } = line;
    const role = seat === undefined && h("span", { class: "help" }, t(" (watching)", " (зритель)"));
    log.append(h("p", {}, speakers.name(line), role, " ", h("bdi", {}, text)));
    if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
    requestAnimationFrame(() => log.scrollTo({ top: log.scrollHeight }));
  }

  function toggle() {
    muted = !muted;
    remember("muted", muted ? live.state.id : undefined);
    live.mute(muted);
    // What was said meanwhile comes with the state.
    if (!muted) live.refresh();
    draw();
  }

  function draw() {
    const { spectators } = live.state.presence;
    body.hidden = muted;
    const { chat, admin } = site();
    writing.element.hidden = !chat && !admin;
    const moderate = h("a", { href: `#/admin/chat?match=${live.state.id}` }, t("Moderate", "Модерация"));
    const heard = t("The players see what you write at once. ", "Игроки сразу видят ваши сообщения. ");
    refill(
      terms,
      admin
        ? [live.state.seat === undefined && heard, moderate]
        : !chat && t("Chat is turned off on this site.", "На этом сайте чат выключен."),
    );
    const sending = t("Sending: ", "Отправляем: ");
    refill(
      unsent,
      live.wishes.map((wish) => wish.type === "chat" && h("p", {}, sending, h("bdi", {}, wish.text))),
    );
    refill(watching, spectators > 0 && count(spectators, "spectator|spectators", "зритель|зрителя|зрителей"));
    refill(switcher, muteButton(muted, toggle));
  }

  /** @param {Change} change */
  function update(change) {
    if (change.kind === "state") {
      log.replaceChildren();
      live.state.chat.filter(speakers.hears).forEach(add);
      if (muted) live.mute(muted);
    }
    if (change.kind === "refused" && change.wish?.type === "chat") writing.giveBack(change.wish.text);
    if (change.kind === "chat" && !muted && speakers.hears(change.line)) {
      const { from, text } = change.line;
      add(change.line);
      // On a phone the chat is below the fold.
      if (from.id !== me()?.id && log.getBoundingClientRect().top > innerHeight) toast(`${markedName(from)}: ${text}`);
    }
    draw();
  }

  const shown = new AbortController();
  onSite(() => (element.isConnected ? draw() : shown.abort()), shown.signal);
  update({ kind: "state" });
  return { element, update };
}
