// A match's past as this page knows it: the entries, the line of them that stands, and the positions that it has seen.

import { parseAction } from "../board/action.js";
import { patched } from "../lib/patch.js";

/** @import { Board, Piece, Positions, ToldEntry as Entry, View } from "#protocol" */

/** Entries that end a seat's game, and are no turn of it. */
export const isEnding = (/** @type {Entry} */ { action }) => ["resign", "flag", "abandon", "agree"].includes(action);

/**
 * Where in the line a seat's last turn began, or -1. A turn of cards has several entries only after a draw or an
 * opening, which no takeback undoes.
 * @param {Board} kind @param {Entry[]} line @param {number} seat
 */
function turnStart(kind, line, seat) {
  let start = line.findLastIndex((entry) => entry.by === seat && !isEnding(entry));
  while (kind !== "cards" && line[start - 1]?.by === seat) start--;
  return start;
}

/** The entries that no takeback has undone. @param {Board} kind @param {Entry[]} entries */
export function standingLine(kind, entries) {
  /** @type {Entry[]} */
  const line = [];
  for (const entry of entries) {
    if (entry.action === "takeback") line.splice(turnStart(kind, line, entry.by));
    else line.push(entry);
  }
  return line;
}

/** An entry as the board takes it. @param {Entry | undefined} entry */
export const lastOf = (entry) => entry && { action: entry.action, seat: entry.by };

/** What a line has taken off the board, up to an entry. @param {Entry[]} line @param {number} seq */
export const takenIn = (line, seq) => line.flatMap((entry) => (entry.seq <= seq && entry.taken) || []);

/** @param {View} view */
const piecesIn = (view) => [...Object.values(view.cells).flat(), ...(view.hand ? [view.hand] : [])];

/** @param {View} view */
const facesIn = (view) => new Set([...piecesIn(view), ...(view.shown ?? [])].flatMap(({ face }) => face ?? []));

export class History {
  /** By `seq` less one, with holes for what has not come. @type {Entry[]} */
  #entries = [];
  /** By `seq`. @type {Map<number, View>} */
  #views = new Map();
  /** By `seq`, those that the page missed, as the server gave them later. @type {Map<number, {view: View, concealed: boolean}>} */
  #recalled = new Map();
  /** Faces that were seen to leave the game, and so cannot be among the hidden. @type {Set<string>} */
  #gone = new Set();
  #seq = -1;

  /** Takes the newest position, and the entry that led to it if that is known. @param {number} seq @param {View} view @param {Entry} [entry] */
  advance(seq, view, entry) {
    const before = this.#views.get(seq - 1);
    if (entry) this.#entries[seq - 1] = entry;
    if (seq !== this.#seq) {
      // What was not seen may have been a takeback, and have brought cards back.
      if (entry && before) this.#noteGone(before, view, entry);
      else this.#gone.clear();
    }
    this.#views.set(seq, view);
    this.#seq = seq;
  }

  /** Takes the entries that the page missed. @param {Entry[]} entries */
  fill(entries) {
    for (const entry of entries) this.#entries[entry.seq - 1] = entry;
  }

  /** Takes the positions that the page missed. @param {Positions} positions */
  recall({ frames, concealed }) {
    /** @type {View | undefined} */
    let last;
    for (const [seq, patch] of frames.entries()) {
      const view = patched(last, patch);
      this.#recalled.set(seq, { view, concealed: concealed.includes(seq) });
      last = view;
    }
  }

  /** Every entry up to the newest position, unless some have yet to come. */
  get entries() {
    const known = this.#entries.slice(0, this.#seq).filter(Boolean);
    return known.length === this.#seq ? known : undefined;
  }

  /** @param {number} seq @returns {Entry | undefined} */
  entry(seq) {
    return this.#entries[seq - 1];
  }

  /** @param {number} seq */
  has(seq) {
    return this.#views.has(seq) || this.#recalled.has(seq);
  }

  /** A position that `has` knows, less each face that may have been hidden again since. @param {number} seq */
  viewAt(seq) {
    const { view: then, concealed } = (!this.#views.has(seq) && this.#recalled.get(seq)) || {
      view: /** @type {View} */ (this.#views.get(seq)),
      concealed: false,
    };
    const now = /** @type {View} */ (this.#views.get(this.#seq));
    if (now.result || piecesIn(now).every(({ face }) => face)) return { view: then, concealed };
    const inSight = facesIn(now);
    const mayShow = (face = "") => !face || inSight.has(face) || this.#gone.has(face);
    /** @type {(piece: Piece) => Piece} */
    const cover = (piece) => (mayShow(piece.face) ? piece : { ...piece, face: undefined, down: undefined });
    const shown = then.shown?.filter(({ face }) => mayShow(face));
    const view = {
      ...then,
      cells: Object.fromEntries(Object.entries(then.cells).map(([cell, stack]) => [cell, stack.map(cover)])),
      hand: then.hand && cover(then.hand),
      shown: shown?.length ? shown : undefined,
    };
    return { view, concealed: concealed || ![...facesIn(then)].every(mayShow) };
  }

  /** What stands in the way of a seat's takeback, as far as this page can tell. @param {Board} kind @param {number} seat */
  takebackBar(kind, seat) {
    if (!this.entries) return undefined;
    const line = standingLine(kind, this.entries);
    const start = turnStart(kind, line, seat);
    if (start < 0) return "unmoved";
    if (line.slice(start).some(isEnding)) return "left";
    /** @param {Entry} entry */
    const reveals = ({ seq, action }) => {
      const [before, after] = [this.#views.get(seq - 1), this.#views.get(seq)];
      const seen = kind === "cards" && before && new Set(piecesIn(before).map(({ face }) => face));
      return /^(draw|roll)/.test(action) || (seen && after && [...facesIn(after)].some((face) => !seen.has(face)));
    };
    const turnGoesBack = line[start - 1]?.by === seat && /^(draw|open)/.test(line[start - 1].action);
    return turnGoesBack || line.slice(start).some(reveals) ? "revealed" : undefined;
  }

  /**
   * Cards carry no ids. One that went out of sight has left the game only if no cell that the entry touched holds a
   * hidden card with its back.
   * @param {View} before @param {View} after @param {Entry} entry
   */
  #noteGone(before, after, entry) {
    const named = parseAction(entry.action).cells;
    const touched = Object.entries(after.cells).flatMap(([cell, stack]) =>
      named.includes(cell) || JSON.stringify(stack) !== JSON.stringify(before.cells[cell]) ? stack : [],
    );
    const hidden = [...touched, ...(after.hand ? [after.hand] : [])].filter(({ face }) => !face);
    const present = new Set(piecesIn(after).map(({ face }) => face));
    for (const { face, owner, deck } of piecesIn(before)) {
      if (face && !hidden.some((piece) => piece.owner === owner && piece.deck === deck)) this.#gone.add(face);
    }
    if (hidden.length === 0) for (const { face } of after.shown ?? []) this.#gone.add(face);
    for (const face of present) this.#gone.delete(face ?? "");
  }
}
