// Turns an entry and the views on either side of it into the steps that play it out.

/** @import { Piece, View } from "#protocol" */
/** @import { Cells, Entry, Table } from "./types.js" */
/** @import { Action } from "./action.js" */
import { parseAction } from "./action.js";
import { ludoTrack } from "./layout.js";
import { hasTokens } from "./seats.js";

/** @typedef {{stack: Piece[], spots: string[], way: "slide" | "hop" | "drop" | "ladder" | "snake"}} Journey */
/** @typedef {{spot: string, stack: Piece[], under?: boolean}} Ghost What was on a spot, and whether it lay underneath. */

/**
 * Each step has the `cells` that stand still while it plays.
 * @typedef {{cells: Cells} & ({kind: "roll", seat: number, value: number}
 *   | {kind: "travel", journeys: Journey[]}
 *   | {kind: "reveal", cards: {cell?: string, piece: Piece}[]}
 *   | {kind: "light", lines: string[][], doomed: string[]}
 *   | {kind: "land", leaving: Ghost[], turning: Ghost[]})} Step
 */

/** @type {(a: Piece, b: Piece) => boolean} */
const same = (a, b) => a.owner === b.owner && a.face === b.face;

/** @type {(cells: Cells, spot: string, stack: Piece[]) => Cells} */
function withStack(cells, spot, stack) {
  const { [spot]: _, ...others } = cells;
  return stack.length > 0 ? { ...others, [spot]: stack } : others;
}

/** @type {(cells: Cells, journey: Journey) => Cells} */
export const lift = (cells, { stack, spots: [from] }) =>
  withStack(
    cells,
    from,
    (cells[from] ?? []).filter((piece) => !stack.includes(piece)),
  );

/** @type {(cells: Cells, journey: Journey) => Cells} */
function putDown(cells, { stack, spots }) {
  const to = spots[spots.length - 1];
  return withStack(cells, to, [...stack, ...(cells[to] ?? [])]);
}

/** @type {(cells: Cells, test: (piece: Piece) => boolean) => string | undefined} */
const spotWith = (cells, test) => Object.keys(cells).find((spot) => cells[spot].some(test));

/** @type {(action: Action, seat: number, before: View, after: View) => {piece: Piece, from: string, to: string} | undefined} */
export function movedToken(action, seat, before, after) {
  const test = (/** @type {Piece} */ piece) =>
    piece.owner === seat && (!action.number || piece.face === `${action.number}`);
  const [from, to] = [spotWith(before.cells, test), spotWith(after.cells, test)];
  const piece = from && before.cells[from].find(test);
  return piece && to ? { piece, from, to } : undefined;
}

/** @type {(table: Table, action: Action, before: View, after: View, seat: number) => Journey[]} */
function walk(table, action, before, after, seat) {
  const token = action.kind === (table.kind === "ludo" ? "token" : "roll") && movedToken(action, seat, before, after);
  if (!token) return [];
  // A ladder, a snake or a collision takes the token on from where it stopped.
  const onward = after.events?.find((event) => "from" in event && (!("seat" in event) || event.seat === seat));
  const stop = onward && "from" in onward ? onward.from : token.to;
  const track = table.kind === "ludo" ? ludoTrack(table, seat) : Array.from({ length: 101 }, (_, n) => String(n));
  const spots = track.slice(track.indexOf(token.from), track.indexOf(stop) + 1);
  return spots.length > 1 ? [{ stack: [token.piece], spots, way: "hop" }] : [];
}

/**
 * What the action itself moved: the mover first, then any piece that went with it, as a rook does in castling.
 * @type {(table: Table, action: Action, before: View, after: View, seat?: number) => Journey[]}
 */
export function journeys(table, action, before, after, seat = 0) {
  if (hasTokens(table)) return walk(table, action, before, after, seat);
  const { kind, cells: spots } = action;
  if (kind === "place" && before.hand) return [{ stack: [before.hand], spots, way: "drop" }];
  const source = kind === "move" && before.cells[spots[0]];
  if (!source) return [];
  const stack = source.slice(0, Math.max(1, source.length - (after.cells[spots[0]]?.length ?? 0)));
  /** @type {Journey[]} */
  const all = [{ stack, spots, way: spots.length > 2 ? "hop" : "slide" }];
  if (table.kind !== "chess") return all;
  for (const [to, [piece]] of Object.entries(after.cells)) {
    const left = (/** @type {string} */ spot) => !after.cells[spot] && same(before.cells[spot][0], piece);
    const from = !before.cells[to] && !spots.includes(to) && Object.keys(before.cells).find(left);
    if (from) all.push({ stack: before.cells[from], spots: [from, to], way: "slide" });
  }
  return all;
}

