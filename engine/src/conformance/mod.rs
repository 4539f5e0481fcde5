//! The tests that every game and variant gets from being in the catalogue.
//!
//! `IGROTEKA_GAMES=cards-92,chess` runs them for some games only, and `IGROTEKA_SEEDS=20` plays each table
//! more often. For a new game or revision, `IGROTEKA_RECORD=1 INSTA_UPDATE=always` records how it plays.

/// Fails a check with a message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}

mod actions;
mod census;
mod descriptors;
mod digest;
mod figures;
mod leaks;
mod pages;
mod playout;
mod playthroughs;
mod revisions;
mod secrecy;
mod tables;
mod views;
mod words;

use std::env;

use crate::{Descriptor, OptionKind, OptionSpec, Setup, Variant, catalogue, find};

/// Nothing, or what is wrong.
type Check = Result<(), String>;

/// The games under test.
pub(crate) fn games() -> Vec<&'static Descriptor> {
    match env::var("IGROTEKA_GAMES") {
        Ok(ids) => ids.split(',').map(|id| find(id).unwrap_or_else(|| panic!("there is no game {id}"))).collect(),
        Err(_) => catalogue().collect(),
    }
}

pub(crate) fn base(game: &Descriptor) -> Setup {
    with_options(game, [])
}

fn with_options<'a>(game: &Descriptor, options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Setup {
    let options: Vec<_> = options.into_iter().collect();
    Setup::new(game.id, options.clone(), None).unwrap_or_else(|error| panic!("{} {options:?}: {error}", game.id))
}

/// A game as first described, and then each of its variants.
pub(crate) fn setups(game: &'static Descriptor) -> Vec<Setup> {
    let variants = game.variants.iter().map(Variant::options).map(|options| with_options(game, options));
    [base(game)].into_iter().chain(variants).collect()
}

/// The values of an option that tests try: all of a flag's or a choice's, and two of a number's.
fn values(spec: &OptionSpec) -> Vec<String> {
    match spec.kind {
        OptionKind::Flag { .. } => vec![false.to_string(), true.to_string()],
        OptionKind::Number { default, min, .. } => vec![default.to_string(), (default / 8).max(min).to_string()],
        OptionKind::Choice(values) => values.iter().map(|choice| choice.value.into()).collect(),
        OptionKind::Text { .. } => Vec::new(),
    }
}

/// A variant, or the base game, with one option set to a value, if it allows that.
fn with_value(game: &Descriptor, variant: Option<&Variant>, key: &str, value: &str) -> Option<Setup> {
    let others = variant.into_iter().flat_map(Variant::options).filter(|(other, _)| *other != key);
    Setup::new(game.id, others.map(|(key, value)| (key as &str, value as &str)).chain([(key, value)]), None).ok()
}

/// Each option at each value but its default: in the base game, or else in the first variant that allows it.
fn each_option_value(game: &'static Descriptor) -> impl Iterator<Item = (&'static OptionSpec, Setup)> {
    game.options.iter().flat_map(move |spec| {
        values(spec).into_iter().filter(|value| *value != spec.default().to_string()).map(move |value| {
            let mut variants = [None].into_iter().chain(game.variants.iter().map(Some));
            let setup = variants.find_map(|variant| with_value(game, variant, spec.key, &value));
            (spec, setup.unwrap_or_else(|| panic!("no variant of {} allows {}={value}", game.id, spec.key)))
        })
    })
}

/// A table as a failure names it: the game, the options that are not at their defaults, and the seats.
pub(crate) fn name(setup: &Setup) -> String {
    let table = format!("{} {}", setup.descriptor().id, setup.changes());
    format!("{} for {}", table.trim_end(), setup.seats())
}

/// Fails with every failure, so that one run shows all that is wrong.
#[track_caller]
fn expect_all(checks: impl IntoIterator<Item = Check>) {
    let failures: Vec<String> = checks.into_iter().filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{} failed:\n\n{}\n", failures.len(), failures.join("\n\n"));
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn is_russian(text: &str) -> bool {
    text.chars().any(|letter| ('а'..='я').contains(&letter))
}
