//! What a game tells the bots, beyond its rules.

use super::Features;
use crate::{Action, Seat};

/// The questions of a search. The answers may depend on hidden faces, so a bot asks them of a game that it has redealt.
pub(crate) trait Searched {
    /// How well the game stands for a seat, by a rule of thumb: higher is better, 0 is level, and 100 is about
    /// a pawn, a man or a card ahead. A game that has been learnt starts from this, and is judged by it no more.
    fn advantage(&self, seat: Seat) -> i32;

    /// Writes down what a [`Judge`](super::Judge) may learn from, as the seat to act sees it, and leaves the game
    /// as it was. At a table of several, `seat` is the one for whom the others count as a single rival.
    fn describe(&mut self, _seat: Seat, _features: &mut Features) {}

    /// What it costs, in a search's budget, to play an action and to work out the advantage.
    fn prices(&self) -> Prices {
        Prices { apply: 8, advantage: 2 }
    }

    /// Tells this position from the others of one search.
    fn hash(&self) -> u64 {
        0
    }

    /// Whether the last action rolled a die, or showed a face that not everyone knew.
    fn surprised(&self) -> bool {
        false
    }

    /// A hash of the faces or the throw that the last action showed to a seat.
    fn shown(&self, _seat: Seat) -> u64 {
        0
    }

    /// About how much advantage a legal action wins at once by taking or promoting: 0 for a quiet one, and less
    /// for one that loses the piece. The greatest are tried first.
    fn gain(&self, _action: Action) -> i32 {
        0
    }

    /// How many gains in a row are followed past a search's depth.
    fn exchanges(&self) -> i32 {
        0
    }

    /// Whether the seat to act must answer a check or make a capture, so that the position cannot be judged yet.
    fn is_forced(&self) -> bool {
        false
    }

    /// Whether a quiet action changes the advantage little, and is better than none.
    fn is_calm(&self) -> bool {
        false
    }

    /// Gives the turn away in a calm position, as no rule allows, to see what is threatened.
    fn skip_turn(&mut self) {}

    /// Whether the position has stood before, in a game that is drawn if it does so often.
    fn repeats(&self) -> bool {
        false
    }

    /// How far a patience seems from being solved, with every face known; none only if it cannot be.
    fn distance_to_solved(&self) -> Option<i32> {
        Some(0)
    }

    /// Whether so little is left, or so little has happened of late, that a level game is a dead one.
    fn is_played_out(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Prices {
    pub(crate) apply: i64,
    pub(crate) advantage: i64,
}

/// Adds a word to a hash: a folded multiplication, by which every bit of it bears on every bit of the result.
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// Tells an action from nearly every other of its position.
pub(super) fn code(action: Action) -> u16 {
    let pair = |kind: usize, from: usize, to: usize| (kind << 12 | from << 6 | to) as u16;
    match action {
        Action::Move(from, to) => pair(0, from.index(), to.index()),
        Action::Promote(from, to, role) => pair(1 + role as usize, from.index(), to.index()),
        Action::Route(route) => pair(5, 0, route.cells().iter().fold(0, |sum, cell| (sum * 61 + cell.index()) % 4093)),
        Action::Place(cell) => pair(6, cell.index(), cell.index()),
        Action::Open(cell) => pair(7, cell.index(), cell.index()),
        Action::Discard(cell) => pair(8, cell.index(), cell.index()),
        Action::Draw => pair(9, 0, 0),
        Action::DrawFrom(stock) => pair(9, 0, stock.into()),
        Action::Pass => pair(10, 1, 63),
        Action::Roll => pair(11, 0, 0),
        Action::Token(token) => pair(12, 0, token.into()),
    }
}
