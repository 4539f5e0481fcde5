// The small buttons under the board.

import { hasTokens } from "../board/seats.js";
import { button, toolButton, unless } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { confirmed, openDialog } from "../lib/overlays.js";
import { unsettle } from "../lib/steady.js";
import { api } from "../net/api.js";

/** @import { MatchState, OfferKind } from "#protocol" */
/** @import { Table } from "../board/types.js" */
/** @import { LiveMatch } from "./live.js" */

/** In a rolling deploy, a node of the first release does not say. @param {MatchState} state */
function allowed({ allows, rated }) {
  return allows ?? { abort: true, takebacks: true, hints: !rated, gifts: false };
}

/** Whether the viewer has a seat that is still in the game. @param {LiveMatch} live */
export function inPlay({ state }) {
  return state.status === "playing" && state.seat !== undefined && !state.view?.retired?.includes(state.seat);
}

/**
 * What a seat in play can do besides moving.
 * @param {LiveMatch} live @param {Table} table @param {() => Promise<void>} hint
 * @param {AbortSignal} playing Fires when the seat's game is over.
 */
export function playButtons(live, table, hint, playing) {
  if (!inPlay(live)) return [];
  const { seats, players, view } = live.state;
  const allows = allowed(live.state);
  const notNow = live.legal.length === 0 && t("A hint comes on your turn.", "Совет даётся на вашем ходу.");
  const rolled = hasTokens(table);
  // A bot takes a draw only at a table of two, and never in a race of dice.
  const hasBot = (seats > 2 || rolled) && players.some((sitter, seat) => sitter?.bot && !view?.retired?.includes(seat));
  return [
    allows.hints && table.kind !== "snakes" && toolButton("hint", t("Hint", "Совет"), hint, unless(notNow)),
    allows.takebacks &&
      !rolled &&
      toolButton("takeback", t("Undo", "Вернуть"), () => live.offer("takeback"), unless(whyNoTakeback(live, table))),
    seats > 1 &&
      !hasBot &&
      toolButton("draw", t("Draw", "Ничья"), () => live.offer("draw"), {
        ...unless(stands(live, "draw") && t("A draw has been offered already.", "Ничья уже предложена.")),
        "aria-label": t("Offer a draw", "Ничья: предложить"),
      }),
    quitButton(live, playing),
  ];
}

/** @param {LiveMatch} live @param {OfferKind} kind */
function stands({ state, wishes }, kind) {
  return [...state.offers, ...wishes].some((other) => "kind" in other && other.kind === kind);
}

/** @param {LiveMatch} live @param {Table} table */
function whyNoTakeback(live, table) {
  if (stands(live, "takeback")) return t("A takeback has been asked for already.", "Возврат хода уже предложен.");
  const bar = live.history.takebackBar(table.kind, live.state.seat ?? -1);
  const reasons = {
    unmoved: t("You have no move to take back.", "Вам нечего возвращать."),
    left: t("A player has left since your turn.", "После вашего хода один из игроков выбыл."),
    revealed: t("A card has been drawn or shown, so the move stands.", "Карту уже взяли или показали, ход не вернуть."),
  };
  return bar && !(bar === "revealed" && live.state.allows?.free_undo) && reasons[bar];
}

/** Whether the match can still be called off, which a flag or a claim would then do too. @param {LiveMatch} live */
export function isEarly({ state, history: { entries } }) {
  const moved = entries ? new Set(entries.map(({ by }) => by)).size : state.seq;
  return allowed(state).abort && moved < state.seats;
}

/** Abort until every seat has moved, and then Resign. @param {LiveMatch} live @param {AbortSignal} playing */
function quitButton(live, playing) {
  const goesOn = () => live.state.seats - (live.state.view?.retired?.length ?? 0) > 2;
  const resign = async () => {
    const consequence = goesOn()
      ? t("The others will play on.", "Остальные продолжат игру.")
      : t("This ends the game.", "На этом партия закончится.");
    if (await confirmed(t("Resign?", "Сдаться?"), consequence, t("Resign", "Сдаться"), playing)) live.resign();
  };
  const abort = () => api("POST", `matches/${live.state.id}/abort`);
  /** One who only wants to go need not end the others' game. */
  const askFirst = () => {
    /** @param {() => unknown} work */
    const closing = (work) => () => {
      dialog.close();
      return work();
    };
    const dialog = openDialog(t("Abort the game for everyone?", "Прервать партию для всех?"), [
      h("p", {}, t("It ends for the whole table, with no result.", "Она закончится для всего стола, без результата.")),
      h(
        "div",
        { class: "row" },
        goesOn() &&
          button(
            t("Resign, and let the others play", "Сдаться: пусть остальные играют"),
            closing(() => live.resign()),
          ),
        button(t("Abort", "Прервать"), closing(abort), "danger"),
        button(t("Cancel", "Отмена"), () => dialog.close(), "", { autofocus: true }),
      ),
    ]);
    unsettle(dialog);
    playing.addEventListener("abort", () => dialog.close());
  };
  if (isEarly(live)) {
    const { seats, players } = live.state;
    const isCompany = seats > 2 && players.filter((sitter) => sitter?.player).length > 1;
    return toolButton("close", t("Abort", "Отмена"), isCompany ? askFirst : abort, { "data-key": "quit" });
  }
  const sent = live.wishes.some(({ type }) => type === "resign");
  const why = sent && t("Your resignation is on its way.", "Сдача уже отправляется.");
  return toolButton("flag", t("Resign", "Сдаться"), resign, { "data-key": "quit", ...unless(why) });
}
