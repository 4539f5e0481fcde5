// The board's interface. A page that uses it links board/board.css and sets `data-theme` on the root element.
// The board knows no rules: it draws a view and offers the legal actions.

/** @import { Board, Entry, Handlers, Language, Table, View } from "./types.js" */

/**
 * Adds an interactive board to `parent`. It is as wide as `parent` and square (Snakes and Ladders is 8% taller).
 * Under it is a tray, `--board-tray` high, with the stocks, the hand, the die and the buttons for actions.
 * @param {HTMLElement} parent
 * @param {Table & Handlers} settings
 * @returns {Board}
 */
export function createBoard(parent, settings) {
  const root = parent.appendChild(document.createElement("div"));
  root.dataset.board = settings.kind;
  return { update: async () => {}, hint() {}, configure() {}, destroy: () => root.remove() };
}

/**
 * A still picture of a view, as wide as its parent. Without a `label` it is hidden from screen readers.
 * @param {Table} _table
 * @param {View} _view
 * @param {{label?: string, last?: Entry, coordinates?: boolean}} [_extras]
 * @returns {SVGSVGElement}
 */
export function picture(_table, _view, _extras) {
  return document.createElementNS("http://www.w3.org/2000/svg", "svg");
}

/**
 * The figure for the text inside a `diagram` block of a rules page.
 * @param {Table} _table
 * @param {string} _source
 * @returns {HTMLElement}
 */
export function diagram(_table, _source) {
  return document.createElement("figure");
}

/**
 * A card (`5R`) or a suit (`R`) for running text.
 * @param {string} _face
 * @param {Language} _language
 * @returns {HTMLElement}
 */
export function glyph(_face, _language) {
  return document.createElement("span");
}

/**
 * Text in which each printed face (`5R`, `50R`) has become a glyph, as arguments for `append`.
 * @param {string} text
 * @param {Language} _language
 * @returns {(string | HTMLElement)[]}
 */
export function withGlyphs(text, _language) {
  return [text];
}

/**
 * What the player can do now; empty if `legal` is. Faces are as printed: show it through `withGlyphs`.
 * @param {Table} _table
 * @param {View} _view
 * @param {string[]} _legal
 * @returns {string}
 */
export function whatToDo(_table, _view, _legal) {
  return "";
}

/**
 * What an entry did and why, in a few sentences that name the seats. Show it through `withGlyphs`, in a live
 * region: the board does not announce entries. With no entry it tells of the view's events, such as the roll-off.
 * @param {Table} _table
 * @param {{last?: Entry, before?: View, after: View}} _change
 * @returns {string}
 */
export function whatHappened(_table, _change) {
  return "";
}

/**
 * An action or other entry for the move list: `e2–e4`, `open e2`, `resigns`. It names no face.
 * @param {Table} _table
 * @param {string} action
 * @returns {string}
 */
export function actionLabel(_table, action) {
  return action;
}

/**
 * South, White, Red or Player 3.
 * @param {Table} _table
 * @param {number} seat
 * @returns {string}
 */
export function seatName(_table, seat) {
  return String(seat);
}

/**
 * The CSS colour of a seat's pieces. It can be near white or black, so a swatch needs a border.
 * @param {Table} _table
 * @param {number} _seat
 * @returns {string}
 */
export function seatColour(_table, _seat) {
  return "#888";
}
