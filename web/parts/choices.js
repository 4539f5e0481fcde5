// Has the server check a set of options, and finds the shortest way to ask for them. Only it knows which imply others.

import { preview } from "../net/catalogue.js";

/** @import { GameInfo, SeatRange } from "#protocol" */
/** @import { Options } from "../net/types.js" */

/** @param {Options} options @param {(key: string) => boolean} test @returns {Options} */
const only = (options, test) => Object.fromEntries(Object.entries(options).filter(([key]) => test(key)));

/**
 * Options that mean the same as `given`: a variant's own if there is one, and else without needless defaults.
 * @param {GameInfo} game @param {Options} given
 */
async function simplest(game, given) {
  const filled = (await preview(game.id, given)).options;
  /** @param {Options} options */
  const missed = async (options) => {
    const theirs = (await preview(game.id, options)).options;
    return only(filled, (key) => theirs[key] !== filled[key]);
  };
  for (const options of [{}, ...game.variants.map((variant) => variant.options)]) {
    const fits = Object.keys(options).every((key) => `${options[key]}` === `${filled[key]}`);
    if (fits && Object.keys(await missed(options)).length === 0) return options;
  }
  const unusual = only(given, (key) =>
    game.options.some((option) => option.key === key && option.default !== given[key]),
  );
  // A default stays where another option would change it.
  return missed(unusual).then(
    (overruled) => ({ ...unusual, ...overruled }),
    () => given,
  );
}

/** The nearest number of seats that a range has. @param {number} seats @param {SeatRange} range */
export const fitSeats = (seats, { min, max }) => Math.min(Math.max(seats, min), max);

/**
 * The options at their simplest, the nearest number of seats that they allow, and the start for that many.
 * @param {GameInfo} game @param {Options} chosen @param {number} wanted
 */
export async function checkOptions(game, chosen, wanted) {
  const [least, options] = await Promise.all([preview(game.id, chosen), simplest(game, chosen)]);
  const seats = fitSeats(wanted, least.seats);
  return { options, seats, start: seats === least.seats.min ? least : await preview(game.id, chosen, seats) };
}
