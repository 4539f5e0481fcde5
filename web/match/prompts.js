// The questions at a table: offers, claims, and what follows a match.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { confirmed } from "../lib/overlays.js";
import { api } from "../net/api.js";
import { openTable } from "../net/seating.js";
import { likeTable } from "../parts/options.js";
import { afterFixture } from "../tournament/at-table.js";
import { who } from "./result.js";
import { inPlay, isEarly } from "./tools.js";

/** @import { MatchState, Offer, OfferKind } from "#protocol" */
/** @import { Table } from "../board/types.js" */
/** @import { LiveMatch } from "./live.js" */

/** The questions that wait for the viewer, and what follows a match. @param {LiveMatch} live @param {Table} table */
export function prompts(live, table) {
  const { state } = live;
  const over = state.status !== "playing";
  const asked = state.seat !== undefined && (over || inPlay(live));
  /** @param {Offer} standing */
  const unanswered = ({ kind }) => !live.wishes.some((wish) => "kind" in wish && wish.kind === kind);
  return [
    ...live.wishes.map(({ type }) => type !== "chat" && onItsWay(type)),
    ...(asked ? state.offers.filter(unanswered).map((standing) => offerPrompt(live, table, standing)) : []),
    ...(inPlay(live) ? absences(live, table) : []),
    ...(over ? afterwards(live, table) : []),
  ];
}

/** @param {string} type */
function onItsWay(type) {
  return prompt(type === "resign" ? t("Sending your resignation…", "Отправляем сдачу…") : t("Sending…", "Отправляем…"));
}

/** @param {string} text @param {(HTMLElement | false)[]} buttons */
function prompt(text, ...buttons) {
  return h("div", { class: "note prompt" }, h("p", {}, text), h("div", { class: "row" }, buttons));
}

/** @param {LiveMatch} live @param {Table} table @param {Offer} standing */
function offerPrompt(live, table, { kind, by, agreed }) {
  const name = who(live.state, table, by);
  const decline = () => live.decline(kind);
  // The focus must not pass from one offer's answer to another's.
  const key = (answer = "") => ({ "data-key": `${answer} ${kind}` });
  const words = {
    draw: [t(`${name} offers a draw.`, `${name} предлагает ничью.`), t("Draw offered.", "Предложена ничья.")],
    takeback: [
      t(`${name} asks to take back a move.`, `${name} просит вернуть ход.`),
      t("Takeback asked for.", "Предложено вернуть ход."),
    ],
    rematch: [t(`${name} offers a rematch.`, `${name} предлагает реванш.`), t("Rematch offered.", "Предложен реванш.")],
  }[kind];
  if (!words) return undefined;
  if (agreed.includes(live.state.seat ?? -1)) {
    const names = awaited(live.state, kind, agreed).map((seat) => who(live.state, table, seat));
    const waiting =
      live.state.seats > 2 && names.length > 0 && names.length <= 2
        ? t(`Waiting for ${names.join(" and ")}…`, `Ждём: ${names.join(" и ")}…`)
        : t("Waiting for an answer…", "Ждём ответа…");
    return prompt(`${words[1]} ${waiting}`, button(t("Withdraw", "Отозвать"), decline, "small", key("withdraw")));
  }
  return prompt(
    words[0],
    button(t("Accept", "Принять"), () => live.offer(kind), "small primary", key("accept")),
    button(t("Decline", "Отклонить"), decline, "small", key("decline")),
  );
}

/** Who has yet to agree. A rematch goes on without those who have left. @param {MatchState} state @param {OfferKind} kind @param {number[]} agreed */
function awaited({ players, presence, view }, kind, agreed) {
  /** @param {number} seat */
  const counts = (seat) => (kind === "rematch" ? presence.seats.includes(seat) : !view?.retired?.includes(seat));
  return [...players.keys()].filter((seat) => counts(seat) && !players[seat]?.bot && !agreed.includes(seat));
}

