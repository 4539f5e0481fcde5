//! Sets of cells, for chess and draughts. The type and its tables are cozy-chess's, and seat 0 is its White.

use cozy_chess::{BitBoard, Color, File, Square};

use crate::{Cell, Seat};

/// A step of one cell, in files and rows, as White makes it. Black's is its reverse.
pub(super) type Step = (i8, i8);

/// Where a side's step leads from each of the cells.
#[inline]
pub(super) fn stepped(cells: BitBoard, (files, rows): Step, side: Color) -> BitBoard {
    let (files, rows) = if side == Color::White { (files, rows) } else { (-files, -rows) };
    let staying = match files {
        1 => cells - File::H.bitboard(),
        -1 => cells - File::A.bitboard(),
        _ => cells,
    };
    let by = files + 8 * rows;
    BitBoard(if by > 0 { staying.0 << by } else { staying.0 >> -by })
}

/// Where any of a side's steps leads from any of the cells.
#[inline]
pub(super) fn reached(cells: BitBoard, steps: &[Step], side: Color) -> BitBoard {
    steps.iter().fold(BitBoard::EMPTY, |all, &step| all | stepped(cells, step, side))
}

pub(super) fn count(cells: BitBoard) -> i32 {
    cells.len() as i32
}

/// In a king's steps.
pub(super) fn distance(one: Square, other: Square) -> i32 {
    (one.file() as i32 - other.file() as i32).abs().max((one.rank() as i32 - other.rank() as i32).abs())
}

/// The cells of the same shade as this one.
pub(super) fn shade(at: Square) -> BitBoard {
    if BitBoard::DARK_SQUARES.has(at) { BitBoard::DARK_SQUARES } else { BitBoard::LIGHT_SQUARES }
}

pub(super) fn cell(square: Square) -> Cell {
    Cell::from_index(square as u8)
}

pub(super) fn square(cell: Cell) -> Square {
    Square::index(cell.index())
}

pub(super) fn seat(side: Color) -> Seat {
    Seat(side as u8)
}

pub(super) fn side_of(seat: Seat) -> Color {
    if seat == Seat(0) { Color::White } else { Color::Black }
}
