//! Alpha-beta with iterative deepening and quiescence, for two seats with nothing hidden.
//!
//! Depth counts actions. A score is always for the seat to act, so it changes sign only when the turn does.

use std::cmp::Reverse;

use super::Work;
use crate::game::Game;
use crate::{Action, Seat};

const WIN: i32 = 1_000_000;
const DEEPEST: i32 = 40;
/// How many captures in a row are followed past the nominal depth.
const CAPTURES: i32 = 6;
/// How much more than its gain a capture may be worth.
const MARGIN: i32 = 200;

pub(super) fn choose(game: &dyn Game, seat: Seat, mut actions: Vec<Action>, work: Work) -> Option<Action> {
    // Of equal actions the first is kept, so the shuffle is what varies the bot's play.
    work.chance.shuffle(&mut actions);
    let mut search = Search { work, cutoffs: vec![0; 2 * SLOTS], buffers: Vec::new(), may_stop: false };
    for depth in 1..=DEEPEST {
        let mut best = -WIN;
        for index in 0..actions.len() {
            let next = search.work.after(game, actions[index]);
            let Some(score) = search.scout(&*next, seat, Window { alpha: best, beta: WIN }, depth - 1, 1, index) else {
                return actions.first().copied();
            };
            if score > best {
                best = score;
                actions[..=index].rotate_right(1);
            }
        }
        if best.abs() > WIN / 2 {
            break;
        }
        search.may_stop = true;
    }
    actions.first().copied()
}

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

struct Search<'a> {
    work: Work<'a>,
    /// By seat and action, how much searching that action has saved elsewhere.
    cutoffs: Vec<i32>,
    buffers: Vec<Vec<Action>>,
    /// The first pass always finishes, whatever the budget.
    may_stop: bool,
}

const SLOTS: usize = 64 * 64;

fn slot(seat: Seat, action: Action) -> usize {
    let cells = match action {
        Action::Move(from, to) | Action::Promote(from, to, _) => from.index() * 64 + to.index(),
        Action::Place(cell) => cell.index() * 65,
        _ => 0,
    };
    seat.index() % 2 * SLOTS + cells
}

impl Search<'_> {
    /// Scores the game after a seat's `index`th action. All but the first are expected to be worse,
    /// which is cheaper to prove with a closed window, and for a late one at less depth.
    fn scout(
        &mut self,
        game: &dyn Game,
        seat: Seat,
        window: Window,
        depth: i32,
        ply: i32,
        index: usize,
    ) -> Option<i32> {
        if index > 0 && depth > 0 {
            let closed = Window { beta: window.alpha + 1, ..window };
            let reduction = i32::from(index >= 6 && depth >= 3 && ply > 1);
            let score = self.score(game, seat, closed, depth - reduction, ply)?;
            if score <= window.alpha || (reduction == 0 && score >= window.beta) {
                return Some(score);
            }
        }
        self.score(game, seat, window, depth, ply)
    }

    /// What a game is worth to `seat`, whoever is to act; none if the budget ran out.
    fn score(&mut self, game: &dyn Game, seat: Seat, window: Window, depth: i32, ply: i32) -> Option<i32> {
        let Some(mover) = game.turn() else {
            let winner = game.result()?.winners.first().copied();
            return Some(winner.map_or(0, |winner| if winner == seat { WIN - ply } else { ply - WIN }));
        };
        if self.may_stop && self.work.is_spent() {
            return None;
        }
        let (sign, window) =
            if mover == seat { (1, window) } else { (-1, Window { alpha: -window.beta, beta: -window.alpha }) };
        let mut actions = self.buffers.pop().unwrap_or_default();
        self.work.list(game, &mut actions);
        let score = self.best(game, mover, &mut actions, window, depth, ply);
        self.buffers.push(actions);
        score.map(|score| sign * score)
    }

    fn best(
        &mut self,
        game: &dyn Game,
        seat: Seat,
        actions: &mut Vec<Action>,
        mut window: Window,
        depth: i32,
        ply: i32,
    ) -> Option<i32> {
        let mut best = -WIN;
        if depth <= -CAPTURES {
            return Some(game.advantage(seat));
        }
        // Past the depth only captures are tried, and a seat may decline them unless they are compulsory.
        if depth <= 0 && actions.iter().any(|&action| game.gain(action) == 0) {
            best = game.advantage(seat);
            if best >= window.beta {
                return Some(best);
            }
            window.alpha = window.alpha.max(best);
            let needed = (window.alpha - best - MARGIN).max(0);
            actions.retain(|&action| game.gain(action) > needed);
        }
        actions.sort_by_cached_key(|&action| Reverse((game.gain(action), self.cutoffs[slot(seat, action)])));
        for (index, &action) in actions.iter().enumerate() {
            let next = self.work.after(game, action);
            best = best.max(self.scout(&*next, seat, window, depth - 1, ply + 1, index)?);
            if best >= window.beta {
                self.cutoffs[slot(seat, action)] += depth.max(0).pow(2);
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        Some(best)
    }
}
