//! A card, a piece or a token, as one viewer sees it.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Card, Seat};

/// What a viewer sees of one card, piece or token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is. Cards that are nobody's have a `deck` instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<Seat>,
    /// The deck, 1 or 2, of a card that is nobody's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<u8>,
    /// Missing where the viewer cannot see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face: Option<Face>,
    /// The card lies face down, although this viewer is told its face.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub down: bool,
    /// A part that the card plays, which everyone knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
}

impl Piece {
    /// A seat's piece or token, which everyone sees.
    pub(crate) fn open(owner: Seat, face: Face) -> Self {
        Self { owner: Some(owner), face: Some(face), ..Self::default() }
    }
}

/// The side of a card or piece that tells what it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Face {
    /// A card: `5R`.
    Card(Card),
    /// A piece's capital letter, or a token's number, in ASCII.
    Symbol(u8),
}

written_as_string!(Face, "A card as printed (5R, 50R), a piece's capital letter, or a token's number.");

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card(card) => card.fmt(f),
            Self::Symbol(ascii) => char::from(*ascii).fmt(f),
        }
    }
}

/// A part that a card plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// The card that the opponent is after.
    Target,
    /// The card that the opponent scores on.
    Base,
    /// It has been crowned.
    King,
    /// It has reached its place for good.
    Home,
    /// It never moves again.
    Frozen,
}
