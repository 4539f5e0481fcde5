//! The suit and rank of a cell. That the suits change on the middle line is reconstructed.

use super::cells::Cells;
use crate::{Card, Cell, Suit};

impl Cell {
    /// The suit that is trump here: `R Y G B B G Y R` on rows 1 to 4, and `B G Y R R Y G B` beyond.
    pub(crate) const fn suit(self) -> Suit {
        let from_edge = if self.file() < 4 { self.file() } else { 7 - self.file() };
        Suit::ALL[(if self.row() < 4 { from_edge } else { 3 - from_edge }) as usize]
    }
}

static SUITED: [Cells; 4] = {
    let mut suited = [Cells::NONE; 4];
    let mut index = 0;
    while index < 64 {
        suited[Cell::from_index(index).suit() as usize].0 |= 1 << index;
        index += 1;
    }
    suited
};

impl Cells {
    /// The cells where a suit is trump.
    pub(crate) fn suited(suit: Suit) -> Self {
        SUITED[suit as usize]
    }

    /// The two cells of a card's suit and rank.
    pub(crate) fn identical(face: Card) -> Self {
        Self::suited(face.suit()) & Self::row(face.rank() - 1)
    }
}
