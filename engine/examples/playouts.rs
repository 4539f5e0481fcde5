//! Random play of every game and variant, with a flag on what looks misread.
//!
//! `cargo run --release -p igroteka-engine --example playouts -- [speed] [GAME]… [MATCHES]`
//!
//! With `speed`, it prints how many random actions a second one thread lists and applies.

use std::error::Error;
use std::time::{Duration, Instant};

use igroteka_engine::{Chance, Descriptor, Reason, Report, Setup, Simulation, catalogue, find};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Fallible {
    let (mut speed, mut matches, mut games) = (false, 200, Vec::new());
    for argument in std::env::args().skip(1) {
        match (argument.parse(), find(&argument)) {
            (Ok(count), _) => matches = count,
            (_, Some(game)) => games.push(game),
            _ if argument == "speed" => speed = true,
            _ => return Err(format!("{argument} is not a game, a number of matches or `speed`").into()),
        }
    }
    if games.is_empty() {
        games.extend(catalogue());
    }
    games.into_iter().try_for_each(|game| if speed { time(game) } else { study(game, matches) })
}

/// The game as first described and then its variants, each with its name.
fn tables(game: &Descriptor) -> impl Iterator<Item = (String, Setup)> {
    game.tables().map(|setup| (format!("{} {}", game.id, setup.changes()), setup))
}

fn study(game: &Descriptor, matches: u64) -> Fallible {
    let mut base = None;
    for (name, setup) in tables(game) {
        let report = Simulation::new(setup, matches).run(|| ())?;
        let Report { mean_actions, deviation, wins, draws, reasons, .. } = &report;
        let flags: String = flags(&report, base.as_deref()).map(|flag| format!("  !! {flag}")).collect();
        println!("{name:<52} {mean_actions:>7.1} ± {deviation:<6.1} wins {wins:?} draws {draws} {reasons:?}{flags}");
        base.get_or_insert(report.digest);
    }
    Ok(())
}

fn flags(report: &Report, base: Option<&str>) -> impl Iterator<Item = &'static str> {
    let by_limit = |reason: &Reason| matches!(reason, Reason::QuietLimit | Reason::TurnLimit);
    let flags = [
        (base == Some(&report.digest), "plays as its base game"),
        (report.draws == report.games, "never has a winner"),
        (report.mean_actions < 8.0, "is very short"),
        (report.reasons.keys().all(by_limit), "never reaches an ending of its own"),
    ];
    flags.into_iter().filter_map(|(raised, flag)| raised.then_some(flag))
}

fn time(game: &Descriptor) -> Fallible {
    for (name, setup) in tables(game) {
        let (started, mut chance) = (Instant::now(), Chance::new(0));
        let (mut seed, mut actions) = (0, 0);
        while started.elapsed() < Duration::from_millis(100) {
            let mut state = setup.start(seed)?;
            while let Some((seat, action)) = state.turn().zip(chance.pick(&state.legal())) {
                state.apply(seat, action)?;
                actions += 1;
            }
            seed += 1;
        }
        let rate = f64::from(actions) / started.elapsed().as_secs_f64();
        println!("{name:<52} {rate:>10.0} actions/s{}", if rate < 100_000.0 { "  !! is slow" } else { "" });
    }
    Ok(())
}
