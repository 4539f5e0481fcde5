//! Sets of cells, one bit each.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Sub, SubAssign};

use crate::{Cell, Seat};

/// A set of cells. It iterates from `a1` along the rows to `h8`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cells(pub(super) u64);

impl Cells {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(!0);
    pub(crate) const DARK: Self = Self(0xAA55_AA55_AA55_AA55);
    pub(crate) const LIGHT: Self = Self(!Self::DARK.0);
    /// From a1 to d4.
    pub(crate) const QUARTER: Self = Self(0x0F0F_0F0F);

    pub(crate) const fn of(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    /// A row, counted from 0 as [`Cell::row`] does.
    pub(crate) const fn row(row: u8) -> Self {
        Self(0xFF << (8 * (row & 7)))
    }

    /// A file, counted from 0.
    pub(crate) const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << (file & 7))
    }

    /// The rows `first` to `last` as a seat counts them: its own edge is 1, and the far row is 8.
    pub(crate) const fn rows(seat: Seat, first: u8, last: u8) -> Self {
        let south = (!0 << (8 * (first - 1))) & (!0 >> (8 * (8 - last)));
        Self(if seat.0 == 0 { south } else { u64::swap_bytes(south) })
    }

    pub(crate) const fn half(seat: Seat) -> Self {
        Self::rows(seat, 1, 4)
    }

    pub(crate) const fn far_half(seat: Seat) -> Self {
        Self::rows(seat, 5, 8)
    }

    pub(crate) const fn far_row(seat: Seat) -> Self {
        Self::rows(seat, 8, 8)
    }

    /// The dark cells for South, and the light ones for North.
    pub(crate) const fn shade(seat: Seat) -> Self {
        if seat.0 == 0 { Self::DARK } else { Self::LIGHT }
    }

    /// The rows that are farther from a seat than this cell is.
    pub(crate) const fn beyond(seat: Seat, cell: Cell) -> Self {
        let shift = 8 * cell.row();
        Self(if seat.0 == 0 { !0 << 8 << shift } else { !(!0 << shift) })
    }

    pub(crate) const fn contains(self, cell: Cell) -> bool {
        self.0 & Self::of(cell).0 != 0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two sets have a cell in common.
    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// How many cells there are, signed because most counts become scores.
    pub(crate) const fn len(self) -> i32 {
        self.0.count_ones() as i32
    }

    pub(crate) fn first(self) -> Option<Cell> {
        self.into_iter().next()
    }

    /// These cells if the condition holds, and otherwise none.
    pub(crate) const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// These cells, or failing that the others.
    pub(crate) const fn or(self, others: Self) -> Self {
        if self.is_empty() { others } else { self }
    }

    pub(crate) fn filter(self, keep: impl Fn(Cell) -> bool) -> Self {
        self.into_iter().filter(|&cell| keep(cell)).collect()
    }
}

impl Cell {
    /// A seat's royal cell: e1 or e8.
    pub(crate) const fn royal(seat: Seat) -> Self {
        Self::from_index(if seat.0 == 0 { 4 } else { 60 })
    }

    /// The cell of this name, for constants.
    pub(crate) const fn named(name: &[u8; 2]) -> Self {
        Self::from_index((name[1] - b'1') * 8 + name[0] - b'a')
    }

    /// How many rows lie between this cell and a seat's own edge: 0 to 7.
    pub(crate) const fn advance(self, seat: Seat) -> i32 {
        (if seat.0 == 0 { self.row() } else { 7 - self.row() }) as i32
    }

    /// How many king's steps lead to another cell.
    pub(crate) fn distance(self, other: Self) -> i32 {
        self.file().abs_diff(other.file()).max(self.row().abs_diff(other.row())).into()
    }
}

/// The places of the bits that are set, lowest first.
#[derive(Clone)]
pub(crate) struct Bits(pub(super) u64);

impl Iterator for Bits {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

/// The cells of a set, in order.
#[derive(Clone)]
pub(crate) struct Iter(Bits);

impl Iterator for Iter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.0.next().map(Cell::from_index)
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = Iter;

    fn into_iter(self) -> Iter {
        Iter(Bits(self.0))
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self::of(cell)
    }
}

impl From<Option<Cell>> for Cells {
    fn from(cell: Option<Cell>) -> Self {
        cell.map_or(Self::NONE, Self::of)
    }
}

impl<C: Into<Cells>> FromIterator<C> for Cells {
    fn from_iter<I: IntoIterator<Item = C>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part)
    }
}

/// An operator of sets whose right side may also be one cell.
macro_rules! operator {
    ($trait:ident $method:ident $(, $assign_trait:ident $assign:ident)?: |$a:ident, $b:ident| $bits:expr) => {
        impl<C: Into<Cells>> $trait<C> for Cells {
            type Output = Self;

            #[inline]
            fn $method(self, other: C) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }

        $(impl<C: Into<Cells>> $assign_trait<C> for Cells {
            #[inline]
            fn $assign(&mut self, other: C) {
                *self = self.$method(other);
            }
        })?
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign: |a, b| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign: |a, b| a & b);
operator!(Sub sub, SubAssign sub_assign: |a, b| a & !b);
operator!(BitXor bitxor: |a, b| a ^ b);

impl Not for Cells {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
