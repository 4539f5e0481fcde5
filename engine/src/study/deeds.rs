//! What an action would do, as far as the seat to act can tell.

use crate::{Action, Board, Cell, Chance, Event, Piece, Recall, Seat, Spot, State, View, Viewer};

/// An action, tried in a guess at the hidden faces.
pub(super) struct Deed {
    pub(super) action: Action,
    pub(super) mover: Seat,
    /// What the seat that is being taught sees before it, and after.
    pub(super) before: View,
    pub(super) after: View,
    pub(super) next: State,
}

/// A state that a seat cannot tell from this one. It depends on no face that the seat has not seen.
pub(super) fn guess(state: &State, seat: Seat, number: u64) -> State {
    state.redeal(Viewer::Seat(seat), Recall::Seen, &mut Chance::new(number))
}

impl Deed {
    /// None if the action shows a new face or rolls, so that what it does is not known. It must be legal.
    pub(super) fn of(state: &State, action: Action, pupil: Seat) -> Option<Self> {
        let (mover, mut next) = (state.turn()?, state.clone());
        next.game.apply(action, &mut next.chance);
        let view = |state: &State| state.view(Viewer::Seat(pupil));
        let is_known = !next.game.surprised() || next.turns() > state.turns() && only_draws(&view(&next));
        is_known.then(|| Self { action, mover, before: view(state), after: view(&next), next })
    }

    pub(super) fn from(&self) -> Option<Cell> {
        ends(self.action).0
    }

    pub(super) fn to(&self) -> Option<Cell> {
        ends(self.action).1
    }

    /// The top pieces, other than the mover's own, that it takes or covers.
    pub(super) fn victims(&self, board: Board) -> Vec<(Cell, Piece)> {
        let is_named = |cell: &Cell| {
            self.after.events.iter().any(|event| match event {
                Event::Beat { cell: beaten, .. } => beaten == cell,
                Event::Taken { cells } | Event::Isolated { cells } => cells.contains(cell),
                _ => false,
            })
        };
        let victim = |cell: Cell| {
            let piece = self.before.cells.at(cell).next().filter(|piece| piece.owner != Some(self.mover))?;
            let is_gone = self.after.cells.at(cell).next().is_none_or(|now| now != piece) || Some(cell) == self.to();
            (is_gone && Some(cell) != self.from() && (board != Board::Cards || is_named(&cell)))
                .then_some((cell, piece))
        };
        Cell::all().filter_map(victim).collect()
    }

    pub(super) fn top_after(&self, cell: Cell) -> Option<Piece> {
        self.after.cells.at(Spot::Cell(cell)).next()
    }
}

/// Whether the one new face is that of the card that the next turn begins with.
fn only_draws(after: &View) -> bool {
    after.hand.is_some() && after.shown.is_empty() && !after.stocks.is_empty()
}

/// The cell that an action leaves, and the one that it ends on.
pub(super) fn ends(action: Action) -> (Option<Cell>, Option<Cell>) {
    match action {
        Action::Move(from, to) | Action::Promote(from, to, _) => (Some(from), Some(to)),
        Action::Route(route) => (route.cells().first().copied(), route.cells().last().copied()),
        Action::Place(to) => (None, Some(to)),
        Action::Open(from) | Action::Discard(from) => (Some(from), None),
        _ => (None, None),
    }
}
