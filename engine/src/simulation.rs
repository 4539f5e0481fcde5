//! Many matches between bots, on many threads, with a result that depends on the seed alone.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{Action, Chance, Level, Outcome, Reason, Seed, Setup, SetupError, State, View, Viewer};

/// What to simulate.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The game, its options and its seats.
    pub setup: Setup,
    /// One bot for each seat.
    pub bots: Vec<Level>,
    /// How many matches to play.
    pub games: u64,
    /// Decides every deal and every choice.
    pub seed: u64,
    /// How many threads to play on. The report does not depend on it.
    pub threads: NonZeroUsize,
}

/// How the matches of a simulation went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many matches were played.
    pub games: u64,
    /// How many each seat won.
    pub wins: Vec<u64>,
    /// How many had no winner.
    pub draws: u64,
    /// How many ended for each reason.
    pub reasons: BTreeMap<Reason, u64>,
    /// The mean number of actions in a match.
    pub mean_actions: f64,
    /// The standard deviation of that number.
    pub deviation: f64,
    /// A hash, in hex, of every match's actions, views and result. Options enter it only through play.
    pub digest: String,
}

/// Why a simulation cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// The bots do not fill the seats.
    #[error("each seat needs one bot: the table has {seats}, and {bots} were given")]
    Bots {
        /// How many seats the table has.
        seats: u8,
        /// How many bots were given.
        bots: usize,
    },
    /// The game could not start.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Simulation {
    /// So many matches between random bots, from seed 0, on every core.
    pub fn new(setup: Setup, games: u64) -> Self {
        let bots = vec![Level::Random; usize::from(setup.seats())];
        Self { setup, bots, games, seed: 0, threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN) }
    }

    /// Plays the matches. `progress` is called once after each, from any of the threads.
    pub fn run(&self, progress: impl Fn() + Sync) -> Result<Report, SimulationError> {
        let seats = self.setup.seats();
        if self.bots.len() != usize::from(seats) {
            return Err(SimulationError::Bots { seats, bots: self.bots.len() });
        }
        let next = AtomicU64::new(0);
        let work = || -> Result<Tally, SetupError> {
            let mut tally = Tally::default();
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                if number >= self.games {
                    return Ok(tally);
                }
                self.play(number, &mut tally)?;
                progress();
            }
        };
        thread::scope(|scope| {
            // A thread that the system refuses only leaves more matches to the others.
            let others = (1..self.threads.get().min(self.games as usize))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok());
            let others: Vec<_> = others.collect();
            let mut tally = work()?;
            for other in others {
                tally.merge(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(tally.report(self.games, seats))
        })
    }

    fn seed(&self, purpose: &str, number: u64) -> Seed {
        let hash = Sha256::new_with_prefix(purpose).chain_update(self.seed.to_be_bytes());
        Seed(hash.chain_update(number.to_be_bytes()).finalize().into())
    }

    fn play(&self, number: u64, tally: &mut Tally) -> Result<(), SetupError> {
        let mut state = self.setup.start(self.seed("deal", number))?;
        let mut chance = Chance::new(self.seed("bots", number));
        let mut transcript = Transcript::new(number);
        let mut actions = 0;
        while let Some(seat) = state.turn()
            && let Some(action) = self.bots[seat.index()].choose_with(&self.setup, &state, &mut chance)
        {
            transcript.write(&state, Viewer::Seat(seat), Some(action));
            state.game.apply(action, &mut state.chance);
            actions += 1;
        }
        transcript.write(&state, Viewer::Spectator, None);
        if let Some(outcome) = state.result() {
            tally.add(&outcome, actions, transcript.hash.finalize().into());
        }
        Ok(())
    }
}

/// Hashes each action with the view that it was chosen from, and then the last view, which has the result.
/// A view is written as a patch on the one before, which says as much in far fewer bytes.
struct Transcript {
    hash: Sha256,
    view: View,
    line: Vec<u8>,
}

