// A review's graph: how the chances went, move by move.

import { svg } from "../board/dom.js";
import { t } from "../lib/language.js";

/** @import { ReviewedMove } from "#protocol" */

const [WIDTH, HEIGHT] = [300, 80];

/**
 * A seat's chance before each move. Between two, the other's turns tell it too; at a table of several they do not.
 * @param {ReviewedMove[]} moves @param {number} seat @param {number} seats
 */
function chancesOf(moves, seat, seats) {
  return moves
    .map((move, index) => ({ move, index, chance: move.by === seat ? move.chance : 1 - move.chance }))
    .filter(({ move }) => move.by === seat || seats === 2);
}

/**
 * @param {ReviewedMove[]} moves @param {{seat: number, seats: number, name: string}} whose
 * @param {(move: ReviewedMove) => void} choose
 */
export function chanceGraph(moves, { seat, seats, name }, choose) {
  const x = (/** @type {number} */ index) => 3 + (index * (WIDTH - 6)) / Math.max(moves.length - 1, 1);
  const y = (/** @type {number} */ chance) => 3 + (1 - chance) * (HEIGHT - 6);
  const points = chancesOf(moves, seat, seats);
  const line = points.map(({ index, chance }) => `${x(index).toFixed(1)},${y(chance).toFixed(1)}`).join(" ");
  const label = t(`The chances of ${name}, move by move`, `Шансы по ходам: ${name}`);
  const graph = svg("svg", { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  const ends = [points.at(-1), points[0]].map((point) => `${x(point?.index ?? 0)},${y(0.5)}`).join(" ");
  const here = svg("line", { class: "here", y1: 0, y2: HEIGHT, x1: -9, x2: -9 });
  graph.append(
    svg("polygon", { points: `${line} ${ends}` }),
    svg("line", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    svg("polyline", { points: line }),
    ...points
      .filter(({ move }) => move.better)
      .map(({ index, chance }) => svg("circle", { cx: x(index), cy: y(chance), r: 3 })),
    here,
  );
  graph.addEventListener("click", (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const move = moves[Math.round((((event.clientX - left) / width) * WIDTH - 3) / (x(1) - x(0)))];
    if (move) choose(move);
  });
  return {
    element: graph,
    /** Marks the position before the move with this index. @param {number} index */
    mark(index) {
      for (const end of ["x1", "x2"]) here.setAttribute(end, `${index < 0 ? -9 : x(index)}`);
    },
  };
}
