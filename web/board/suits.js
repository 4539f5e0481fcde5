// The four suits: their shapes, and the cells that have them.

/** @import { Suit } from "./types.js" */
import { path } from "./dom.js";

/** @type {Suit[]} */
export const SUITS = ["R", "Y", "G", "B"];

/** @type {Record<Suit, string>} */
export const SIGNS = { R: "♥", Y: "♦", G: "♣", B: "♠" };

/** Each is 20 units across and drawn from its centre in relative steps, so that one path can hold many. */
const PIPS = {
  R: "m0 9.5c-3-4-9.5-7.5-9.5-13c0-6.2 8-7.5 9.5-1.5c1.5-6 9.5-4.7 9.5 1.5c0 5.5-6.5 9-9.5 13z",
  Y: "m0-10.5q3.6 6 8.5 10.5q-4.9 4.5-8.5 10.5q-3.6-6-8.5-10.5q4.9-4.5 8.5-10.5z",
  G: "m-3.4 10q2.2-2.2 2.6-6a4.6 4.6 0 1 1-2.6-6.3a4.6 4.6 0 1 1 6.8 0a4.6 4.6 0 1 1-2.6 6.3q.4 3.8 2.6 6z",
  B: "m0-10.5c3 4.5 9 7.5 9 12.2c0 4.8-6 5.8-8.2 2.3q.4 3.8 2.6 6h-6.8q2.2-2.2 2.6-6c-2.2 3.5-8.2 2.5-8.2-2.3c0-4.7 6-7.7 9-12.2z",
};

/** @type {(suit: Suit, size: number, centres: number[][]) => SVGPathElement} Pips of one suit, as one node. */
export function pips(suit, size, centres) {
  const scale = size / 20;
  const outlines = centres.map(([x, y]) => `M${x / scale} ${y / scale}${PIPS[suit]}`);
  return path(`bd-${suit}`, outlines.join(""), { transform: `scale(${scale})` });
}

/** @type {(cell: string) => Suit} */
export const cellSuit = (cell) =>
  /** @type {Suit} */ ((Number(cell[1]) <= 4 ? "RYGBBGYR" : "BGYRRYGB")[cell.charCodeAt(0) - 97]);

/** @type {(face: string) => Suit} */
export const suitOf = (face) => /** @type {Suit} */ (face.slice(-1));
