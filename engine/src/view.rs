//! What one viewer sees. A view is built up from what may be seen; a state has no way onto the wire.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::{Card, Cell, Event, Outcome, Piece, Seat, Spot};

/// The table as one viewer sees it now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The occupied cells, each a stack, top first.
    #[schemars(with = "BTreeMap<String, Vec<Piece>>")]
    pub cells: Stacks,
    /// The seat to act. The result replaces it at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<Seat>,
    /// A drawn card, or a piece waiting to be placed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Piece>,
    /// The cell of the card that the player has opened and is committed to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opened: Option<Cell>,
    /// The cell of a king in check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Cell>,
    /// The throw that the seat to act has yet to use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub die: Option<u8>,
    /// How many moves are left in this turn, where a turn has a fixed number of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_left: Option<u8>,
    /// How many more turns without progress would end the match, once that is 20 or fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiet_left: Option<u16>,
    /// How many cards each stock holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stocks: Vec<u8>,
    /// The score so far by seat, where it depends on no hidden face.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<i32>,
    /// The seats that have left a table of several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<Seat>,
    /// Faces that the last entry showed to this viewer and that are no longer to be seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<Shown>,
    /// What the last entry did, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    /// How the match ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
}

/// A face that was shown and is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Shown {
    /// Where it was shown; missing for a card that was drawn and never reached the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// The face.
    pub face: Card,
}

/// Every card of a card game as dealt, before any is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Deal {
    /// As in a view, with every face.
    #[schemars(with = "BTreeMap<String, Vec<Piece>>")]
    pub cells: Stacks,
    /// The faces of each stock, top first.
    pub stocks: Vec<Vec<Card>>,
}

/// The stacks on a board, in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stacks(Vec<(Spot, Piece)>);

/// One stack of [`Stacks`], never empty.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Run<'a>(&'a [(Spot, Piece)]);

impl Stacks {
    /// The stack on a spot, top first.
    pub fn at(&self, spot: impl Into<Spot>) -> impl Iterator<Item = Piece> {
        let spot = spot.into();
        self.iter().filter(move |&(at, _)| at == spot).map(|(_, piece)| piece)
    }

    /// Every piece with its spot, each stack top first.
    pub fn iter(&self) -> impl Iterator<Item = (Spot, Piece)> {
        self.0.iter().copied()
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = (Spot, Run<'_>)> {
        self.0.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, Run(run)))
    }
}

/// Gathers pieces into stacks. Those on one spot must come top first.
impl FromIterator<(Spot, Piece)> for Stacks {
    fn from_iter<I: IntoIterator<Item = (Spot, Piece)>>(pieces: I) -> Self {
        let mut all = Vec::with_capacity(32);
        all.extend(pieces);
        all.sort_by_key(|&(spot, _)| spot);
        Self(all)
    }
}

impl Serialize for Stacks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.runs())
    }
}

impl Serialize for Run<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(_, piece)| piece))
    }
}
