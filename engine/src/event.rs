//! What the last entry did, so that a client that knows no rules can say why.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Cell, Seat, Spot};

/// One thing that happened. It names no face, and tells nothing of one that the viewer cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// The top card of `cell` was beaten. `by` is missing where it would tell of a hidden face.
    Beat {
        cell: Cell,
        #[serde(skip_serializing_if = "Option::is_none")]
        by: Option<Strength>,
    },
    /// An attack on `cell` failed, and the attacker left the board.
    Repelled { cell: Cell },
    /// The cards on `cells`, in order along their line, made a combination.
    Combination { cells: Vec<Cell>, pattern: Pattern },
    /// What stood on `cells` was taken.
    Taken { cells: Vec<Cell> },
    /// What stood on `cells` was cut off from the rest, and left the board.
    Isolated { cells: Vec<Cell> },
    /// A card that was opened on `cell`, or drawn, had no move and left the game.
    Stranded {
        #[serde(skip_serializing_if = "Option::is_none")]
        cell: Option<Cell>,
    },
    /// The piece on `cell` was crowned or promoted.
    Crowned { cell: Cell },
    /// `seat` scored `points` on `cell`.
    Scored { seat: Seat, cell: Cell, points: u8 },
    /// `seat` had no move, and its turn passed.
    Skipped { seat: Seat },
    /// `seat` threw `value` in the roll-off that sets the order.
    RollOff { seat: Seat, value: u8 },
    /// `seat` threw `value`.
    Rolled { seat: Seat, value: u8 },
    /// A token climbed a ladder.
    Ladder { from: Spot, to: Spot },
    /// A token slid down a snake.
    Snake { from: Spot, to: Spot },
    /// A token of `seat` went back to its yard.
    SentBack { seat: Seat, from: Spot },
}

/// Why one card beat another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Strength {
    /// It has the cell's suit, and the other has not.
    Trump,
    /// Its rank is higher.
    Rank,
    /// The ranks are equal, which beats at this table.
    Equal,
}

/// What the cards of a combination have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pattern {
    /// One rank.
    Rank,
    /// One suit.
    Suit,
    /// Ranks that rise or fall by one.
    Run,
    /// Nothing: five or more cards in a line.
    Line,
}
