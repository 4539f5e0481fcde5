//! A game played out away from any table: from a match that is over or a numbered deal, with more actions after.

use igroteka_engine::{Seat, Seed, Setup, State, Viewer};
use igroteka_protocol::{Analysed, Candidate, Failure, PlayedAction};
use serde_json::json;

use super::{Dealing, Draft, EntryKind, Logged, Play, Summary};
use crate::base::{limits, refusal};

/// It holds a deal's seed, so it is made only from what its asker may know in full.
pub(crate) struct Line {
    pub play: Play,
    server_seed: [u8; 32],
    entropy: Vec<String>,
    number: Option<u64>,
    played: Vec<PlayedAction>,
}

impl Line {
    pub fn of_deal(setup: Setup, number: u64) -> Result<Self, Failure> {
        let (seed, entropy) = (Seed::numbered(number, setup.seats()), vec![String::new(); setup.seats().into()]);
        let play = Play::start(setup, seed, Vec::new())?;
        Ok(Self { play, server_seed: Seed::from(number).0, entropy, number: Some(number), played: Vec::new() })
    }

    /// The position after the first `seq` entries of a match that is over.
    pub fn of_match(summary: &Summary, log: &[Logged], seq: u32) -> Result<Self, Failure> {
        let Some(log) = log.get(..seq as usize) else {
            let last = log.len();
            refuse!(BadRequest, "seq must be from 0 to {last}", "seq должно быть от 0 до {last}");
        };
        let mut play = Play::as_dealt(summary)?;
        for logged in log {
            let kind = logged.action.parse().map_err(|_| refusal::needs_newer_release())?;
            play.advance(play.step(logged.by, kind)?, Vec::new());
        }
        let (server_seed, entropy) = (summary.terms.server_seed, summary.entropy());
        Ok(Self { play, server_seed, entropy, number: None, played: Vec::new() })
    }

    /// Plays on, for whichever seat is to act. A refusal names the action at fault.
    pub fn then(mut self, actions: &[String]) -> Result<Self, Failure> {
        let most = limits::LINE_ACTIONS;
        if actions.len() > most {
            refuse!(TooLarge, "a line may have {most} actions", "в варианте может быть {most} ходов");
        }
        for (number, written) in (1..).zip(actions) {
            self.act(written).map_err(|why| refusal::at(message!("action {number}", "ход {number}"), why))?;
        }
        Ok(self)
    }

    fn act(&mut self, written: &str) -> Result<(), Failure> {
        let state = &self.play.state;
        let by = state.turn().ok_or_else(|| refusal!(IllegalAction, "the game is over", "партия окончена"))?;
        let action = state.read(by, written).map_err(refusal::of_engine)?;
        let step = self.play.step(by, EntryKind::Act(action))?;
        self.played.push(filled!(PlayedAction { by, action: action.to_string(), notation: state.notation(action) }));
        self.play.advance(step, Vec::new());
        Ok(())
    }

    pub fn shown(&self) -> Analysed {
        let Play { setup, state, .. } = &self.play;
        filled!(Analysed {
            view: json!(self.play.view(Viewer::AllSeeing)),
            legal: state.legal().iter().map(ToString::to_string).collect(),
            seed: self.number,
            game: setup.descriptor().id.into(),
            options: super::option_map(setup),
            seats: setup.seats(),
            title: setup.title(),
            goal: setup.goal(),
            ending: state.result().map(|outcome| setup.ending(&outcome)),
            played: self.played.clone(),
        })
    }

    /// Makes a table start here. Its record then has the whole line, and verifies as any other does.
    pub fn lead_into(self, draft: &mut Draft) -> Result<(), Failure> {
        let is_playing = |seat: Seat| self.play.state.playing().contains(seat);
        let is_theirs = |(seat, it): (Seat, &Option<super::Occupant>)| {
            it.as_ref().is_some_and(|it| it.who.is_some()) && is_playing(seat)
        };
        if self.play.state.turn().is_none() || !Seat::all(draft.setup.seats()).zip(&draft.seats).any(is_theirs) {
            refuse!(BadRequest, "in that position your game is over", "в этой позиции ваша партия уже окончена");
        }
        for (occupant, entropy) in draft.seats.iter_mut().flatten().zip(self.entropy) {
            occupant.entropy = entropy;
        }
        draft.lead_in = self.play.standing_entries().collect();
        (draft.policy.deal, draft.policy.begun_at) = (Dealing::Shared, Some(draft.lead_in.len() as u32));
        draft.seed = Some(self.server_seed);
        Ok(())
    }
}

/// A search's line for this position, as the wire has it.
pub(crate) fn candidate(setup: &Setup, state: &State, line: &igroteka_engine::Line) -> Candidate {
    filled!(Candidate {
        action: line.action.to_string(),
        notation: state.notation(line.action),
        chance: super::review::rounded(line.chance),
        why: line.why(setup, state),
        then: line.then.iter().map(ToString::to_string).collect(),
    })
}
