//! How a bot answers an offer of a draw.

use super::work::Work;
use super::{Judge, alpha_beta};
use crate::{Chance, Seat, Setup, State};

/// The most that a bot may expect, and still take a draw.
const DEAD_LEVEL: f64 = 0.56;
/// What is spent on finding that out: about a millisecond.
const DRAW_BUDGET: i64 = 40_000;

/// Whether a bot in this seat takes a draw now, whoever is to act: at a table of two, in a game that is played
/// out, where it is not ahead. The answer depends only on what the seat has seen, and takes about a millisecond.
pub fn takes_draw(setup: &Setup, state: &State, seat: Seat) -> bool {
    let Some(mover) = state.turn().filter(|_| state.seats() == 2 && state.game.is_played_out()) else { return false };
    let (judge, mut chance, mut actions) = (Judge::of(setup), Chance::new(0), Vec::new());
    let mut work = Work::new(&*state.game, DRAW_BUDGET, &judge, &mut chance);
    let guess = work.guess(&*state.game, seat);
    work.list(&*guess, &mut actions);
    let lines = alpha_beta::lines(&*guess, mover, actions, 1, &mut work);
    lines.first().is_some_and(|line| DEAD_LEVEL >= if mover == seat { line.chance } else { 1.0 - line.chance })
}
