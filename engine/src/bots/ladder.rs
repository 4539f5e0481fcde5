//! The eight steps, from one that a child beats to the strongest.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{Level, Search};
use crate::{Action, Chance, ParseError, Seed, Setup, State};

/// By step: its budget, and how many actions in a hundred it overlooks.
const STEPS: [(u64, u8); 8] =
    [(0, 75), (1_000, 50), (4_000, 38), (16_000, 22), (80_000, 8), (800_000, 0), (4_000_000, 0), (20_000_000, 0)];
/// The steps below this one judge by the rule of thumb.
const FIRST_LEARNT: u8 = 3;

/// A step of the ladder of bots, from 1 to 8. The lower ones look less far ahead, and overlook actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Step(u8);

impl Step {
    /// Every step, weakest first.
    pub const ALL: [Self; 8] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8)];
    /// The step that [`Level::Easy`] names.
    pub const EASY: Self = Self(2);
    /// The step that [`Level::Medium`] names.
    pub const MEDIUM: Self = Self(6);
    /// The step that [`Level::Hard`] names.
    pub const HARD: Self = Self(8);

    /// From 1 to 8.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The nearest step that has a name.
    pub const fn level(self) -> Level {
        match self.0 {
            ..=3 => Level::Easy,
            4..=6 => Level::Medium,
            _ => Level::Hard,
        }
    }

    /// How much work it does for one action. 40,000 take about a millisecond.
    pub const fn budget(self) -> u64 {
        STEPS[self.0 as usize - 1].0
    }

    pub(super) const fn oversight(self) -> u8 {
        STEPS[self.0 as usize - 1].1
    }

    pub(super) const fn has_learnt(self) -> bool {
        self.0 >= FIRST_LEARNT
    }

    /// The action that this bot plays for the seat to act, or none once the match is over. It depends
    /// only on the seed and on what that seat has seen. Give each move a seed of its own, and never the
    /// match's.
    pub fn choose(self, setup: &Setup, state: &State, seed: Seed) -> Option<Action> {
        Search::new(setup, self).choose(state, &mut Chance::new(seed))
    }
}

const NO_STEP: ParseError = ParseError("a bot's step: a number from 1 to 8");

impl TryFrom<u8> for Step {
    type Error = ParseError;

    fn try_from(number: u8) -> Result<Self, ParseError> {
        Self::ALL.into_iter().find(|step| step.0 == number).ok_or(NO_STEP)
    }
}

impl From<Step> for u8 {
    fn from(step: Step) -> Self {
        step.0
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a step's number, or its name if it has one.
impl FromStr for Step {
    type Err = ParseError;

    fn from_str(written: &str) -> Result<Self, ParseError> {
        let named = written.parse().ok().and_then(Level::step);
        named.map_or_else(|| written.parse::<u8>().map_err(|_| NO_STEP)?.try_into(), Ok)
    }
}

impl JsonSchema for Step {
    fn schema_name() -> Cow<'static, str> {
        "Step".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let description = "A step of the ladder of bots. `easy` is 2, `medium` is 6 and `hard` is 8.";
        json_schema!({ "description": description, "type": "integer", "minimum": 1, "maximum": 8 })
    }
}
