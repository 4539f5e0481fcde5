//! No card is made or lost.

use super::Check;
use super::playout::Entry;
use super::views::in_sight;
use crate::{Action, Board, Card, Chance, Recall, Setup, State, View, Viewer};

/// The cards of a match, and how many of them are still in play.
pub(super) struct Census {
    cards: Vec<Card>,
    in_play: usize,
}

fn cards(state: &State) -> Vec<Card> {
    let mut cards = state.game.census();
    cards.sort_unstable();
    cards
}

fn in_play(view: &View) -> usize {
    in_sight(view).count() + view.stocks.iter().map(|&size| usize::from(size)).sum::<usize>()
}

impl Census {
    pub(super) fn new(setup: &Setup, state: &State) -> Result<Self, String> {
        let cards = cards(state);
        ensure!(cards.is_empty() != (setup.descriptor().board == Board::Cards), "the census is {cards:?}");
        ensure!(cards.is_sorted_by(|a, b| a < b), "a card is dealt twice: {cards:?}");
        Ok(Self { cards, in_play: in_play(&state.view(Viewer::AllSeeing)) })
    }

    /// Counts the cards after an entry, both as the game keeps them and as a replay shows them.
    pub(super) fn check(&mut self, entry: Entry, state: &State) -> Check {
        let (now, view) = (cards(state), state.view(Viewer::AllSeeing));
        ensure!(now == self.cards, "the cards {:?} become {now:?}", self.cards);
        let (before, after) = (self.in_play, in_play(&view));
        ensure!(after <= before, "the {before} cards in play become {after}");
        let accounted =
            !view.events.is_empty() || matches!(entry, Entry::Retire(..) | Entry::Act(_, Action::Discard(_)));
        ensure!(after == before || accounted, "{} cards leave, and no event tells of it", before - after);
        self.in_play = after;
        Ok(())
    }

    pub(super) fn check_redeal(&self, state: &State, chance: &mut Chance) -> Check {
        let redealt = cards(&state.redeal(Viewer::Spectator, Recall::InSight, chance));
        ensure!(redealt == self.cards, "a redeal turns the cards {:?} into {redealt:?}", self.cards);
        Ok(())
    }
}
