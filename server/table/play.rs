//! A game and its log: what each kind of entry does to the engine's state, takebacks included.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;

use igroteka_engine::{Action, ParseError, Retirement, Seat, Seed, Setup, State, View, Viewer};
use igroteka_protocol::Failure;

use super::{Logged, Summary, Unknown, clock};
use crate::base::{limits, refusal};

/// What an entry does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Act(Action),
    Retire(Retirement),
    /// Goes back to the start of the seat's last turn.
    Takeback,
    /// Ends the match as a draw.
    Agree,
}

impl EntryKind {
    pub const RESIGN: Self = Self::Retire(Retirement::Resignation);
    pub const FLAG: Self = Self::Retire(Retirement::Flag);
    pub const ABANDON: Self = Self::Retire(Retirement::Abandonment);
    const NAMED: [(&str, Self); 5] = [
        ("resign", Self::RESIGN),
        ("flag", Self::FLAG),
        ("abandon", Self::ABANDON),
        ("takeback", Self::Takeback),
        ("agree", Self::Agree),
    ];
}

impl fmt::Display for EntryKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(action) => action.fmt(f),
            _ => Self::NAMED.iter().filter(|(_, kind)| kind == self).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}

impl FromStr for EntryKind {
    type Err = ParseError;

    fn from_str(written: &str) -> Result<Self, ParseError> {
        let named = Self::NAMED.into_iter().find(|&(name, _)| name == written);
        named.map_or_else(|| written.parse().map(Self::Act), |(_, kind)| Ok(kind))
    }
}

pub(crate) struct Play {
    pub setup: Setup,
    pub seed: Seed,
    pub state: State,
    /// Every entry so far.
    pub log: Vec<(Seat, EntryKind)>,
    /// Each seat's time after the last entry; empty in an untimed match.
    pub clocks: Vec<u32>,
    /// The entries that have not been taken back.
    line: Vec<Played>,
}

struct Played {
    by: Seat,
    kind: EntryKind,
    /// How many turns had been completed before it.
    turn: u32,
    revealed: bool,
    clocks_before: Box<[u32]>,
}

/// An entry that has been checked, and the state that it leads to.
pub(crate) struct Step {
    pub by: Seat,
    pub kind: EntryKind,
    pub state: State,
    /// For a takeback, how many entries of the line stay.
    kept: Option<usize>,
}

impl Play {
    pub fn start(setup: Setup, seed: Seed, clocks: Vec<u32>) -> Result<Self, Failure> {
        let state = setup.start(seed).map_err(refusal::of_setup)?;
        Ok(Self { setup, seed, state, log: Vec::new(), clocks, line: Vec::new() })
    }

    /// A stored match before its first entry, with no clocks.
    pub(super) fn as_dealt(summary: &Summary) -> Result<Self, Failure> {
        Self::start(summary.setup()?, summary.terms.seed(&summary.seats), Vec::new())
    }

    /// The game after a stored log, unless the log is damaged.
    pub fn resume(setup: Setup, summary: &Summary, log: &[Logged]) -> Result<Option<Self>, Unknown> {
        let kinds = log.iter().map(|logged| logged.action.parse().map_err(|_| Unknown));
        let kinds: Vec<EntryKind> = kinds.collect::<Result<_, _>>()?;
        let play_again = || {
            let clocks = clock::at_start(&summary.terms, summary.seats.len());
            let mut play = Self::start(setup, summary.terms.seed(&summary.seats), clocks).ok()?;
            for ((seq, logged), kind) in (1..).zip(log).zip(kinds) {
                if logged.seq != seq || logged.clocks.len() != play.clocks.len() {
                    return None;
                }
                let step = play.step(logged.by, kind).ok()?;
                play.advance(step, logged.clocks.clone());
            }
            let is_in_step = play.state.turn() == summary.progress.turn || summary.progress.aborted.is_some();
            let whole = log.len() == summary.progress.seq as usize && is_in_step;
            whole.then_some(play)
        };
        Ok(play_again())
    }

