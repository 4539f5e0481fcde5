// Reading an action's written form.

/**
 * @typedef {object} Action
 * @property {string} written
 * @property {string} kind `move`, `stay`, `place`, or the word that it starts with: `open`, `draw`, `resign`…
 * @property {string[]} cells The cells that it names, in order.
 * @property {string} [promotion] The capital letter of the piece chosen.
 * @property {number} [number] Of a stock or a token.
 */

/** @type {(written: string) => Action} */
export function parseAction(written) {
  const move = /^((?:[a-h][1-8]){2,})([qrbn])?$/.exec(written);
  if (move) {
    const cells = move[1].match(/../g) ?? [];
    if (cells.length === 2 && cells[0] === cells[1]) return { written, kind: "stay", cells: [cells[1]] };
    return { written, kind: "move", cells, promotion: move[2]?.toUpperCase() };
  }
  if (written.startsWith("@")) return { written, kind: "place", cells: [written.slice(1)] };
  const [kind, detail] = written.split(":");
  if (/^\d$/.test(detail)) return { written, kind, cells: [], number: Number(detail) };
  return { written, kind, cells: detail ? [detail] : [] };
}
