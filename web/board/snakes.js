// The board of Snakes and Ladders.

/** @import { Table } from "./types.js" */
/** @import { Point } from "./layout.js" */
import { box, circle, path, svg, text } from "./dom.js";
import { squareCentre } from "./layout.js";
import { say } from "./seats.js";

export const LADDERS = { 1: 38, 6: 16, 11: 49, 21: 60, 24: 87, 35: 47, 51: 67, 73: 93, 78: 100 };
export const SNAKES = { 14: 4, 31: 9, 44: 26, 56: 53, 62: 19, 63: 42, 84: 28, 91: 71, 95: 75, 98: 80 };

const SKINS = ["#3f9d6b", "#c9584c", "#7d67bd", "#2f95a8", "#c86a9c"];

/** @type {(from: string, to: string) => {length: number, at: (along: number, aside: number) => Point}} */
function span(from, to) {
  const [[x, y], [endX, endY]] = [squareCentre(from), squareCentre(to)];
  const length = Math.hypot(endX - x, endY - y);
  const [dx, dy] = [(endX - x) / length, (endY - y) / length];
  const round = (value = 0) => Math.round(value * 10) / 10;
  return { length, at: (along, aside) => [round(x + dx * along - dy * aside), round(y + dy * along + dx * aside)] };
}

/** @type {(from: string, to: string, flank?: number) => Point[]} A snake's spine, or one flank, from head to tail. */
export function snakeCurve(from, to, flank = 0) {
  const { length, at } = span(from, to);
  const [bends, steps] = [Math.max(2, Math.round(length / 120)), Math.round(length / 9)];
  return Array.from({ length: steps + 1 }, (_, step) => {
    const part = step / steps;
    const sway = Math.sin(part * bends * Math.PI) * Math.min(20, length / 10);
    return at(part * length, sway + flank * (12 - 11 * part ** 3));
  });
}

/** @type {(from: string, to: string, skin: string) => SVGElement} */
function snake(from, to, skin) {
  const spine = snakeCurve(from, to);
  const [[x, y], [neckX, neckY]] = spine;
  const heading = (Math.atan2(y - neckY, x - neckX) * 180) / Math.PI;
  return svg(
    "g",
    { fill: skin },
    path("bd-snake", `M${[...snakeCurve(from, to, 1), ...snakeCurve(from, to, -1).reverse()].join(" ")}z`),
    path("bd-scales", `M${spine.slice(2, -4).join(" ")}`),
    svg(
      "g",
      { transform: `translate(${x} ${y}) rotate(${heading})` },
      path("bd-tongue", "M22 0h10l6-4m-6 4 6 4"),
      path("bd-snake", "M24 0c0-9-16-18-28-17-16 1-16 33 0 34C8 18 24 9 24 0z"),
      path("bd-eyes", circle(6, -7, 3.5) + circle(6, 7, 3.5)),
    ),
  );
}

/** @type {(from: string, to: string) => SVGElement} */
function ladder(from, to) {
  const { length, at } = span(from, to);
  const count = Math.round(length / 32);
  const rungs = Array.from({ length: count }, (_, i) => ((i + 0.5) * length) / count);
  const wood = [
    ...[-14, 14].map((aside) => `M${at(0, aside)} ${at(length, aside)}`),
    ...rungs.map((along) => `M${at(along, -14)} ${at(along, 14)}`),
  ].join("");
  return svg("g", {}, path("bd-ladder-edge", wood), path("bd-ladder", wood));
}

const SQUARES = Array.from({ length: 100 }, (_, index) => String(index + 1));

export function snakesGround() {
  const outline = (square = "") => box(squareCentre(square)[0] - 50, squareCentre(square)[1] - 50, 100, 100);
  return svg(
    "g",
    {},
    path("bd-pale", box(0, 0, 1000, 1000)),
    path(
      "bd-deep",
      SQUARES.filter((square) => Number(square) % 2)
        .map(outline)
        .join(""),
    ),
    path("bd-finish", outline("100")),
    path("bd-start", box(0, 1000, 1000, 80)),
  );
}

/** @type {(table: Table, numbered: boolean) => SVGElement} */
export function snakesPrint(table, numbered) {
  const numbers = (numbered ? SQUARES : []).map((square) => {
    const [x, y] = squareCentre(square);
    return text("bd-number", x - 45, y - 24, square);
  });
  return svg(
    "g",
    {},
    numbered && text("bd-start-text", 975, 1051, say(table, "Start", "Старт")),
    ...Object.entries(LADDERS).map(([from, to]) => ladder(from, String(to))),
    ...Object.entries(SNAKES).map(([from, to], i) => snake(from, String(to), SKINS[i % SKINS.length])),
    ...numbers,
  );
}
