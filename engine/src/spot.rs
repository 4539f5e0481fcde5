//! Where a piece can stand, on any of the boards.

use std::fmt;

use crate::{Cell, Seat};

/// A key of a view's `cells`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// A cell of the chessboard: `e4`.
    Cell(Cell),
    /// A square of Snakes and Ladders, `1` to `100`; `0` is off the board.
    Square(u8),
    /// Where a seat's Ludo tokens wait: `yard0`.
    Yard(Seat),
    /// A cell of the Ludo ring, `ring0` to `ring51`, clockwise from seat 0's start. Seat `n` starts
    /// on `13 n`, except that at a table of two, seat 1 starts on 26.
    Ring(u8),
    /// A step, 1 to 5, of a seat's Ludo home column: `column0-1`.
    Column(Seat, u8),
    /// Where a seat's Ludo tokens finish: `home0`.
    Home(Seat),
}

written_as_string!(
    Spot,
    "A place on the board: e4; 0 to 100 in Snakes and Ladders; yard0, ring0, column0-1 or home0 in Ludo."
);

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Square(number) => number.fmt(f),
            Self::Yard(seat) => write!(f, "yard{seat}"),
            Self::Ring(number) => write!(f, "ring{number}"),
            Self::Column(seat, step) => write!(f, "column{seat}-{step}"),
            Self::Home(seat) => write!(f, "home{seat}"),
        }
    }
}
