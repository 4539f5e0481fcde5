//! The cards that a game is played with: decks, short decks and groups.

use std::ops::BitOr;

use super::cells::Bits;
use crate::{Card, Seat};

const DECK: u64 = 0xFFFF_FFFF;
/// Odd red and green, even yellow and blue.
const SOUTH_GROUP: u64 = 0xAA55_AA55;

/// A set of faces, each with the side that its back shows. Cards that are nobody's side with their deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pack([u64; 2]);

impl Pack {
    pub(crate) const BOTH_DECKS: Self = Self([DECK, DECK << 32]);

    const fn of(side: Seat, faces: u64) -> Self {
        Self(if side.0 == 0 { [faces, 0] } else { [0, faces] })
    }

    pub(super) const fn single(side: Seat, face: Card) -> Self {
        Self::of(side, 1 << face.index())
    }

    /// South's is the first deck, and North's the second.
    pub(crate) const fn deck(side: Seat) -> Self {
        Self::BOTH_DECKS.side(side)
    }

    /// The ranks 1 to 4 of a side's deck.
    pub(crate) const fn short(side: Seat) -> Self {
        Self::deck(side).up_to(4)
    }

    /// A side's half of the first deck.
    pub(crate) const fn group(side: Seat) -> Self {
        Self([SOUTH_GROUP, DECK & !SOUTH_GROUP]).side(side)
    }

    /// The ranks from 1 to `highest`.
    pub(crate) const fn up_to(self, highest: u8) -> Self {
        let ranks = 0x0101_0101_0101_0101 * ((1 << highest) - 1);
        Self([self.0[0] & ranks, self.0[1] & ranks])
    }

    pub(super) const fn side(self, side: Seat) -> Self {
        Self::of(side, self.0[side.index() & 1])
    }

    /// The faces that a side does not hold yet of the group that its faces are from.
    pub(super) const fn rest_of_group(self, side: Seat) -> Self {
        let held = self.0[side.index() & 1];
        Self::of(side, if held & SOUTH_GROUP != 0 { SOUTH_GROUP } else { DECK & !SOUTH_GROUP } & !held)
    }

    pub(crate) fn faces(self) -> impl Iterator<Item = Card> {
        Bits(self.0[0] | self.0[1]).map(Card::from_index)
    }

    /// Every card with its side, in a fixed order.
    pub(super) fn cards(self) -> impl Iterator<Item = (Seat, Card)> {
        Seat::all(2).flat_map(move |side| self.side(side).faces().map(move |face| (side, face)))
    }
}

impl BitOr for Pack {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}
