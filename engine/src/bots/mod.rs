//! Bots for every game. A level is a budget of work and never of time, and the searches use only
//! arithmetic that IEEE 754 defines exactly, so a bot makes the same choice on any machine.

mod alpha_beta;
mod draws;
mod duel;
mod judge;
mod ladder;
mod mcts;
mod network;
mod search;
mod searched;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod training;
mod weights;
mod work;

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Chance, ParseError, Seed, Setup, State};
pub use draws::takes_draw;
pub use duel::{Duel, Forecasts};
pub use judge::Judge;
pub use ladder::Step;
pub(crate) use network::Features;
pub use search::{Analysis, Line, Search};
pub(crate) use searched::{Prices, Searched, mix};
pub use solver::{Solution, Solver};
pub use training::Training;
pub(crate) use work::final_score;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Any legal action, each as likely.
    Random,
    /// Barely looks ahead, and overlooks much.
    Easy,
    /// Thinks for about 20 ms on one core.
    Medium,
    /// Thinks for about half a second on one core.
    Hard,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Self; 4] = [Self::Random, Self::Easy, Self::Medium, Self::Hard];

    /// The action that this bot plays for the seat to act, or none once the match is over. It depends
    /// only on the seed and on what that seat has seen. Give each move a seed of its own, and never the
    /// match's.
    pub fn choose(self, setup: &Setup, state: &State, seed: Seed) -> Option<Action> {
        self.choose_with(setup, state, &mut Chance::new(seed))
    }

    pub(crate) fn choose_with(self, setup: &Setup, state: &State, chance: &mut Chance) -> Option<Action> {
        match self.step() {
            Some(step) => Search::new(setup, step).choose(state, chance),
            None => match state.legal()[..] {
                [] => None,
                [only] => Some(only),
                ref actions => chance.pick(actions),
            },
        }
    }

    /// The step of the ladder that it names. `random` is none.
    pub const fn step(self) -> Option<Step> {
        [None, Some(Step::EASY), Some(Step::MEDIUM), Some(Step::HARD)][self as usize]
    }

    const fn name(self) -> &'static str {
        ["random", "easy", "medium", "hard"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let level = Self::ALL.into_iter().find(|level| level.name() == name);
        level.ok_or(ParseError("a bot's level: random, easy, medium or hard"))
    }
}
