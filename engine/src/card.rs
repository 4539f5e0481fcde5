//! The two decks of 32 cards.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// A suit, named for its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// Hearts, `R`.
    Red,
    /// Diamonds, `Y`.
    Yellow,
    /// Clubs, `G`.
    Green,
    /// Spades, `B`.
    Blue,
}

impl Suit {
    /// The four suits.
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Green, Self::Blue];

    /// The letter printed on a card.
    pub const fn letter(self) -> char {
        ['R', 'Y', 'G', 'B'][self as usize]
    }
}

/// One of the two decks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Deck {
    /// Printed 1 to 8.
    First,
    /// Printed 10 to 80, and compared as 1 to 8.
    Second,
}

impl Deck {
    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// A card's face, written as printed: `5R`, `50R`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

written_as_string!(Card, "A card as printed: a rank, 1 to 8 or 10 to 80, and a suit, R, Y, G or B.");

impl Card {
    /// The card of a rank from 1 to 8.
    pub(crate) const fn new(deck: Deck, suit: Suit, rank: u8) -> Self {
        Self((deck as u8) << 5 | (suit as u8) << 3 | (rank.wrapping_sub(1) & 7))
    }

    /// The card with this [`index`](Self::index), modulo 64.
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index & 63)
    }

    /// From 0 to 63: by deck, then suit, then rank.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The rank as it compares, from 1 to 8.
    pub const fn rank(self) -> u8 {
        (self.0 & 7) + 1
    }

    /// The rank as it is printed: tenfold in the second deck.
    pub const fn printed_rank(self) -> u8 {
        match self.deck() {
            Deck::First => self.rank(),
            Deck::Second => self.rank() * 10,
        }
    }

    /// The suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 >> 3 & 3) as usize]
    }

    /// The deck.
    pub const fn deck(self) -> Deck {
        if self.0 & 32 == 0 { Deck::First } else { Deck::Second }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.printed_rank(), self.suit().letter())
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(face: &str) -> Result<Self, ParseError> {
        const NO_CARD: ParseError = ParseError("a card");
        let (deck, rank, letter) = match *face.as_bytes() {
            [rank @ b'1'..=b'8', letter] => (Deck::First, rank, letter),
            [rank @ b'1'..=b'8', b'0', letter] => (Deck::Second, rank, letter),
            _ => return Err(NO_CARD),
        };
        let suit = Suit::ALL.into_iter().find(|suit| suit.letter() == char::from(letter)).ok_or(NO_CARD)?;
        Ok(Self::new(deck, suit, rank - b'0'))
    }
}
