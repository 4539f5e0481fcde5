// Repeats a match's chance from its record, by the recipe in fairness.md and with none of the server's code.
// It prints the first dice, and what the seed deals in each card game with the default options.
// Usage: node docs/example-deal.mjs record.json
import { createCipheriv, createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const record = JSON.parse(readFileSync(process.argv[2], "utf8"));
const serverSeed = Buffer.from(record.server_seed, "hex");
if (createHash("sha256").update(serverSeed).digest("hex") !== record.seed_hash) throw new Error("the hash is wrong");

const hash = createHash("sha256").update("igroteka-seed-v1").update(serverSeed);
for (const entropy of record.entropy) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(entropy));
  hash.update(length).update(entropy);
}
const seed = hash.digest();

/** Starts the seed's stream, and gives its function `below`. */
function chance() {
  const stream = createCipheriv("chacha20", seed, Buffer.alloc(16));
  return (bound) => {
    for (;;) {
      const word = stream.update(Buffer.alloc(4)).readUInt32LE();
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
    }
  };
}

// A pack and a place are functions of the side: 0 is South, and 1 is North.
const cards = (scale, keep) =>
  [..."RYGB"].flatMap((suit) => [1, 2, 3, 4, 5, 6, 7, 8].flatMap((n) => (keep(n, suit) ? [n * scale + suit] : [])));
const upTo = (highest) => (side) => cards(side ? 10 : 1, (rank) => rank <= highest);
const [deck, short] = [upTo(8), upTo(4)];
const group = (side) => cards(1, (rank, suit) => (rank + "RYGB".indexOf(suit) + side) % 2 === 1);
const both = () => [...deck(0), ...deck(1)];

const board = [..."12345678"].flatMap((row) => [..."abcdefgh"].map((file) => file + row));
const rows = (first, last) => (side) =>
  side ? board.slice(64 - 8 * last, 72 - 8 * first) : board.slice(8 * first - 8, 8 * last);
const isDark = (cell) => (cell.charCodeAt(0) + Number(cell[1])) % 2 === 0;
const dark = (place) => (side) => place(side).filter(isDark);
const shade = (place) => (side) => place(side).filter((cell) => isDark(cell) === (side === 0));
const all = () => board;

/** Each game's pack; its place, unless it goes into a stock; and the faces swapped onto e1 and e8. */
const RECIPES = [
  [[82, 84, 103], short, rows(1, 2)],
  [[85, 89, 90, 91, 92, 102, 104], group, rows(1, 2)],
  [[88], group, rows(1, 2), ["1R", "1B"]],
  [[93, 97], deck, rows(1, 2)],
  [[94], upTo(6), dark(rows(1, 3))],
  [[95], upTo(6), shade(rows(1, 3))],
  [[96], deck, rows(2, 3)],
  [[98], deck, shade(() => board.slice(0, 32))],
  [[99], short, rows(1, 1)],
  [[100], deck, dark(rows(1, 4))],
  [[106], both, all],
  [[107, 108], deck, shade(all)],
  [[83, 86, 87, 101, 105], deck],
];

function deal(game, pack, place, swaps = []) {
  const [below, cells, stocks] = [chance(), {}, []];
  for (const side of pack === both ? [0] : [0, 1]) {
    const shuffled = pack(side);
    for (let i = shuffled.length - 1; i > 0; i--) {
      const j = below(i + 1);
      [shuffled[i], shuffled[j]] = [shuffled[j], shuffled[i]];
    }
    const to = place?.(side);
    if (!to) stocks.push(shuffled);
    for (let i = 0; to && i < shuffled.length; i++) {
      const cell = to[i % to.length];
      cells[cell] = [shuffled[i], ...(cells[cell] ?? [])];
    }
  }
  for (const [side, royal] of ["e1", "e8"].entries()) {
    const from = Object.keys(cells).find((cell) => cells[cell][0] === swaps[side]);
    if (from) [cells[from], cells[royal]] = [cells[royal], cells[from]];
    if (game === 86) cells[royal] = [stocks[side].shift()];
  }
  return { cells, stocks };
}

const deals = RECIPES.flatMap(([games, ...recipe]) => games.map((game) => [`cards-${game}`, deal(game, ...recipe)]));
const below = chance();
const dice = Array.from({ length: 100 }, () => below(6) + 1);
console.log(JSON.stringify({ seed: seed.toString("hex"), dice, deals: Object.fromEntries(deals) }));
