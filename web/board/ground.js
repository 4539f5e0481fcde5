// The empty boards.

/** @import { Suit, Table } from "./types.js" */
/** @import { Layout } from "./layout.js" */
import { box, circle, path, svg, text } from "./dom.js";
import { ludoPoint, yardSlot } from "./layout.js";
import { quarterColour } from "./seats.js";
import { snakesGround, snakesPrint } from "./snakes.js";
import { cellSuit, pips, SUITS } from "./suits.js";

/** @type {(layout: Layout, spots: string[]) => string} The outlines of spots, as path data. */
export const outlines = (layout, spots) =>
  spots
    .map((spot) => {
      const [[x, y], [width, height]] = [layout.centre(spot), layout.size(spot)];
      return layout.turn ? `M${x} ${y - 50}l50 50-50 50-50-50z` : box(x - width / 2, y - height / 2, width, height);
    })
    .join("");

/** @type {(cell: string) => boolean} */
const isDark = (cell) => (cell.charCodeAt(0) + Number(cell[1])) % 2 === 0;

/** @type {(table: Table, layout: Layout) => SVGElement[]} Files along the near edge, and rows along a side. */
function coordinates(table, layout) {
  /** @type {(cell: string, name: string, dx: number, dy: number) => SVGElement} */
  const label = (cell, name, dx, dy) => {
    const [x, y] = layout.centre(cell);
    const ink = layout.turn ? "outside" : isDark(cell) ? "on-deep" : "on-pale";
    return text(`bd-coordinate bd-${ink}`, x + dx, y + dy, name);
  };
  const files = layout.rows[7].map((cell) =>
    layout.turn ? label(cell, cell[0], -40, 46) : label(cell, cell[0], -40, 45),
  );
  const rows = layout.rows.map((row) => {
    if (layout.turn) return label(row[7], row[7][1], 40, 46);
    return label(row[0], row[0][1], -40, table.kind === "cards" ? 6 : -30);
  });
  return [...files, ...rows];
}

/** @type {(layout: Layout, draw: (suit: Suit, cells: string[]) => SVGElement) => SVGElement[]} */
const bySuit = (layout, draw) =>
  SUITS.map((suit) =>
    draw(
      suit,
      layout.rows.flat().filter((cell) => cellSuit(cell) === suit),
    ),
  );

/** @type {(table: Table, quarter: number) => SVGElement} Drawn as the bottom left one, and turned into place. */
function ludoQuarter(table, quarter) {
  const [x, y] = ludoPoint(table, quarter, 0, 1);
  const angle = (Math.atan2(750 - x, y - 750) * 180) / Math.PI;
  const cell = (column = 0, row = 0) => box(column * 100 - 47, row * 100 - 47, 94, 94, 12);
  const arm = [2, 3, 4, 5, 6, 7].flatMap((row) => [cell(-1, row), cell(0, row), cell(1, row)]);
  const own = [cell(-1, 6), ...[2, 3, 4, 5, 6].map((row) => cell(0, row))];
  const slots = [1, 2, 3, 4].map(yardSlot).map(([column, row]) => circle(column * 100, row * 100, 68));
  return svg(
    "g",
    { transform: `translate(750 750) rotate(${angle})`, fill: quarterColour(quarter) },
    path("bd-pale", arm.join("")),
    path("bd-lane", own.join("")),
    path("bd-yard", `${box(-735, 165, 570, 570, 48)}M0 6l141 141h-282z`),
    path("bd-pale", box(-650, 250, 400, 400, 60)),
    path("bd-slot", slots.join("")),
    path("bd-way", "M-122 612l22-26 22 26"),
    path("bd-way", "M-22 712l22-26 22 26", { stroke: quarterColour(quarter) }),
  );
}

/** @type {(table: Table, layout: Layout) => SVGElement} What lies under the marks. */
export function ground(table, layout) {
  if (table.kind === "snakes") return snakesGround();
  if (table.kind === "ludo") {
    const quarters = [0, 1, 2, 3].map((quarter) => ludoQuarter(table, quarter));
    return svg("g", {}, path("bd-deep", box(0, 0, 1500, 1500, 12)), ...quarters);
  }
  return svg(
    "g",
    {},
    path("bd-pale", layout.turn ? "M400 0l400 400-400 400L0 400z" : box(0, 0, 800, 800)),
    path("bd-deep", outlines(layout, layout.rows.flat().filter(isDark))),
    ...(table.kind === "cards"
      ? bySuit(layout, (suit, cells) => path(`bd-tint bd-${suit}`, outlines(layout, cells)))
      : []),
  );
}

/** @type {(table: Table, layout: Layout, labelled: boolean) => SVGElement} What is printed over the marks. */
export function print(table, layout, labelled) {
  if (table.kind === "snakes") return snakesPrint(table, labelled);
  // A cell's suit is in the corner that no card covers.
  const corner = (cell = "") => [layout.centre(cell)[0] - 37, layout.centre(cell)[1] - 36];
  return svg(
    "g",
    {},
    ...(table.kind === "cards" ? bySuit(layout, (suit, cells) => pips(suit, 19, cells.map(corner))) : []),
    ...(labelled && table.kind !== "ludo" ? coordinates(table, layout) : []),
  );
}
