//! The catalogue is complete, and random play of it agrees with a separate implementation.

use super::{Check, expect_all, games, name, with_options};
use crate::{Board, Chance, Setup, catalogue};

/// How many matches each row of the figures is from, and how many are played here.
const THEIRS: f64 = 1000.0;
const OURS: u32 = 300;
/// How many standard errors apart two figures may be. Among so many, a few are over two by chance.
const TOLERANCE: f64 = 3.5;

#[test]
fn the_catalogue_has_every_game_and_variant() {
    let count = |cards: bool| {
        let games = catalogue().filter(|game| (game.board == Board::Cards) == cards);
        (games.clone().count(), games.map(|game| game.variants.len()).sum::<usize>())
    };
    assert_eq!([count(true), count(false)], [(27, 160), (9, 6)]);
}

/// The mean length of random matches, and the shares of them that South wins, North wins and nobody wins.
fn play(setup: &Setup) -> (f64, [f64; 3]) {
    let (mut actions, mut ends, mut chance) = (0, [0; 3], Chance::new(u64::MAX));
    for seed in 0..OURS {
        let mut state = setup.start(u64::from(seed)).unwrap();
        while let Some(action) = chance.pick(&state.legal()) {
            state.game.apply(action, &mut state.chance);
            actions += 1;
        }
        ends[state.result().unwrap().winners.first().map_or(2, |seat| seat.index())] += 1;
    }
    (f64::from(actions) / f64::from(OURS), ends.map(|count| f64::from(count) / f64::from(OURS)))
}

fn agrees(setup: &Setup, figures: &[&str]) -> Check {
    let figures: Vec<f64> = figures.iter().map(|figure| figure.parse().unwrap()).collect();
    let [mean, deviation, south, north, draws] = figures[..] else { panic!("{figures:?} are not five figures") };
    let (table, (length, shares)) = (name(setup), play(setup));
    let allowed = |deviation: f64| TOLERANCE * deviation * (1.0 / THEIRS + 1.0 / f64::from(OURS)).sqrt();
    let as_long = (length - mean).abs() <= allowed(deviation);
    ensure!(as_long, "{table} lasts {length:.1} actions, not {mean}");
    for (ours, theirs) in shares.into_iter().zip([south, north, draws].map(|count| count / THEIRS)) {
        let close = (ours - theirs).abs() <= allowed((theirs * (1.0 - theirs)).sqrt());
        ensure!(close, "{table} is won by South, North and nobody {shares:.3?} of the time; one should be {theirs}");
    }
    Ok(())
}

#[test]
fn random_play_agrees_with_a_separate_implementation() {
    let rows = include_str!("random-play.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.collect();
    expect_all(games().into_iter().filter(|game| game.board == Board::Cards).map(|game| {
        let mut own = rows.iter().filter(|row| row[0] == game.id).peekable();
        ensure!(own.peek().is_some(), "{} has no figures", game.id);
        own.try_for_each(|row| agrees(&with_options(game, row[1].split_once('=')), &row[2..]))
    }));
}
