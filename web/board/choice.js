// What a tap on a cell means, given the legal actions and the cells chosen so far.

/** @import { Action } from "./action.js" */

/** @typedef {{play: string} | {chosen: string[]}} Tapped */

/** @type {(actions: Action[], chosen: string[]) => Action[]} */
const startingWith = (actions, chosen) =>
  chosen.length > 0 ? actions.filter(({ cells }) => chosen.every((cell, index) => cells[index] === cell)) : [];

/** @type {(actions: Action[], chosen: string[]) => Action[]} Those that need no more cells, and so get a button. */
export const completed = (actions, chosen) =>
  startingWith(actions, chosen).filter(({ cells }) => cells.length === chosen.length);

/** @type {(actions: Action[], chosen: string[]) => Action[]} */
const unfinished = (actions, chosen) =>
  startingWith(actions, chosen).filter(({ cells }) => cells.length > chosen.length);

/** @type {(actions: Action[], chosen: string[]) => Set<string>} Where a tap would place, or go on with the move. */
export function targets(actions, chosen) {
  if (chosen.length === 0) return new Set(actions.flatMap(({ kind, cells }) => (kind === "place" ? cells : [])));
  return new Set(unfinished(actions, chosen).flatMap(({ cells }) => [cells[chosen.length], cells[cells.length - 1]]));
}

/** @type {(actions: Action[]) => Set<string>} The cells whose pieces can be played. */
export const origins = (actions) =>
  new Set(actions.flatMap(({ kind, cells }) => (kind === "place" ? [] : cells.slice(0, 1))));

/** @type {(actions: Action[], opened: string | undefined) => string[]} An opened card stays chosen until it is played. */
export function pinned(actions, opened) {
  const from = origins(actions);
  return opened && from.has(opened) && actions.every(({ cells }) => (cells[0] ?? opened) === opened) ? [opened] : [];
}

/** @type {(routes: Action[]) => string[]} */
function commonStart([first, ...others]) {
  const fork = first.cells.findIndex((cell, index) => others.some(({ cells }) => cells[index] !== cell));
  return fork < 0 ? first.cells : first.cells.slice(0, fork);
}

/** @type {(actions: Action[], chosen: string[], cell: string) => Tapped} */
export function tap(actions, chosen, cell) {
  const own = startingWith(actions, [cell]);
  if (chosen.length === 1 && chosen[0] === cell) {
    // A second tap confirms the only thing that the card can do. Staying needs its button, as it looks like no move.
    return own.length === 1 && ["open", "discard"].includes(own[0].kind) ? { play: own[0].written } : { chosen: [] };
  }
  const routes = unfinished(actions, chosen);
  const next = routes.filter(({ cells }) => cells[chosen.length] === cell);
  const meant = next.length > 0 ? next : routes.filter(({ cells }) => cells.at(-1) === cell);
  if (meant.length === 1) return { play: meant[0].written };
  if (meant.length > 1) return { chosen: next.length > 0 ? [...chosen, cell] : commonStart(meant) };

  // Opening commits the player, so one tap does it only where no card could be meant to move instead.
  const onlyOpening = actions.every(({ kind, cells }) => kind === "open" || cells.length === 0);
  if (own.length === 1 && (own[0].kind === "place" || onlyOpening)) return { play: own[0].written };
  return { chosen: own.length > 0 ? [cell] : [] };
}