/** @param {LiveMatch} live @param {Table} table */
function absences(live, table) {
  const { state } = live;
  const { id, seat, seats, players, presence, view } = state;
  if (players[seat ?? -1]?.bot) {
    const back = button(
      t("Take my seat back", "Вернуться в игру"),
      () => api("POST", `matches/${id}/join`, {}),
      "small primary",
    );
    return [prompt(t("A bot is playing for you.", "За вас играет бот."), back)];
  }
  const goesOn = seats - (view?.retired?.length ?? 0) > 2;
  const claim = goesOn ? t("Play on without them", "Играть без игрока") : t("Claim the win", "Засчитать победу");
  /** Until everyone has moved a claim aborts the game, so Abort stands for it, with its question. @param {number} gone */
  const claimButton = (gone) =>
    isEarly(live)
      ? abortButton(live, gone)
      : button(claim, () => api("POST", `matches/${id}/claim`, { seat: gone }), "small", {
          "data-key": `claim ${gone}`,
        });
  return presence.gone
    .filter((gone) => gone !== seat && !view?.retired?.includes(gone))
    .map((gone) =>
      prompt(
        t(`${who(state, table, gone)} has left.`, `${who(state, table, gone)} больше не за столом.`),
        seats > 2 &&
          state.origin !== "tournament" &&
          button(
            t("Seat a bot", "Посадить бота"),
            () => api("PUT", `matches/${id}/seats/${gone}`, { level: "medium" }),
            "small primary",
            { "data-key": `bot ${gone}` },
          ),
        claimButton(gone),
      ),
    );
}

/** @param {LiveMatch} live @param {number} gone */
function abortButton({ state }, gone) {
  const label = t("Abort the game", "Прервать партию");
  const abort = async () => {
    const consequence = t(
      "Not everyone has moved, so it ends for the whole table, with no result.",
      "Ходили ещё не все, поэтому она закончится для всего стола, без результата.",
    );
    if (state.seats > 2 && !(await confirmed(`${label}?`, consequence, t("Abort", "Прервать")))) return;
    await api("POST", `matches/${state.id}/claim`, { seat: gone });
  };
  return button(label, abort, "small", { "data-key": `abort ${gone}` });
}

export function toTodaysTable() {
  return h("a", { class: "button primary", href: "#/daily" }, t("Today's table", "Таблица дня"));
}

/** @param {LiveMatch} live @param {Table} table */
function afterwards(live, table) {
  if (live.state.tournament) return [afterFixture(live.state)];
  // A day's deal has no replay until its day ends.
  if (live.state.sealed) return [h("div", { class: "afterwards" }, toTodaysTable())];
  const { id, seat, seats, players, offers, rematch, status, seq, leg, first_leg } = live.state;
  const { game, options, clock, visibility, solvable, origin } = live.state;
  const playAgain = () =>
    solvable ? openTable({ game, options, clock, visibility, solvable }) : live.offer("rematch");
  const again = seats > 1 ? t("Rematch", "Реванш") : t("Play again", "Ещё раз");
  const asked = rematch || offers.length > 0 || live.wishes.some(({ type }) => type === "offer");
  // At a table of several, it needs only those who are left.
  const enough = players.filter((sitter) => sitter?.player?.kind !== "deleted").length >= Math.min(seats, 2);
  const canAsk = seat !== undefined && status === "finished" && !asked && enough && origin !== "daily";
  const next = leg === 1 ? t("To the second game", "Ко второй партии") : t("To the rematch", "К реваншу");
  const hints = (live.state.hints_used ?? []).flatMap((used, by) =>
    used > 0 ? `${who(live.state, table, by)}\u00a0${used}` : [],
  );
  return [
    h(
      "div",
      { class: "afterwards" },
      canAsk && button(again, playAgain, "primary"),
      rematch && h("a", { class: "button primary", href: `#/match/${rematch}`, "data-key": "next" }, next),
      seq > 1 &&
        h("a", { class: "button", href: `#/analysis/${id}?review=1`, "data-key": "review" }, t("Review", "Разбор")),
      seq > 0 && h("a", { class: "button", href: `#/replay/${id}`, "data-key": "replay" }, t("Replay", "Запись")),
      h("a", { class: "button", href: likeTable(live.state), "data-key": "new" }, t("New table", "Новый стол")),
    ),
    first_leg &&
      h("p", { class: "help" }, h("a", { href: `#/match/${first_leg}` }, t("The first game", "Первая партия"))),
    hints.length > 0 && h("p", { class: "help" }, t("Hints used: ", "Взято советов: "), hints.join(", ")),
  ];
}
