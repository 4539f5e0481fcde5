// What cards, pieces, cells and actions are called.

/** @import { Piece } from "#protocol" */
/** @import { Table } from "./types.js" */
import { parseAction } from "./action.js";
import { hasTokens, say, seatName } from "./seats.js";
import { suitOf } from "./suits.js";

const SUIT_NAMES = {
  R: ["hearts", "червы", "червей"],
  Y: ["diamonds", "бубны", "бубен"],
  G: ["clubs", "трефы", "треф"],
  B: ["spades", "пики", "пик"],
};

/** @type {Record<string, [string, string]>} */
const NAMES = {
  K: ["king", "король"],
  Q: ["queen", "ферзь"],
  R: ["rook", "ладья"],
  B: ["bishop", "слон"],
  N: ["knight", "конь"],
  P: ["pawn", "пешка"],
  M: ["Maharajah", "махараджа"],
  target: ["target", "мишень"],
  base: ["base", "база"],
  king: ["king", "дамка"],
  home: ["home", "дома"],
  frozen: ["frozen", "заморожена"],
};

/** @type {Record<string, [string, string]>} */
const VERBS = {
  open: ["open", "вскрыть"],
  discard: ["discard", "сбросить"],
  stay: ["stay on", "оставить на"],
  draw: ["draw", "взять"],
  pass: ["pass", "пас"],
  roll: ["roll", "бросок"],
  token: ["token", "фишка"],
  resign: ["resigns", "сдача"],
  flag: ["out of time", "время вышло"],
  abandon: ["left", "уход"],
  takeback: ["takeback", "возврат хода"],
  agree: ["draw agreed", "ничья"],
};

/** @type {(words: string) => string} */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @type {(table: Pick<Table, "language">, face: string) => string} A card or a suit, as it is spoken. */
export function faceName(table, face) {
  const [rank, [en, ru, ruOf]] = [face.slice(0, -1), SUIT_NAMES[suitOf(face)]];
  return rank ? say(table, `${rank} of ${en}`, `${rank} ${ruOf}`) : say(table, en, ru);
}

/** @type {(table: Table, piece: Piece | undefined) => string} What it is, without whose; a card's face as printed. */
export function pieceName(table, piece) {
  const face = piece?.face;
  if (table.kind === "cards") return face ?? say(table, "a hidden card", "закрытая карта");
  if (hasTokens(table)) return say(table, "token", "фишка") + (table.kind === "ludo" ? ` ${face}` : "");
  if (table.kind === "draughts") return face === "K" ? say(table, ...NAMES.king) : say(table, "man", "шашка");
  return say(table, ...(NAMES[face ?? ""] ?? NAMES.P));
}

/** @type {(table: Table, piece: Piece) => string} */
function fullName(table, piece) {
  const { owner, deck, face, down, mark } = piece;
  const notes = [
    owner === undefined ? deck && `${say(table, "deck", "колода")} ${deck}` : seatName(table, owner),
    face && down && say(table, "face down", "закрыта"),
    mark && NAMES[mark] && say(table, ...NAMES[mark]),
  ].filter(Boolean);
  const name = table.kind === "cards" && face ? faceName(table, face) : pieceName(table, piece);
  return notes.length > 0 ? `${name} (${notes.join(", ")})` : name;
}

/** @type {(table: Table, stack: Piece[]) => string} All that can be seen of a stack, as it is spoken. */
export function stackName(table, stack) {
  if (stack.length === 0) return say(table, "empty", "пусто");
  if (table.kind !== "cards" || stack.length === 1) return stack.map((piece) => fullName(table, piece)).join(", ");
  const told = stack.filter((piece, depth) => depth < 2 || piece.face).map((piece) => fullName(table, piece));
  const height = say(table, `stack of ${stack.length}`, `стопка из ${stack.length}`);
  return `${told[0]}, ${height}, ${say(table, "over", "ниже")} ${told.slice(1).join(", ")}`;
}

/** @type {(table: Table, spot: string) => string} */
export function spotName(table, spot) {
  if (spot === "0") return say(table, "start", "старт");
  const [, part, number, step] = /^(yard|ring|column|home)(\d+)-?(\d)?$/.exec(spot) ?? [];
  if (!part) return spot;
  if (part === "ring") return `${say(table, "ring", "круг")} ${Number(number) + 1}`;
  const whose = `(${seatName(table, Number(number))})`;
  if (part === "column") return `${say(table, "home column", "дорожка к дому")} ${step} ${whose}`;
  return `${part === "yard" ? say(table, "yard", "двор") : say(table, "home", "дом")} ${whose}`;
}

/**
 * An action or other entry for the move list: `e2–e4`, `open e2`, `resigns`. It names no face.
 * @type {(table: Table, action: string) => string}
 */
export function actionLabel(table, action) {
  const { kind, cells, promotion, number } = parseAction(action);
  if (kind === "move") return cells.join("–") + (promotion ? `=${promotion}` : "");
  if (kind === "place") return `→${cells[0]}`;
  return VERBS[kind] ? [say(table, ...VERBS[kind]), cells[0] ?? number].filter(Boolean).join(" ") : action;
}

/** @type {(table: Table, move: {action: string, notation?: string}) => string} In its game's notation, if it has one. */
export const moveName = (table, { action, notation }) => notation ?? actionLabel(table, action);
