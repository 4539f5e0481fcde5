// What stands on a cell, on any board, drawn round the origin in a square of 100 units.

/** @import { Piece } from "#protocol" */
/** @import { Table } from "./types.js" */
import { cardStack, EMBLEMS } from "./card.js";
import { chessman } from "./chessmen.js";
import { box, circle, path, svg, text } from "./dom.js";
import { hasTokens, isWhite, seatColour } from "./seats.js";

/** Seats differ by shape as well as by colour. */
const TOKEN_SHAPES = [
  circle(0, 0, 38),
  box(-34, -34, 68, 68, 14),
  "M0-41l36 20v42L0 41l-36-20v-42z",
  "M0-44l44 44L0 44l-44-44z",
  "M0-41l41 30-16 47h-50l-16-47z",
  "M-34-36h68V8Q34 30 0 42-34 30-34 8z",
];

/** @type {(table: Table, piece: Piece) => SVGElement} */
function token(table, { owner = 0, face }) {
  const shape = TOKEN_SHAPES[owner % TOKEN_SHAPES.length];
  return svg(
    "g",
    {},
    path("bd-token-edge bd-top", shape),
    path("bd-token", shape, { fill: seatColour(table, owner) }),
    path("bd-token-face", circle(0, 0, 20)),
    text("bd-token-text", 0, 11, (table.kind === "ludo" && face) || String(owner + 1)),
  );
}

/** @type {(piece: Piece, white: boolean) => SVGElement} */
const draughtsman = ({ face }, white) =>
  svg(
    "g",
    { class: `bd-man bd-${white ? "white" : "black"}` },
    path("bd-part bd-side bd-top", "M-37-4a37 35 0 0 1 74 0v8a37 35 0 0 1-74 0z"),
    path("bd-part", "M-37-4a37 35 0 0 1 74 0a37 35 0 0 1-74 0z"),
    path("bd-line bd-groove", circle(0, -4, 27) + (face === "K" ? "" : circle(0, -4, 16))),
    face === "K" && path("bd-crown", EMBLEMS.king, { transform: "translate(0 -4) scale(2)" }),
  );

/** @type {(table: Table, stack: Piece[]) => SVGElement} */
export function drawStack(table, stack) {
  if (table.kind === "cards") return cardStack(stack);
  const drawn = stack.map((piece) => {
    if (hasTokens(table)) return token(table, piece);
    const white = isWhite(table, piece.owner ?? 0);
    return table.kind === "draughts" ? draughtsman(piece, white) : chessman(piece.face ?? "P", white);
  });
  return svg("g", {}, ...drawn.reverse());
}

/** Where a die's spots lie for each value, as places 0 to 8 of a square of three by three. */
const DIE_SPOTS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @type {(value: number | undefined) => SVGElement} */
export function drawDie(value) {
  const spots = [...(DIE_SPOTS[value ?? 0] ?? "")].map(Number);
  return svg(
    "g",
    {},
    path("bd-die", box(-42, -42, 84, 84, 18)),
    path("bd-die-spots", spots.map((i) => circle(((i % 3) - 1) * 21, (Math.floor(i / 3) - 1) * 21, 8)).join("")),
    !value && text("bd-die-blank", 0, 18, "?"),
  );
}
