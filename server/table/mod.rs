//! A match as a plain state machine: a command and the time go in, and a change comes out. Deciding
//! alters nothing; the room commits the change, and only then applies it.

mod bot;
mod clock;
mod command;
mod courtesies;
mod draft;
mod ending;
mod faces;
mod line;
mod notes;
mod offers;
mod pgn;
mod play;
mod policy;
mod positions;
pub(crate) mod rating;
mod replay;
mod report;
pub(crate) mod review;
mod seating;
mod solo;
mod story;
mod summary;
#[cfg(test)]
mod tests;
mod turns;
mod verify;

use igroteka_engine::{OptionKind, OptionSpec, OptionValue, Seat, SeatSet, Setup, SetupError, Viewer};
use igroteka_protocol::{AbortReason, Announcement, AnnouncementKind, Failure, OptionMap, Replay, Status};
use serde_json::Value;

pub(crate) use bot::Bot;
pub(crate) use clock::{check as check_clock, check_odds, starting_time};
pub(crate) use command::{Change, Command, Decision, Moment};
pub(crate) use draft::{Draft, Opening};
pub(crate) use line::{Line, candidate};
pub(crate) use notes::Notes;
pub(crate) use pgn::scoresheet;
pub(crate) use play::{EntryKind, Play};
pub(crate) use policy::{Dealing, Fixture, Leg, NoShow, Policy, check_legs};
pub(crate) use positions::positions;
pub(crate) use replay::History;
pub(crate) use report::Report;
pub(crate) use solo::SoloResult;
pub(crate) use story::{Deed, story};
pub(crate) use summary::{Logged, MatchKey, Occupant, Progress, Summary, Terms};
pub use verify::{RecordError, read_record, verify};

use crate::base::identity::Identity;
use crate::base::refusal::Refused;
use crate::base::time::Millis;
use crate::base::{limits, refusal};

/// Checks a game, its options as they are on the wire, and its seats.
pub(crate) fn setup(game: &str, options: &OptionMap, seats: Option<u8>) -> Result<Setup, SetupError> {
    Setup::new(game, options.iter().map(|(key, value)| (key, value.to_string())), seats)
}

/// The same for a player who asks, with a refusal in the words of a form too.
pub(crate) fn setup_asked(game: &str, options: &OptionMap, seats: Option<u8>) -> Result<Setup, Refused> {
    setup(game, options, seats).map_err(|error| {
        let for_players = Setup::objection(game, options.iter().map(|(key, value)| (key, value.to_string())), seats);
        Refused { for_players: for_players.map(Box::new), ..refusal::of_setup(error).into() }
    })
}

/// The same under one revision of the rules, and not the newest.
pub(crate) fn setup_under(revision: u32, game: &str, options: &OptionMap, seats: u8) -> Result<Setup, SetupError> {
    Setup::under(revision, game, options.iter().map(|(key, value)| (key, value.to_string())), Some(seats))
}

/// The options that the first release does not know. It can still play and verify a match that leaves them out.
pub(crate) const ADDED_OPTIONS: [&str; 1] = ["position"];

/// A setup's options as they are on the wire.
pub(crate) fn option_map(setup: &Setup) -> OptionMap {
    let is_said = |&(key, value): &(&str, &OptionValue)| !ADDED_OPTIONS.contains(&key) || !value.to_string().is_empty();
    setup.options().iter().filter(is_said).map(|(key, value)| (key.to_owned(), value.clone())).collect()
}

/// Whether the table starts from a position that was typed in.
pub(crate) fn has_own_start(setup: &Setup) -> bool {
    let is_set = |spec: &&OptionSpec| setup.options().get(spec.key) != Some(&spec.default());
    setup.descriptor().options.iter().filter(is_set).any(|spec| matches!(spec.kind, OptionKind::Text { .. }))
}

/// A match has a game, an option, a revision or an entry that this release does not know. It may be a
/// later release's, so it is left as it is.
#[derive(Debug)]
pub(crate) struct Unknown;

impl From<Unknown> for Failure {
    fn from(Unknown: Unknown) -> Self {
        refusal::needs_newer_release()
    }
}

pub(crate) struct Table {
    pub summary: Summary,
    stage: Stage,