/** @type {(cells: Cells, after: View, first: Journey | undefined) => Journey[]} Tokens that go on, or are sent back. */
function sequels(cells, after, first) {
  const event = after.events?.find(({ kind }) => kind === "ladder" || kind === "snake");
  return Object.entries(cells).flatMap(([from, stack]) =>
    stack.flatMap((piece) => {
      const to = spotWith(after.cells, (other) => same(other, piece));
      const way = first && (event?.kind === "ladder" || event?.kind === "snake") ? event.kind : "slide";
      return to && to !== from ? [{ stack: [piece], spots: [from, to], way }] : [];
    }),
  );
}

/** @type {(cells: Cells, after: View, mover: Journey | undefined) => Step} */
function landing(cells, after, mover) {
  /** @type {Step} */
  const step = { kind: "land", cells: after.cells, leaving: [], turning: [] };
  const repelled = after.events?.some(({ kind }) => kind === "repelled");
  for (const [spot, stack] of Object.entries(cells)) {
    const now = after.cells[spot] ?? [];
    const arrived = mover && spot === mover.spots.at(-1) && !repelled ? mover.stack.length : 0;
    const survived = arrived > 0 && stack.length > arrived && now.length > 0 && now[0].owner === stack[0].owner;
    if (now.length < stack.length) {
      step.leaving.push(survived ? { spot, stack: stack.slice(arrived), under: true } : { spot, stack });
    }
    const kept = survived || now.length === stack.length;
    if (kept && (now[0].face !== stack[0].face || now[0].down !== stack[0].down)) {
      step.turning.push({ spot, stack: stack.slice(0, now.length) });
    }
  }
  return step;
}

/** @type {(cells: Cells, before: View, after: View, seat: number) => {cell?: string, piece: Piece}[]} */
function reveals(cells, before, after, seat) {
  const nobodys = Object.values(cells).some(([piece]) => piece.deck);
  const wasSeen = (face = "") => before.hand?.face === face || spotWith(before.cells, (piece) => piece.face === face);
  return (after.shown ?? [])
    .filter(({ face }) => !wasSeen(face))
    .map(({ cell, face }) => {
      const hidden = cell ? cells[cell]?.find((piece) => !piece.face) : undefined;
      // A card that a turn starts by drawing need not be the mover's. Such stocks are whole decks, South's the first.
      const owner = hidden?.owner ?? (cell || !before.hand ? seat : face.length - 2);
      return { cell, piece: nobodys ? { deck: face.length - 1, face } : { owner, face } };
    });
}

/** @type {(table: Table, last: Entry, before: View, after: View) => Step[]} */
export function script(table, last, before, after) {
  const events = after.events ?? [];
  /** @type {Step[]} */
  const steps = [];
  let cells = before.cells;
  const travel = (/** @type {Journey[]} */ all) => {
    if (all.length === 0) return;
    cells = all.reduce(lift, cells);
    steps.push({ kind: "travel", cells, journeys: all });
    cells = all.reduce(putDown, cells);
  };
  if (last.action === "takeback") return [{ kind: "land", cells: after.cells, leaving: [], turning: [] }];

  for (const event of events) if (event.kind === "rolled") steps.push({ ...event, kind: "roll", cells });
  const moved = journeys(table, parseAction(last.action), before, after, last.seat);
  travel(moved);
  if (hasTokens(table)) {
    travel(sequels(cells, after, moved[0]));
    return [...steps, { kind: "land", cells: after.cells, leaving: [], turning: [] }];
  }

  const cards = reveals(cells, before, after, last.seat);
  if (cards.length > 0) steps.push({ kind: "reveal", cells, cards });
  for (const { cell = "", piece } of cards) {
    const [top, ...rest] = cells[cell] ?? [];
    if (top && !top.face) cells = withStack(cells, cell, [piece, ...rest]);
  }

  const lines = events.flatMap((event) => (event.kind === "combination" ? [event.cells] : []));
  // A card that takes what it lands on is not lit, as it stays.
  const stays = (cell = "") =>
    cell === moved[0]?.spots.at(-1) && after.cells[cell] && same(after.cells[cell][0], moved[0].stack[0]);
  const doomed = events
    .flatMap((event) => (event.kind === "taken" || event.kind === "isolated" ? event.cells : []))
    .filter((cell) => !stays(cell));
  if (table.kind === "cards" && lines.length + doomed.length > 0) {
    // A card that turns over as it arrives is lit by the face that made the combination.
    for (const cell of lines.flat()) {
      const now = after.cells[cell];
      if (now?.[0].face && now.length === cells[cell]?.length) cells = withStack(cells, cell, now);
    }
    steps.push({ kind: "light", cells, lines, doomed });
  }
  return [...steps, landing(cells, after, moved[0])];
}
