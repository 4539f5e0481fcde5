//! A game and its log: what each kind of entry does to the engine's state, takebacks included.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;

use igroteka_engine::{Action, ParseError, Retirement, Seat, Seed, Setup, State, View, Viewer};
use igroteka_protocol::Failure;

use super::{Logged, Sheet, clock};
use crate::{limits, refusal};

/// What an entry does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Act(Action),
    Retire(Retirement),
    /// Goes back to the start of the seat's last turn.
    Takeback,
    /// Ends the match as a draw.
    Agree,
}

impl Deed {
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

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(action) => action.fmt(f),
            _ => Self::NAMED.iter().filter(|(_, deed)| deed == self).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}

impl FromStr for Deed {
    type Err = ParseError;

    fn from_str(written: &str) -> Result<Self, ParseError> {
        let named = Self::NAMED.into_iter().find(|&(name, _)| name == written);
        named.map_or_else(|| written.parse().map(Self::Act), |(_, deed)| Ok(deed))
    }
}

pub(crate) struct Play {
    pub setup: Setup,
    pub seed: Seed,
    pub state: State,
    /// Every entry so far.
    pub log: Vec<(Seat, Deed)>,
    /// Each seat's time after the last entry; empty in an untimed match.
    pub clocks: Vec<u32>,
    /// The entries that have not been taken back.
    line: Vec<Link>,
}

struct Link {
    by: Seat,
    deed: Deed,
    /// How many turns had been completed before it.
    turn: u32,
    revealed: bool,
    clocks_before: Box<[u32]>,
}

/// An entry that has been checked, and the state that it leads to.
pub(crate) struct Step {
    pub by: Seat,
    pub deed: Deed,
    pub state: State,
    /// For a takeback, how many entries of the line stay.
    kept: Option<usize>,
}

impl Play {
    pub fn start(setup: Setup, seed: Seed, clocks: Vec<u32>) -> Result<Self, Failure> {
        let state = setup.start(seed).map_err(refusal::of_setup)?;
        Ok(Self { setup, seed, state, log: Vec::new(), clocks, line: Vec::new() })
    }

    /// The game after a stored log, unless the log is damaged.
    pub fn resume(setup: Setup, sheet: &Sheet, log: &[Logged]) -> Option<Self> {
        let clocks = clock::at_start(sheet.terms.clock, sheet.seats.len());
        let mut play = Self::start(setup, sheet.terms.seed(&sheet.seats), clocks).ok()?;
        for (seq, logged) in (1..).zip(log) {
            if logged.seq != seq || logged.clocks.len() != play.clocks.len() {
                return None;
            }
            let step = play.step(logged.by, logged.action.parse().ok()?).ok()?;
            play.advance(step, logged.clocks.clone());
        }
        let whole = log.len() == sheet.progress.seq as usize && play.state.turn() == sheet.progress.turn;
        whole.then_some(play)
    }

    /// Checks an entry, and works out where it leads.
    pub fn step(&self, by: Seat, deed: Deed) -> Result<Step, Failure> {
        let work = || {
            let (mut state, mut kept) = (self.state.clone(), None);
            if deed == Deed::Takeback {
                let keep = self.takeback_point(by)?;
                (state, kept) = (self.setup.start(self.seed).map_err(refusal::of_setup)?, Some(keep));
                self.line[..keep].iter().try_for_each(|link| perform(&mut state, link.by, link.deed))?;
            } else {
                perform(&mut state, by, deed)?;
            }
            Ok(Step { by, deed, state, kept })
        };
        // A fault in one game's rules costs one action. The work is on a copy, so nothing is left half done.
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(refusal::internal()))
    }

    pub fn advance(&mut self, Step { by, deed, state, kept }: Step, clocks: Vec<u32>) {
        let clocks_before = std::mem::replace(&mut self.clocks, clocks).into_boxed_slice();
        match kept {
            Some(keep) => self.line.truncate(keep),
            None => {
                self.line.push(Link { by, deed, turn: self.state.turns(), revealed: state.revealed(), clocks_before })
            }
        }
        self.log.push((by, deed));
        self.state = state;
    }

    /// The clocks that a takeback restores.
    pub(super) fn restored_clocks(&self, step: &Step) -> Option<&[u32]> {
        Some(&self.line.get(step.kept?)?.clocks_before)
    }

    /// Where in the line a seat's last turn began, if all since then may be undone.
    pub(super) fn takeback_point(&self, seat: Seat) -> Result<usize, Failure> {
        self.state.turn().ok_or_else(|| refusal!(NotNow, "the match is over", "партия окончена"))?;
        let acts = |link: &Link| link.by == seat && matches!(link.deed, Deed::Act(_));
        let Some(last) = self.line.iter().rfind(|link| acts(link)) else {
            refuse!(NotNow, "you have no move to take back", "у вас нет хода, который можно вернуть");
        };
        let keep = self.line.iter().take_while(|link| !(acts(link) && link.turn == last.turn)).count();
        let undone = &self.line[keep..];
        if undone.iter().any(|link| matches!(link.deed, Deed::Retire(_))) {
            refuse!(NotNow, "a player has left the match since that turn", "после этого хода один из игроков выбыл");
        }
        if undone.iter().any(|link| link.revealed) {
            refuse!(
                NotNow,
                "a takeback cannot undo a card being drawn or shown, or a die being rolled",
                "нельзя вернуть ход, если с тех пор взяли или показали карту либо бросили кубик"
            );
        }
        let most = limits::TAKEBACKS;
        if self.log.iter().filter(|&&(_, deed)| deed == Deed::Takeback).count() >= most {
            refuse!(TooMany, "a match may have {most} takebacks", "в партии можно вернуть ход не больше {most} раз");
        }
        Ok(keep)
    }

    pub fn view(&self, viewer: Viewer) -> View {
        let mut view = self.state.view(viewer);
        // These tell of the last entry, and the engine knows nothing of takebacks.
        if matches!(self.log.last(), Some((_, Deed::Takeback))) {
            view.shown.clear();
            view.events.clear();
        }
        view
    }

    /// The game's actions that have not been taken back.
    pub fn standing(&self) -> impl Iterator<Item = Action> {
        self.line.iter().filter_map(|link| if let Deed::Act(action) = link.deed { Some(action) } else { None })
    }

    /// Whether every seat has made an entry.
    pub(super) fn all_have_moved(&self) -> bool {
        Seat::all(self.state.seats()).all(|seat| self.log.iter().any(|&(by, _)| by == seat))
    }
}

fn perform(state: &mut State, by: Seat, deed: Deed) -> Result<(), Failure> {
    match deed {
        Deed::Act(action) => state.apply(by, action),
        Deed::Retire(why) => state.retire(by, why),
        Deed::Agree if state.playing().contains(by) => state.agree_draw(),
        Deed::Agree | Deed::Takeback => Err(igroteka_engine::Refusal::NotYourTurn),
    }
    .map_err(refusal::of_engine)
}
