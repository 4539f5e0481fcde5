// A match's review, beside the analysis board: the graph, each player's accuracy, and the turning points.

import { moveName } from "../board/index.js";
import { button } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { swatch } from "../match/seats.js";
import { api, explain, isOutage } from "../net/api.js";
import { keepTrying } from "../net/retry.js";
import { signed } from "../parts/words.js";
import { chanceGraph } from "./graph.js";
import { percent } from "./words.js";

/** @import { Review, ReviewedMove, ReviewState } from "#protocol" */
/** @import { Source } from "./source.js" */

const ASK_EVERY_MS = 500;

/**
 * @param {Source} source Of a match.
 * @param {{goBefore: (move: ReviewedMove) => void, practise: (move: ReviewedMove) => void, made: (review: Review) => void}} page
 * @param {AbortSignal} signal
 */
export function createReview({ match, table, nameOf }, { goBefore, practise, made }, signal) {
  const body = h("div", { class: "stack" }, button(t("Review the game", "Разобрать партию"), begin, "primary"));
  const { seats, orientation: own } = table;
  /** @type {ReviewedMove[]} */
  let moves = [];
  /** @type {ReturnType<typeof chanceGraph> | undefined} */
  let graph;

  function begin() {
    const label = t("A bot is going through the game…", "Бот разбирает партию…");
    const bar = h("progress", { "aria-label": label });
    refill(body, h("p", { class: "help" }, label), bar);
    const follow = async () => {
      while (!signal.aborted) {
        /** @type {ReviewState} */
        const { done, total, review } = await api("POST", `matches/${match?.id}/review`);
        if (review) return show(review);
        Object.assign(bar, { max: total || 1, value: done });
        await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
      }
    };
    keepTrying(
      signal,
      follow,
      (error) => isOutage(error) || refill(body, h("p", { class: "problem" }, explain(error))),
    );
  }

  /** @param {Review} review */
  function show(review) {
    moves = review.moves;
    graph =
      seats > 1 && moves.length > 1 ? chanceGraph(moves, { seat: own, seats, name: nameOf(own) }, goBefore) : undefined;
    const turning = moves.filter((move) => move.better);
    const whose = t(`Up is good for ${nameOf(own)}.`, `Чем выше, тем лучше для: ${nameOf(own)}.`);
    body.replaceChildren(
      h(
        "div",
        { class: "stack" },
        graph && [graph.element, h("p", { class: "help" }, whose)],
        accuracies(review),
        h("h3", {}, t("Turning points", "Переломные моменты")),
        turning.length > 0
          ? h("ul", { class: "list" }, turning.map(turningPoint))
          : h("p", {}, t("The bot found no serious mistake.", "Серьёзных ошибок бот не нашёл.")),
        h(
          "p",
          { class: "help" },
          t(
            "A bot judged each choice by what its player could know. It can be wrong.",
            "Каждый выбор бот оценивал по тому, что мог знать игрок. Бот может ошибаться.",
          ),
        ),
      ),
    );
    made(review);
  }

  /** @param {Review} review */
  function accuracies(review) {
    const hasLuck = review.seats.some(({ luck }) => luck !== undefined);
    const points = (/** @type {number} */ share) => signed(Math.round(100 * share));
    const columns = [t("Player", "Игрок"), t("Accuracy", "Точность")];
    if (hasLuck) columns.push(t("Mistakes", "Ошибки"), t("Luck", "Удача"));
    const rows = review.seats.map(({ accuracy, lost, luck = 0 }, seat) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, swatch(table, seat), " ", nameOf(seat)),
        h("td", {}, accuracy === undefined ? "—" : `${accuracy}%`),
        hasLuck && [h("td", {}, points(-lost)), h("td", {}, points(luck))],
      ),
    );
    const head = h(
      "tr",
      {},
      columns.map((column) => h("th", { scope: "col" }, column)),
    );
    const units = t(
      "Mistakes and luck are sums over the game, in points of chance.",
      "Ошибки и удача — суммы за всю партию, в процентных пунктах шансов.",
    );
    return [
      h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, rows)),
      hasLuck && h("p", { class: "help" }, units),
    ];
  }

  /** @param {ReviewedMove} move */
  function turningPoint(move) {
    const fall = seats > 1 && ` ${percent(move.chance)} → ${percent(move.chance - move.loss)}`;
    return h(
      "li",
      { class: "list-row" },
      swatch(table, move.by),
      h(
        "span",
        { class: "grow" },
        h("strong", {}, moveName(table, move)),
        h("span", { class: "help" }, fall, ` · ${nameOf(move.by)}`),
      ),
      button(t("Find better", "Найти лучше"), () => practise(move), "small soft", { "data-key": `find ${move.seq}` }),
    );
  }

  return {
    element: h("section", { class: "panel stack review" }, h("h2", {}, t("Review", "Разбор")), body),
    begin,
    /** Marks on the graph the position before an entry of the match. @param {number | undefined} seq */
    mark: (seq) => graph?.mark(moves.findIndex((move) => move.seq === seq)),
  };
}
