//! Where the pieces stand. The sets of cells and the tables of attacks are cozy-chess's.

use cozy_chess::{BitBoard, Color, File, Piece as Role, Square};

use crate::{Cell, Seat};

/// The pieces, as one set of cells for each role and one for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Board {
    roles: [BitBoard; Role::NUM],
    sides: [BitBoard; Color::NUM],
}

impl Board {
    pub(super) fn side(&self, side: Color) -> BitBoard {
        self.sides[side as usize]
    }

    pub(super) fn role(&self, role: Role) -> BitBoard {
        self.roles[role as usize]
    }

    pub(super) fn pieces(&self, side: Color, role: Role) -> BitBoard {
        self.side(side) & self.role(role)
    }

    pub(super) fn occupied(&self) -> BitBoard {
        self.sides[0] | self.sides[1]
    }

    /// A king is missing once it is taken in Double-Move, and until the Maharajah is placed.
    pub(super) fn king(&self, side: Color) -> Option<Square> {
        self.pieces(side, Role::King).next_square()
    }

    pub(super) fn role_at(&self, at: Square) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.role(role).has(at))
    }

    pub(super) fn piece_at(&self, at: Square) -> Option<(Color, Role)> {
        let side = if self.side(Color::White).has(at) { Color::White } else { Color::Black };
        self.role_at(at).map(|role| (side, role))
    }

    /// Puts a piece on an empty cell, or lifts it from the cell where it stands.
    pub(super) fn toggle(&mut self, side: Color, role: Role, at: Square) {
        self.roles[role as usize] ^= at.bitboard();
        self.sides[side as usize] ^= at.bitboard();
    }

    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        self.roles.iter().chain(&self.sides[..1]).map(|cells| cells.0)
    }

    pub(super) fn is_bare(&self, side: Color) -> bool {
        (self.side(side) - self.role(Role::King)).is_empty()
    }

    /// The usual test of material: whether a side could mate, if its opponent helped.
    pub(super) fn can_mate(&self, side: Color) -> bool {
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        let ours = self.side(side) - kings;
        if !ours.is_disjoint(pawns | rooks | queens) {
            true
        } else if !ours.is_disjoint(knights) {
            // A lone knight needs an enemy piece to wall the king in, and a queen there could take it.
            ours.len() > 1 || !(self.side(!side) - kings - queens).is_empty()
        } else {
            let one_shade = bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
            !ours.is_empty() && !(one_shade && (pawns | knights).is_empty())
        }
    }
}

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

/// A role's capital letter.
pub(super) fn letter(role: Role) -> u8 {
    b"PNBRQK"[role as usize]
}
