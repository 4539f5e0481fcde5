// The shapes of what the board draws, as the server sends them, and of the board's own interface.

/** @typedef {"cards" | "chess" | "diamond" | "draughts" | "snakes" | "ludo"} Kind */
/** @typedef {"en" | "ru"} Language */
/** @typedef {"R" | "Y" | "G" | "B"} Suit */
/** @typedef {"target" | "base" | "king" | "home" | "frozen"} Mark */

/**
 * A card, a piece or a token.
 * @typedef {object} Piece
 * @property {number} [owner] Missing on a card that is nobody's.
 * @property {number} [deck] 1 or 2, on a card that is nobody's.
 * @property {string} [face] `5R`, `50R`, a piece's letter or a token's number. Missing where it is hidden.
 * @property {boolean} [down] It lies face down, although this viewer is told its face.
 * @property {Mark} [mark]
 */

/** @typedef {Record<string, Piece[]>} Cells The occupied cells, each a stack, top first. */

/**
 * One thing that the last entry did.
 * @typedef {{kind: "beat", cell: string, by?: "trump" | "rank" | "equal"}
 *   | {kind: "repelled", cell: string}
 *   | {kind: "combination", cells: string[], pattern: "rank" | "suit" | "run" | "line"}
 *   | {kind: "taken", cells: string[]}
 *   | {kind: "isolated", cells: string[]}
 *   | {kind: "stranded", cell?: string}
 *   | {kind: "crowned", cell: string}
 *   | {kind: "scored", seat: number, cell: string, points: number}
 *   | {kind: "skipped", seat: number}
 *   | {kind: "roll_off", seat: number, value: number}
 *   | {kind: "rolled", seat: number, value: number}
 *   | {kind: "ladder", from: string, to: string}
 *   | {kind: "snake", from: string, to: string}
 *   | {kind: "sent_back", seat: number, from: string}} Event
 */

/** @typedef {{cell?: string, face: string}} Shown A face that was shown and is gone. */
/** @typedef {{winners: number[], reason: string, scores?: number[], places?: number[]}} Outcome */

/**
 * The table as one viewer sees it.
 * @typedef {object} View
 * @property {Cells} cells
 * @property {number} [turn]
 * @property {Piece} [hand]
 * @property {string} [opened]
 * @property {string} [check]
 * @property {number} [die]
 * @property {number} [moves_left]
 * @property {number} [quiet_left]
 * @property {number[]} [stocks]
 * @property {number[]} [scores]
 * @property {number[]} [retired]
 * @property {Shown[]} [shown]
 * @property {Event[]} [events]
 * @property {Outcome} [result]
 */

/**
 * What every drawing and every sentence needs to know of a match.
 * @typedef {object} Table
 * @property {Kind} kind The catalogue's `board`.
 * @property {number} seats
 * @property {Language} language
 * @property {Record<string, unknown>} [options] The match's options; `rules=russian` swaps the colours in draughts.
 * @property {number} [orientation] The seat whose side is at the bottom; 0 by default.
 */

/** @typedef {{action: string, seat: number}} Entry An action, or `resign`, `flag`, `abandon` or `takeback`. */

/**
 * @typedef {object} Update
 * @property {View} view The board keeps it, so it must not be changed afterwards.
 * @property {string[]} [legal] What the board offers; nothing if missing.
 * @property {Entry} [last] The entry that led to this view, which is marked.
 * @property {boolean} [animate] Play `last` out from the previous update's view, after those still playing.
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
 * @property {(changes: Partial<Table>) => void} configure Turns the board, or changes its language.
 * @property {() => void} destroy
 */

export {};
