//! A search's budget. Each thing that it asks of a game has a price, roughly in step with its time.

use crate::game::Game;
use crate::{Action, Chance, Recall, Seat, State, Viewer};

const APPLY: i64 = 12;
const LIST: i64 = 8;
const REDEAL: i64 = 40;

/// The work that a search has left, and its own stream of chance.
pub(super) struct Work<'a> {
    left: i64,
    pub(super) chance: &'a mut Chance,
}

impl<'a> Work<'a> {
    pub(super) fn new(budget: i64, chance: &'a mut Chance) -> Self {
        Self { left: budget, chance }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left <= 0
    }

    /// A guess at the whole game, from what `seat` has seen.
    pub(super) fn guess(&mut self, state: &State, seat: Seat) -> Box<dyn Game> {
        self.left -= REDEAL;
        state.redeal(Viewer::Seat(seat), Recall::Seen, self.chance).game
    }

    pub(super) fn list(&mut self, game: &dyn Game, actions: &mut Vec<Action>) {
        actions.clear();
        game.legal(actions);
        self.left -= LIST + actions.len() as i64 / 4;
    }

    pub(super) fn apply(&mut self, game: &mut dyn Game, action: Action) {
        self.left -= APPLY;
        game.apply(action, self.chance);
    }

    pub(super) fn after(&mut self, game: &dyn Game, action: Action) -> Box<dyn Game> {
        let mut next = game.boxed();
        self.apply(&mut *next, action);
        next
    }
}
