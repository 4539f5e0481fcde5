// Chess for the peers: checked by chess.js, or with RULES=none taken on trust.
const { Chess } = require("chess.js");

const checked = process.env.RULES !== "none";
const cellsOf = (chess) =>
  Object.fromEntries(
    chess
      .board()
      .flat()
      .filter(Boolean)
      .map((p) => [p.square, p.color + p.type]),
  );

exports.startCells = () => cellsOf(new Chess());
exports.startFen = new Chess().fen();

/** Plays `uci` on `cells` ({get, set, delete}); returns the next FEN, and throws if it is illegal. */
exports.play = (cells, fen, uci) => {
  const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
  if (checked) {
    const chess = new Chess(fen);
    chess.move({ from, to });
    fen = chess.fen();
  }
  cells.set(to, cells.get(from));
  cells.delete(from);
  return fen;
};
