//! A match's frames: made from its log when it ends, and read back once it is over.

use igroteka_engine::{Seat, Seed, Setup, View, Viewer, apply_patch};
use igroteka_protocol::{Failure, Frames, Outcome, Replay};
use serde_json::{Value, json};

use super::{Change, EntryKind, Play, Summary, Table};
use crate::base::refusal;

/// All that decides what a match looked like.
pub(crate) struct History {
    pub(super) setup: Setup,
    pub(super) seed: Seed,
    pub(super) log: Vec<(Seat, EntryKind)>,
}

impl Table {
    /// The history of the game that a change ends, if it ends one that had been dealt.
    pub fn ended_by(&self, change: &Change) -> Option<History> {
        let play = self.play().or(change.started.as_ref()).filter(|_| change.ends(&self.summary))?;
        let last = change.entry.as_ref().map(|(_, step)| (step.by, step.kind));
        let log = play.log.iter().copied().chain(last).collect();
        Some(History { setup: play.setup.clone(), seed: play.seed, log })
    }
}

impl History {
    /// Whether every seat made a move. No other ending is rated.
    pub fn all_took_part(&self) -> bool {
        let moved = |seat| self.log.iter().any(|&(by, kind)| by == seat && matches!(kind, EntryKind::Act(_)));
        Seat::all(self.setup.seats()).all(moved)
    }

    /// That of a match that was finished as it was dealt.
    pub fn of_deal(summary: &Summary) -> Option<Self> {
        let is_such = summary.progress.result.is_some() && summary.progress.seq == 0;
        let setup = is_such.then(|| summary.setup().ok())??;
        Some(Self { setup, seed: summary.terms.seed(&summary.seats), log: Vec::new() })
    }

    /// Plays the log from the start, and gives its frames and its result. A failure names the entry at fault.
    pub fn replay(&self) -> Result<(Replay, Option<Outcome>), Failure> {
        let (setup, seed, log) = (&self.setup, self.seed, &self.log);
        let viewers =
            [Viewer::AllSeeing, Viewer::Spectator].into_iter().chain(Seat::all(setup.seats()).map(Viewer::Seat));
        let mut play = Play::start(setup.clone(), seed, Vec::new())?;
        let mut tracks: Vec<(Viewer, Vec<View>)> = viewers.map(|viewer| (viewer, vec![play.view(viewer)])).collect();
        for (seq, &(by, kind)) in (1..).zip(log) {
            let entry = || message!("entry {seq}, {kind} by seat {by}", "запись {seq}, {kind} с места {by}");
            let step = play.step(by, kind).map_err(|why| refusal::at(entry(), why))?;
            play.advance(step, Vec::new());
            for (viewer, views) in &mut tracks {
                views.push(play.view(*viewer));
            }
        }
        let (all, spectators, seats) = (&tracks[0].1, &tracks[1].1, &tracks[2..]);
        let frames = Frames {
            all: patches(all),
            spectators: (spectators != all).then(|| patches(spectators)),
            seats: (seats.iter().any(|(_, views)| views != spectators))
                .then(|| seats.iter().map(|(_, views)| patches(views)).collect()),
        };
        Ok((Replay { deal: setup.deal(seed).map(|deal| json!(deal)), frames: Some(frames) }, play.state.result()))
    }
}

pub(super) fn patches(views: &[View]) -> Vec<Value> {
    let first = views.first().map(|view| json!(view));
    first.into_iter().chain(views.windows(2).map(|pair| json!(pair[0].patch_to(&pair[1])))).collect()
}

/// What the spectators and the seats saw at the end.
#[derive(Default)]
pub(super) struct LastViews {
    spectators: Option<Value>,
    /// Empty where every seat saw what the spectators did.
    seats: Vec<Value>,
}

impl LastViews {
    pub fn of(replay: &Replay) -> Self {
        let Some(frames) = &replay.frames else { return Self::default() };
        let last = |track: &Vec<Value>| {
            let mut view = Value::Null;
            track.iter().for_each(|patch| apply_patch(&mut view, patch));
            view
        };
        let spectators = last(frames.spectators.as_ref().unwrap_or(&frames.all));
        Self { spectators: Some(spectators), seats: frames.seats.iter().flatten().map(last).collect() }
    }

    pub fn get(&self, viewer: Viewer) -> Option<&Value> {
        let own = if let Viewer::Seat(seat) = viewer { self.seats.get(seat.index()) } else { None };
        own.or(self.spectators.as_ref())
    }
}
