//! Prints the Markdown table of the bots' strength in every game for two, a row at a time, on all cores.
//!
//! `cargo run --release -p igroteka-engine --example strength -- [GAME]… [MATCHES]`
//!
//! Each pairing plays every deal twice, with the seats swapped, and a draw is half a point. The figures
//! depend on nothing but the code. `medium` plays 40 matches against `random` and against `easy` unless
//! another number is given, and half as many against itself; `hard` plays two against `medium`.

use std::error::Error;

use igroteka_engine::Level::{self, Easy, Hard, Medium, Random};
use igroteka_engine::{Report, Setup, Simulation, SimulationError, catalogue, find};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut deals, mut games) = (20, Vec::new());
    for argument in std::env::args().skip(1) {
        match argument.parse::<u64>() {
            Ok(matches) => deals = matches.div_ceil(2).max(1),
            Err(_) => games.push(find(&argument).ok_or(format!("{argument} is not a game or a number of matches"))?),
        }
    }
    if games.is_empty() {
        games.extend(catalogue());
    }
    println!(
        "| Game | `medium` v `random` | `medium` v `easy` | First seat, `medium` v `medium` | `hard` v `medium` |"
    );
    println!("|---|--:|--:|--:|--:|");
    let mut hard_in_all = 0.0;
    for game in &games {
        let setup = Setup::new::<&str, &str>(game.id, [], Some(2))?;
        let percent = |points: f64, matches: u64| 100.0 * points / matches as f64;
        let random = percent(duel(&setup, Medium, Random, deals)?, 2 * deals);
        let easy = percent(duel(&setup, Medium, Easy, deals)?, 2 * deals);
        let first = percent(points(&play(&setup, [Medium, Medium], deals)?, 0), deals);
        let hard = duel(&setup, Hard, Medium, 1)?;
        println!("| {} (`{}`) | {random:.0}% | {easy:.0}% | {first:.0}% | {hard} of 2 |", game.title.en, game.id);
        hard_in_all += hard;
    }
    println!("| All | | | | {hard_in_all} of {} |", 2 * games.len());
    Ok(())
}

/// The points that one bot takes from another over so many deals, each played from both seats.
fn duel(setup: &Setup, bot: Level, other: Level, deals: u64) -> Result<f64, SimulationError> {
    Ok(points(&play(setup, [bot, other], deals)?, 0) + points(&play(setup, [other, bot], deals)?, 1))
}

fn play(setup: &Setup, bots: [Level; 2], deals: u64) -> Result<Report, SimulationError> {
    Simulation { bots: bots.into(), ..Simulation::new(setup.clone(), deals) }.run(|| ())
}

fn points(report: &Report, seat: usize) -> f64 {
    report.wins[seat] as f64 + report.draws as f64 / 2.0
}
