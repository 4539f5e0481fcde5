// How a rating has moved: a line with a step for each game, the same in a sentence, and every number in a table.

import { svg } from "../board/dom.js";
import { h } from "../lib/dom.js";
import { count, date, t } from "../lib/language.js";
import { signed } from "../parts/words.js";

/** @import { RatingPoint } from "#protocol" */

/** Round values that take in all the ratings, three to six of them. @param {number[]} ratings */
export function gridLines(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [5, 10, 25, 50, 100, 250, 500].find((size) => (high - low) / size <= 4) ?? 1000;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 2) + 1 }, (_, index) => (first + index) * step);
}

/** @param {RatingPoint[]} points At least one. */
export function ratingChart(points) {
  const ratings = [points[0].rating - points[0].change, ...points.map(({ rating }) => rating)];
  const [last, lines] = [points[points.length - 1], gridLines(ratings)];
  // In percent, so that the words keep their size at any width.
  /** @param {number} index */
  const x = (index) => (index / points.length) * 100;
  /** @param {number} rating */
  const y = (rating) => 100 - ((rating - lines[0]) / (lines[lines.length - 1] - lines[0])) * 100;
  /** @param {number} rating */
  const level = (rating) => [
    svg("line", { x1: 0, x2: "100%", y1: `${y(rating)}%`, y2: `${y(rating)}%` }),
    svg("text", { x: -8, y: `${y(rating)}%` }, `${rating}`),
  ];
  /** @param {RatingPoint} point @param {number} index */
  const dot = ({ at, rating, change }, index) =>
    svg(
      "circle",
      { cx: `${x(index + 1)}%`, cy: `${y(rating)}%`, r: 4, class: points.length > 30 ? "faint" : "" },
      svg("title", {}, `${date(at)}: ${rating} (${signed(change)})`),
    );
  const path = svg("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") });
  const [games, best] = [count(points.length, "game|games", "партию|партии|партий"), Math.max(...ratings)];
  const summary = t(
    `From ${ratings[0]} to ${last.rating} in ${games}. The highest was ${best}.`,
    `С ${ratings[0]} до ${last.rating} за ${games}. Наивысший — ${best}.`,
  );
  return h(
    "figure",
    { class: "stack rating-chart" },
    svg(
      "svg",
      { role: "img", "aria-label": `${t("A chart of the rating.", "График рейтинга.")} ${summary}` },
      ...lines.flatMap(level),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, path),
      ...points.map(dot),
    ),
    h("p", { class: "spread help" }, h("span", {}, date(points[0].at)), h("span", {}, date(last.at))),
    h("p", {}, summary),
    h("details", {}, h("summary", {}, t("As a table", "Таблицей")), table(points)),
  );
}

/** @param {RatingPoint[]} points */
function table(points) {
  const titles = [t("Date", "Дата"), t("Rating", "Рейтинг"), t("Change", "Изменение")];
  /** @param {RatingPoint} point */
  const row = ({ at, rating, change }) =>
    h("tr", {}, h("td", {}, date(at)), h("td", {}, rating), h("td", {}, signed(change)));
  const heads = titles.map((title) => h("th", { scope: "col" }, title));
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, points.toReversed().map(row)));
}
