//! What the bots have learnt of a game, and how it is stored.

use super::network::{Features, Network};
use super::weights;
use crate::game::Game;
use crate::{Descriptor, Seat, Setup};

/// How many points of advantage multiply the odds by e.
pub(super) const POINTS: f32 = 200.0;

/// The options that change what a player is after, or how cards are won. Each of their settings is learnt apart.
const GOAL_OPTIONS: [&str; 8] = ["mode", "goal", "giveaway", "score", "end", "principle", "take", "onto"];

/// Tells how a position stands. It is either learnt, or the game's own rule of thumb.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judge(pub(super) Option<Network>);

impl Judge {
    /// The judge that the bots use at this table.
    pub(crate) fn of(setup: &Setup) -> Self {
        Self::from_weights(weights::of(setup.descriptor().id), setup)
    }

    /// The judge for this table in a game's file of weights, or the rule of thumb if the file has none.
    pub fn from_weights(file: &[u8], setup: &Setup) -> Self {
        let goal = Self::goal(setup);
        Self(entries(file).find(|&(name, _)| name == goal.as_bytes()).and_then(|(_, stored)| Network::read(stored)))
    }

    /// A game's file of weights, with this judge in place of any that it had for this table.
    pub fn into_weights(self, file: &[u8], setup: &Setup) -> Vec<u8> {
        let (goal, mut stored) = (Self::goal(setup), Vec::new());
        let mut all: Vec<_> = entries(file).filter(|&(name, _)| name != goal.as_bytes()).collect();
        if let Some(network) = self.0 {
            network.write(&mut stored);
            all.push((goal.as_bytes(), &stored));
        }
        all.sort_unstable();
        all.into_iter().flat_map(|(name, stored)| [name, b"\n", stored]).flatten().copied().collect()
    }

    /// Whether it was fitted to the results of matches. If not, its expected scores are only rough.
    pub(crate) fn is_learnt(&self) -> bool {
        self.0.is_some()
    }

    /// The options that set this table's goal apart from the game's usual one, as in `goal=cross giveaway=true`.
    /// Tables with the same goal share a judge.
    pub fn goal(setup: &Setup) -> String {
        let options = setup.descriptor().options.iter().filter(|option| GOAL_OPTIONS.contains(&option.key));
        let changed = options.filter_map(|option| {
            let value = setup.options().get(option.key).filter(|&value| *value != option.default())?;
            Some(format!("{}={value}", option.key))
        });
        changed.collect::<Vec<_>>().join(" ")
    }

    /// The tables at which a game is learnt: its usual one, and the first variant with each other goal. There are
    /// none for a game that has no features to learn from, nor for a patience.
    pub fn tables(game: &Descriptor) -> Vec<Setup> {
        let mut tables: Vec<Setup> = Vec::new();
        for setup in game.tables() {
            if can_be_learnt(&setup) && tables.iter().all(|known| Self::goal(known) != Self::goal(&setup)) {
                tables.push(setup);
            }
        }
        tables
    }

    /// How a game that is not over stands for a seat, in points of advantage.
    pub(super) fn points(&self, game: &mut dyn Game, seat: Seat, features: &mut Features) -> f32 {
        let Some(network) = &self.0 else {
            features.price = game.prices().advantage;
            return game.advantage(seat) as f32;
        };
        features.clear();
        game.describe(seat, features);
        let points = POINTS * network.odds(features);
        if game.turn() == Some(seat) { points } else { -points }
    }
}

pub(super) fn can_be_learnt(setup: &Setup) -> bool {
    let mut features = Features::new();
    if let Ok(mut state) = setup.start(0) {
        state.game.describe(Seat::SOUTH, &mut features);
    }
    setup.seats() == 2 && !features.is_empty()
}

/// A file is a row of entries, each a goal, a line feed and a network.
fn entries(mut file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (name, rest) = file.split_at(file.iter().position(|&byte| byte == b'\n')?);
        let (stored, rest) = rest[1..].split_at_checked(Network::BYTES)?;
        file = rest;
        Some((name, stored))
    })
}
