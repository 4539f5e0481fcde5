//! A match's frames: made from its log when it ends, and read back once it is over.

use igroteka_engine::{Seat, Seed, Setup, View, Viewer, apply_patch};
use igroteka_protocol::{Failure, Frames, Message, Outcome, Replay};
use serde_json::{Value, json};

use super::{Deed, Play};

/// Plays a log from the start, and gives its frames and its result. A failure names the entry at fault.
pub(crate) fn replay(setup: &Setup, seed: Seed, log: &[(Seat, Deed)]) -> Result<(Replay, Option<Outcome>), Failure> {
    let viewers = [Viewer::AllSeeing, Viewer::Spectator].into_iter().chain(Seat::all(setup.seats()).map(Viewer::Seat));
    let mut play = Play::start(setup.clone(), seed, Vec::new())?;
    let mut tracks: Vec<(Viewer, Vec<View>)> = viewers.map(|viewer| (viewer, vec![play.view(viewer)])).collect();
    for (seq, &(by, deed)) in (1..).zip(log) {
        let step = play.step(by, deed).map_err(|Failure { code, message, message_ru }| {
            let Message { en, ru } = message!("entry {seq}, {deed} by seat {by}", "запись {seq}, {deed} с места {by}");
            Failure { code, message: format!("{en}: {message}"), message_ru: format!("{ru}: {message_ru}") }
        })?;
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

fn patches(views: &[View]) -> Vec<Value> {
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