impl Transcript {
    fn new(number: u64) -> Self {
        Self { hash: Sha256::new_with_prefix(number.to_be_bytes()), view: View::default(), line: Vec::new() }
    }

    fn write(&mut self, state: &State, viewer: Viewer, action: Option<Action>) {
        let view = state.view(viewer);
        self.line.clear();
        if serde_json::to_writer(&mut self.line, &(self.view.patch_to(&view), action)).is_ok() {
            self.hash.update(&self.line);
        }
        self.view = view;
    }
}

/// Whole-number sums, which come out the same in whatever order the matches finish.
#[derive(Default)]
struct Tally {
    wins: [u64; crate::Seat::MOST as usize],
    draws: u64,
    reasons: BTreeMap<Reason, u64>,
    actions: u128,
    squares: u128,
    digest: [u8; 32],
}

impl Tally {
    fn add(&mut self, outcome: &Outcome, actions: u128, digest: [u8; 32]) {
        let wins = std::array::from_fn(|index| u64::from(outcome.winners.iter().any(|seat| seat.index() == index)));
        let (draws, reasons) = (u64::from(outcome.winners.is_empty()), BTreeMap::from([(outcome.reason, 1)]));
        self.merge(Self { wins, draws, reasons, actions, squares: actions * actions, digest });
    }

    fn merge(&mut self, other: Self) {
        self.wins.iter_mut().zip(other.wins).for_each(|(wins, more)| *wins += more);
        self.draws += other.draws;
        for (reason, count) in other.reasons {
            *self.reasons.entry(reason).or_default() += count;
        }
        self.actions += other.actions;
        self.squares += other.squares;
        // Each match's hash starts with its number, so no two cancel.
        self.digest.iter_mut().zip(other.digest).for_each(|(byte, more)| *byte ^= more);
    }

    fn report(self, games: u64, seats: u8) -> Report {
        let count = games.max(1) as f64;
        let spread = u128::from(games) * self.squares - self.actions * self.actions;
        Report {
            games,
            wins: self.wins[..usize::from(seats)].to_vec(),
            draws: self.draws,
            reasons: self.reasons,
            mean_actions: self.actions as f64 / count,
            deviation: (spread as f64).sqrt() / count,
            digest: self.digest.iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chess(fen: &str, games: u64) -> Simulation {
        Simulation::new(Setup::new("chess", [("fen", fen)], None).unwrap(), games)
    }

    #[test]
    fn the_report_depends_on_the_seed_and_not_on_the_threads() {
        let played = AtomicU64::new(0);
        let [one, five, other] = [(0, 1), (0, 5), (1, 1)].map(|(seed, threads)| {
            let simulation = Simulation { seed, threads: threads.try_into().unwrap(), ..chess("", 9) };
            simulation.run(|| _ = played.fetch_add(1, Ordering::Relaxed)).unwrap()
        });
        assert_eq!(one, five);
        assert_ne!(one.digest, other.digest);
        assert_eq!(played.into_inner(), 27);
    }

    #[test]
    fn options_that_change_nothing_leave_the_digest_as_it_is() {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        assert_eq!(chess(start, 2).run(|| ()), chess("", 2).run(|| ()));
    }

    #[test]
    fn each_seat_is_played_by_its_own_bot() {
        let mate_in_one = chess("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1", 3);
        let report = Simulation { bots: vec![Level::Random, Level::Medium], ..mate_in_one }.run(|| ()).unwrap();
        let expected = serde_json::json!({
            "games": 3, "wins": [0, 3], "draws": 0, "reasons": { "checkmate": 3 },
            "mean_actions": 1.0, "deviation": 0.0, "digest": report.digest,
        });
        assert_eq!(serde_json::to_value(report).unwrap(), expected);
    }

    #[test]
    fn the_bots_must_fill_the_seats() {
        let refused = Simulation { bots: vec![Level::Easy], ..chess("", 1) }.run(|| ());
        assert_eq!(refused, Err(SimulationError::Bots { seats: 2, bots: 1 }));
    }
}