    /// The clocks at the end of a match that was over when it was loaded.
    last_clocks: Vec<u32>,
}

enum Stage {
    Waiting(Setup),
    /// In play, or ended since it was loaded.
    Played(Box<Play>),
    /// It was over when it was loaded, so its rules are not needed: these are its last views.
    Stored(replay::LastViews),
    /// It is not over, and its log cannot be played again.
    Damaged,
}

impl Table {
    /// A match that is not over, from its log.
    pub fn live(mut summary: Summary, log: &[Logged]) -> Result<Self, Unknown> {
        let setup = summary.setup()?;
        let mut stage = match summary.progress.status {
            Status::Waiting => Stage::Waiting(setup),
            _ => Play::resume(setup, &summary, log)?.map_or(Stage::Damaged, |play| Stage::Played(play.into())),
        };
        if let Stage::Played(play) = &mut stage {
            let notes = &mut summary.notes;
            play.log.iter().skip(notes.seq as usize).for_each(|&(by, kind)| notes.follow(by, kind));
            play.take_gifts(&notes.clocks);
        }
        summary.notes.settle(&summary.progress);
        Ok(Self { summary, stage, last_clocks: Vec::new() })
    }

    /// A match that is over, from its frames.
    pub fn over(mut summary: Summary, last: Option<&Logged>, replay: &Replay) -> Self {
        let stage = Stage::Stored(replay::LastViews::of(replay));
        let last_clocks = last.map(|logged| logged.clocks.clone()).unwrap_or_default();
        summary.notes.settle(&summary.progress);
        Self { summary, stage, last_clocks }
    }

    /// The game, while it is in play or has only just ended.
    pub fn play(&self) -> Option<&Play> {
        if let Stage::Played(play) = &self.stage { Some(play) } else { None }
    }

    /// The last view of a match that was loaded when it was over.
    pub fn stored_view(&self, viewer: Viewer) -> Option<&Value> {
        if let Stage::Stored(views) = &self.stage { views.get(viewer) } else { None }
    }

    /// What a command would do. `who` is none for a spectator without a token.
    pub fn decide(&self, who: Option<&Identity>, command: &Command, moment: &Moment) -> Result<Decision, Failure> {
        if let Some(seq) = command.seq().filter(|&seq| seq != self.summary.progress.seq) {
            let at = self.summary.progress.seq;
            refuse!(StaleSeq, "the match is at seq {at}, not {seq}", "партия уже на seq {at}, а не {seq}");
        }
        let Some(who) = who else {
            return if let Command::Close = command { Ok(self.close(moment)) } else { Err(refusal::not_seated()) };
        };
        let seat = || self.summary.seat_of(who.key).ok_or_else(refusal::not_seated);
        match command {
            Command::Join { entropy, seat, rating } => self.join(who, entropy, *seat, *rating, moment),
            Command::Leave => self.leave(seat()?, moment),
            Command::Start => self.start_early(who, moment),
            Command::Unseat { seat } => self.unseat(who, *seat, moment),
            Command::SeatBot { seat, level, step } => self.seat_bot(who, *seat, Bot::asked(*level, *step), moment),
            Command::Abort => self.abort(who, moment),
            Command::Act { action, .. } => self.act(seat()?, action, moment),
            Command::Resign => self.resign(seat()?, moment),
            Command::Claim => self.claim(seat()?, None, moment),
            Command::ClaimSeat { seat: gone } => self.claim(seat()?, Some(*gone), moment),
            Command::GiveTime { seat: to } => self.give_time(seat()?, *to),
            Command::Close => Ok(self.close(moment)),
            Command::UseHint { .. } => self.use_hint(who.key),
            Command::HandOver { to } => Ok(self.hand_over(who, to)),
            Command::Withdraw => Ok(self.withdraw(who, moment)),
            Command::Offer { kind, .. } => self.offer(seat()?, *kind, moment),
            Command::Decline { kind } => self.decline(seat()?, *kind),
        }
    }

    /// When the match next needs attention with nobody asking.
    pub fn due_at(&self) -> Option<Millis> {
        if self.no_show_in_play().is_some() {
            return Some(0);
        }
        let deadline = self.summary.progress.deadline.filter(|_| !self.is_bots_turn());
        deadline.map(|deadline| deadline + self.allowance(limits::LAG))
    }

