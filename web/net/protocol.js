// The shapes that the server sends and takes. /api/openapi.json and /api/messages.json describe them in full.

/** @import { Kind, Outcome, View } from "../board/types.js" */

/** @typedef {{en: string, ru: string}} Words */
/** @typedef {{code: string, message: string, message_ru?: string}} Failure */
/** @template T @typedef {{items: T[], next?: string}} Page */

/** @typedef {{min: number, max: number}} SeatRange */
/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {{id: string, title: Words, summary: Words, board: Kind, seats: SeatRange, hidden: boolean, minutes: number}} GameSummary */
/** @typedef {GameSummary & {view: View}} GalleryItem */
/**
 * @typedef {{key: string, title: Words, default: string | number | boolean} & (
 *   {type: "flag" | "text", about: Words}
 *   | {type: "number", min: number, max: number, about: Words}
 *   | {type: "choice", values: {value: string, title: Words, about: Words}[]})} OptionInfo
 */
/** @typedef {{name: Words, options: Options, seats: SeatRange}} Variant */
/** @typedef {GameSummary & {default_seats: SeatRange, options: OptionInfo[], variants: Variant[]}} GameInfo */
/** @typedef {{title: string, html: string, terms_html?: string}} RulesPage */
/** @typedef {{options: Options, seats: SeatRange, view: View}} Preview */

/** @typedef {{id: string, name: string, kind: "guest" | "account" | "program" | "deleted"}} Player */
/** @typedef {{token: string, player: Player}} Session */
/** @typedef {{id: string, label?: string, created_at: number, expires_at?: number, current?: boolean}} TokenInfo */
/** @typedef {{game: string, rating: number, matches: number, provisional: boolean}} Rating */
/** @typedef {{player: Player, created_at: number, ratings: Rating[]}} Profile */

/** @typedef {"random" | "easy" | "medium" | "hard"} Level */
/** @typedef {{initial_ms: number, increment_ms: number} | {days: number}} Clock */
/** @typedef {"waiting" | "playing" | "finished" | "aborted"} Status */
/** @typedef {{player?: Player, bot?: Level, reserved?: boolean, rating?: number, rating_change?: number}} Sitter */
/** @typedef {{seq: number, by: number, action: string}} Entry */

/**
 * @typedef {object} NewMatch
 * @property {string} game
 * @property {Options} [options]
 * @property {number} [seats]
 * @property {Clock} [clock]
 * @property {"public" | "link"} [visibility]
 * @property {number | "random"} seat
 * @property {boolean} [rated]
 * @property {Level[]} [bots]
 * @property {string} [challenge]
 */

/**
 * @typedef {object} MatchInfo
 * @property {string} id
 * @property {string} game
 * @property {Options} options
 * @property {Status} status
 * @property {number} seq
 * @property {number} seats
 * @property {(Sitter | null)[]} players
 * @property {string} [host]
 * @property {"public" | "link"} visibility
 * @property {boolean} rated
 * @property {Clock} [clock]
 * @property {string} seed_hash
 * @property {boolean} [insecure]
 * @property {number} [turn]
 * @property {Outcome} [result]
 * @property {string} [aborted]
 * @property {string} [rematch]
 * @property {number} created_at
 */

/**
 * @typedef {MatchInfo & {
 *   server_seed: string, entropy: string[], actions: Entry[], times: {at: number, remaining_ms?: number[]}[],
 *   frames?: {all: object[], spectators?: object[], seats?: object[][]}}} MatchRecord
 */

/** @typedef {{remaining_ms: number[], running?: number}} Clocks */
/** @typedef {{seats: number[], gone: number[], spectators: number}} Presence */
/** @typedef {"draw" | "takeback" | "rematch"} OfferKind */
/** @typedef {{kind: OfferKind, by: number, agreed: number[]}} Offer */
/** @typedef {{from: Player, seat?: number, text: string, at: number, aside?: boolean}} ChatLine */
/**
 * @typedef {MatchInfo & {
 *   seat?: number, view?: View, legal?: string[], clocks?: Clocks,
 *   presence: Presence, offers: Offer[], chat: ChatLine[]}} MatchState
 */
/** @typedef {Entry & {status: Status, patch: object, legal?: string[], clocks?: Clocks}} Diff */

/**
 * @typedef {{type: "welcome", player?: Player}
 *   | {type: "pong"}
 *   | ({type: "error", match?: string, seq?: number} & Failure)
 *   | ({type: "state", match: string} & MatchState)
 *   | ({type: "diff", match: string} & Diff)
 *   | ({type: "chat", match: string} & ChatLine)
 *   | {type: "presence", match: string, presence: Presence}
 *   | {type: "offers", match: string, offers: Offer[]}
 *   | {type: "rated", match: string, changes: number[]}
 *   | {type: "notice", match: string, kind: string}} ServerMessage
 */

export {};
