// The shapes of the board's own interface. Those of what it draws are the protocol's.

/** @import { Board as Kind, Language, View } from "#protocol" */

/** @typedef {"R" | "Y" | "G" | "B"} Suit */
/** @typedef {View["cells"]} Cells The occupied cells, each a stack, top first. */

/**
 * What every drawing and every sentence needs to know of a match.
 * @typedef {object} Table
 * @property {Kind} kind The catalogue's `board`.
 * @property {number} seats
 * @property {Language} language
 * @property {Record<string, unknown>} [options] The match's options; `rules=russian` swaps the colours in draughts.
 * @property {number} [orientation] The seat whose side is at the bottom; 0 by default.
 * @property {boolean} [marking] A press draws arrows and rings, and moves nothing.
 */

/** @typedef {{action: string, seat: number}} Entry An action, or `resign`, `flag`, `abandon`, `agree` or `takeback`. */

/**
 * @typedef {object} Update
 * @property {View} view The board keeps it, so it must not be changed afterwards.
 * @property {string[]} [legal] What the board offers; nothing if missing.
 * @property {Entry} [last] The entry that led to this view, which is marked.
 * @property {boolean} [animate] Play `last` out from the previous update's view, after those still playing.
 * @property {number} [premover] The seat that may choose its move while others are to move.
 */

/** @typedef {"move" | "capture" | "flip" | "roll" | "combination"} Cue */

/**
 * @typedef {object} Handlers
 * @property {(action: string) => void} [onAction] The player chose one of `legal`. The board then offers nothing
 *   until the next update, so answer a refusal by updating with the same view and `legal`.
 * @property {(cue: Cue) => void} [onCue] The moment for a sound.
 */

/**
 * @typedef {object} Board
 * @property {(update: Update) => Promise<void>} update Resolves once the board shows that view, or a later one.
 * @property {(action: string | undefined) => void} hint Points out an action until the position changes.
 * @property {(spots: string[]) => void} ring Draws rings round these spots until the position changes.
 * @property {(changes: Partial<Table>) => void} configure Turns the board, changes its language, or starts marking.
 * @property {() => void} destroy
 */

export {};