    fn allowance(&self, lag: Millis) -> Millis {
        if self.summary.is_ticking() { lag } else { 0 }
    }

    /// What the passing of time has brought: a flag, the end of a table that nobody uses, or a rematch
    /// that was waiting only for players who have left.
    /// `attended` are the seats whose players are watching.
    pub fn overdue(&self, moment: &Moment, attended: SeatSet) -> Option<Change> {
        if let Stage::Damaged = self.stage {
            return Some(self.aborted(AbortReason::Damaged, moment));
        }
        if self.summary.progress.status == Status::Finished {
            return self.second_leg().or_else(|| self.rematch_if_agreed(moment));
        }
        if let Some(seat) = self.no_show_in_play() {
            return self.enter(seat, EntryKind::ABANDON, moment).ok();
        }
        let due_at = self.summary.progress.deadline? + self.allowance(moment.lag);
        if moment.stopped_at.is_some() || self.is_bots_turn() || due_at > moment.now {
            return None;
        }
        Some(match (self.summary.progress.turn, &self.stage) {
            (Some(seat), _) if self.summary.is_ticking() => self.forfeit(seat, EntryKind::FLAG, moment).ok()?,
            (_, Stage::Waiting(_)) if self.summary.terms.policy.no_show == NoShow::Waits && !attended.is_empty() => {
                let deadline = Some(moment.now + self.summary.waiting_time());
                Change::to(Progress { deadline, ..self.summary.progress.clone() })
            }
            _ => self.start_without_no_shows(moment).unwrap_or_else(|| self.aborted(AbortReason::Expired, moment)),
        })
    }

    /// The end of a match that is not over, with no result.
    pub fn aborted(&self, reason: AbortReason, moment: &Moment) -> Change {
        Change::to(Progress {
            aborted: Some(reason),
            ..Progress::ended(Status::Aborted, self.summary.progress.seq, moment.now)
        })
    }

    /// The same, by what one seat has done or failed to do.
    fn aborted_by(&self, seat: Option<Seat>, reason: AbortReason, moment: &Moment) -> Change {
        Change { notes: self.noting(|notes| notes.aborted_by = seat).notes, ..self.aborted(reason, moment) }
    }

    /// A change to the notes alone.
    fn noting(&self, edit: impl FnOnce(&mut Notes)) -> Change {
        let mut notes = self.summary.notes.clone();
        edit(&mut notes);
        Change { notes: Some(notes), ..Change::to(self.summary.progress.clone()) }
    }

    fn announcement(&self, kind: AnnouncementKind, by: Seat) -> Announcement {
        Announcement::new(self.summary.terms.id, kind, by)
    }

    /// Takes on a change that has been committed.
    pub fn apply(&mut self, change: Change) {
        self.summary.progress = change.progress;
        self.summary.version += 1;
        if let Some(notes) = change.notes {
            self.summary.notes = notes;
        }
        if let Some(seats) = change.seats {
            self.summary.seats = seats;
        }
        if let Some(play) = change.started {
            self.stage = Stage::Played(play.into());
        }
        match (&mut self.stage, change.entry) {
            (Stage::Played(play), Some((logged, step))) => {
                self.summary.notes.follow(step.by, step.kind);
                play.advance(step, logged.clocks);
            }
            (Stage::Played(play), None) => play.take_gifts(&self.summary.notes.clocks),
            (Stage::Damaged, _) => self.stage = Stage::Stored(replay::LastViews::default()),
            _ => {}
        }
        self.summary.notes.settle(&self.summary.progress);
    }

    /// The seats that are still in the match: all of them before the start and after the end.
    pub fn playing(&self) -> SeatSet {
        match self.play().filter(|_| self.summary.progress.status == Status::Playing) {
            Some(play) => play.state.playing(),
            None => Seat::all(self.summary.seats.len() as u8).collect(),
        }
    }

    /// The game, if the match is in play.
    fn in_play(&self) -> Result<&Play, Failure> {
        match (self.play(), self.summary.progress.status) {
            (Some(play), Status::Playing) => Ok(play),
            (_, Status::Waiting) => refuse!(NotNow, "the match has not started", "партия ещё не началась"),
            _ => refuse!(NotNow, "the match is over", "партия окончена"),
        }
    }
}
