//! The 64 cells of the chessboard.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;
use crate::wire::write_ascii;

/// A cell from `a1` to `h8`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

written_as_string!(Cell, "A cell of the chessboard, a1 to h8.");

impl Cell {
    /// The cell on a file and a row, both counted from 0, if it is on the board.
    pub const fn new(file: u8, row: u8) -> Option<Self> {
        if file < 8 && row < 8 { Some(Self(row * 8 + file)) } else { None }
    }

    /// The cell with this [`index`](Self::index), modulo 64.
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index & 63)
    }

    /// Every cell, from `a1` along the rows to `h8`.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..64).map(Self)
    }

    /// 0 for `a1`, 1 for `b1`, and so on to 63 for `h8`.
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds check on a table of 64.
        (self.0 & 63) as usize
    }

    /// The file, from 0 for `a`.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The row, from 0.
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    /// Whether the cell is dark, as `a1` is.
    pub const fn is_dark(self) -> bool {
        (self.file() + self.row()).is_multiple_of(2)
    }

    /// The cell so many files and rows away, if it is on the board.
    pub const fn offset(self, files: i8, rows: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.row().wrapping_add_signed(rows))
    }

    pub(crate) const fn to_ascii(self) -> [u8; 2] {
        [b'a' + self.file(), b'1' + self.row()]
    }

    pub(crate) const fn from_ascii(name: &[u8]) -> Option<Self> {
        match *name {
            [file, row] => Self::new(file.wrapping_sub(b'a'), row.wrapping_sub(b'1')),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_ascii(f, &self.to_ascii())
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        Self::from_ascii(name.as_bytes()).ok_or(ParseError("a cell"))
    }
}