    /// Checks an entry, and works out where it leads.
    pub fn step(&self, by: Seat, kind: EntryKind) -> Result<Step, Failure> {
        let work = || {
            let (mut state, mut kept) = (self.state.clone(), None);
            if kind == EntryKind::Takeback {
                let keep = self.takeback_point(by, self.state.seats() == 1)?;
                (state, kept) = (self.setup.start(self.seed).map_err(refusal::of_setup)?, Some(keep));
                self.line[..keep].iter().try_for_each(|played| perform(&mut state, played.by, played.kind))?;
            } else {
                perform(&mut state, by, kind)?;
            }
            Ok(Step { by, kind, state, kept })
        };
        // A fault in one game's rules costs one action. The work is on a copy, so nothing is left half done.
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(refusal::internal()))
    }

    pub fn advance(&mut self, Step { by, kind, state, kept }: Step, clocks: Vec<u32>) {
        let clocks_before = std::mem::replace(&mut self.clocks, clocks).into_boxed_slice();
        match kept {
            Some(keep) => self.line.truncate(keep),
            None => {
                self.line.push(Played { by, kind, turn: self.state.turns(), revealed: state.revealed(), clocks_before })
            }
        }
        self.log.push((by, kind));
        self.state = state;
    }

    /// Sets the clocks to what they are with the time that has been given since the last entry, if any has.
    pub(super) fn take_gifts(&mut self, clocks: &[u32]) {
        if clocks.len() == self.clocks.len() {
            self.clocks.copy_from_slice(clocks);
        }
    }

    /// The clocks that a takeback restores.
    pub(super) fn restored_clocks(&self, step: &Step) -> Option<&[u32]> {
        Some(&self.line.get(step.kept?)?.clocks_before)
    }

    /// Where in the line a seat's last turn began, if all since then may be undone. If it `is_free`, what was shown may.
    pub(super) fn takeback_point(&self, seat: Seat, is_free: bool) -> Result<usize, Failure> {
        self.state.turn().ok_or_else(|| refusal!(NotNow, "the match is over", "партия окончена"))?;
        let acts = |played: &Played| played.by == seat && matches!(played.kind, EntryKind::Act(_));
        let Some(last) = self.line.iter().rfind(|played| acts(played)) else {
            refuse!(NotNow, "you have no move to take back", "у вас нет хода, который можно вернуть");
        };
        let keep = self.line.iter().take_while(|played| !(acts(played) && played.turn == last.turn)).count();
        let undone = &self.line[keep..];
        if undone.iter().any(|played| matches!(played.kind, EntryKind::Retire(_))) {
            refuse!(NotNow, "a player has left the match since that turn", "после этого хода один из игроков выбыл");
        }
        if !is_free && undone.iter().any(|played| played.revealed) {
            refuse!(
                NotNow,
                "a takeback cannot undo a card being drawn or shown, or a die being rolled",
                "нельзя вернуть ход, если с тех пор взяли или показали карту либо бросили кубик"
            );
        }
        let most = if is_free { limits::UNDOS } else { limits::TAKEBACKS };
        if self.log.iter().filter(|&&(_, kind)| kind == EntryKind::Takeback).count() >= most {
            refuse!(TooMany, "a match may have {most} takebacks", "в партии можно вернуть ход не больше {most} раз");
        }
        Ok(keep)
    }

    pub fn view(&self, viewer: Viewer) -> View {
        let mut view = self.state.view(viewer);
        // These tell of the last entry, and the engine knows nothing of takebacks.
        if matches!(self.log.last(), Some((_, EntryKind::Takeback))) {
            view.shown.clear();
            view.events.clear();
        }
        view
    }

    /// The game's actions that have not been taken back.
    pub fn standing(&self) -> impl Iterator<Item = Action> {
        self.line.iter().filter_map(|played| if let EntryKind::Act(action) = played.kind { Some(action) } else { None })
    }

    /// The entries that have not been taken back.
    pub(super) fn standing_entries(&self) -> impl Iterator<Item = (Seat, EntryKind)> {
        self.line.iter().map(|played| (played.by, played.kind))
    }

    /// Whether every seat has moved or left.
    pub(super) fn all_have_moved(&self) -> bool {
        Seat::all(self.state.seats()).all(|seat| self.log.iter().any(|&(by, _)| by == seat))
    }
}

fn perform(state: &mut State, by: Seat, kind: EntryKind) -> Result<(), Failure> {
    match kind {
        EntryKind::Act(action) => state.apply(by, action),
        EntryKind::Retire(why) => state.retire(by, why),
        EntryKind::Agree if state.playing().contains(by) => state.agree_draw(),
        EntryKind::Agree | EntryKind::Takeback => Err(igroteka_engine::Refusal::NotYourTurn),
    }
    .map_err(refusal::of_engine)
}
