// What each seat is called and coloured, on each kind of board.

/** @import { Table } from "./types.js" */

/** @type {(table: Pick<Table, "language">, en: string, ru: string) => string} */
export const say = (table, en, ru) => (table.language === "ru" ? ru : en);

const WHITE = "#fffdf6";
const BLACK = "#272b34";

const COLOURS = [
  ["#d23b32", "Red", "Красные"],
  ["#2568cf", "Blue", "Синие"],
  ["#1f8746", "Green", "Зелёные"],
  ["#f2b91e", "Yellow", "Жёлтые"],
  ["#8a4bc4", "Purple", "Фиолетовые"],
  ["#ef7d24", "Orange", "Оранжевые"],
  ["#12929b"],
  ["#d4519b"],
];

/** Clockwise from seat 0's, so that a table of two is Red against Blue. */
const LUDO_COLOURS = [0, 2, 1, 3].map((index) => COLOURS[index]);

/** @type {(quarter: number) => string} */
export const quarterColour = (quarter) => LUDO_COLOURS[quarter][0];

/** @type {(table: Table, seat: number) => number} A seat's quarter of the Ludo cross. Two players sit opposite. */
export const quarterOf = (table, seat) => (table.seats === 2 ? seat * 2 : seat) % 4;

/** @type {(table: Table) => boolean} */
export const hasTokens = (table) => table.kind === "snakes" || table.kind === "ludo";

/** @type {(table: Table, seat: number) => boolean} */
export const isWhite = (table, seat) =>
  (seat === 0) !== (table.kind === "draughts" && table.options?.rules !== "russian");

/** @type {(table: Table, seat: number) => string[]} */
const colourOf = (table, seat) =>
  table.kind === "ludo" ? LUDO_COLOURS[quarterOf(table, seat)] : COLOURS[seat % COLOURS.length];

/**
 * South, White, Red or Player 3.
 * @type {(table: Table, seat: number) => string}
 */
export function seatName(table, seat) {
  if (hasTokens(table)) return say(table, colourOf(table, seat)[1], colourOf(table, seat)[2]);
  if (table.kind !== "cards")
    return isWhite(table, seat) ? say(table, "White", "Белые") : say(table, "Black", "Чёрные");
  if (table.seats === 1) return say(table, "Player", "Игрок");
  if (table.seats > 2) return `${say(table, "Player", "Игрок")} ${seat + 1}`;
  return seat === 0 ? say(table, "South", "Юг") : say(table, "North", "Север");
}

/**
 * The CSS colour of a seat's pieces. It can be near white or black, so a swatch needs a border.
 * @type {(table: Table, seat: number) => string}
 */
export function seatColour(table, seat) {
  if (hasTokens(table) || table.seats > 2) return colourOf(table, seat)[0];
  return isWhite(table, seat) ? WHITE : BLACK;
}
