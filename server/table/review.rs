//! A match's review: each action weighed by what its player could know, and what those weights add up to.

use igroteka_engine::{Action, Appraisal, Search, Seat, Setup, State, Step};
use igroteka_protocol::{Failure, Outcome, Review, ReviewedMove, ReviewedSeat};

use super::{EntryKind, Logged, Play, Summary, candidate};
use crate::base::refusal;

/// The work for a whole match, about five seconds, of which each action gets an equal part within these bounds.
const WORK: u64 = 120_000_000;
const WORK_FOR_AN_ACTION: std::ops::RangeInclusive<u64> = 40_000..=2_000_000;
/// A loss of so much of the expected score is a turning point, if it is among its seat's three greatest.
const TURNING: f64 = 0.1;
const TURNING_POINTS: usize = 3;
/// An action that loses so much has no accuracy at all.
const WORTHLESS: f64 = 0.25;

/// An action that stands, with the positions before and after it.
pub(crate) struct Choice {
    seq: u32,
    by: Seat,
    action: Action,
    before: State,
    after: State,
}

/// What there is to review in a match that is over.
pub(crate) struct Reviewing {
    setup: Setup,
    search: Search,
    choices: Vec<Choice>,
    weighed: Vec<Appraisal>,
}

pub(super) fn rounded(share: f64) -> f64 {
    (1000.0 * share).round() / 1000.0 + 0.0
}

impl Reviewing {
    pub fn new(summary: &Summary, log: &[Logged]) -> Result<Self, Failure> {
        let mut play = Play::as_dealt(summary)?;
        let mut choices = Vec::new();
        for &Logged { seq, by, ref action, .. } in log {
            let (kind, before) = (action.parse().map_err(|_| refusal::needs_newer_release())?, play.state.clone());
            play.advance(play.step(by, kind)?, Vec::new());
            match kind {
                EntryKind::Act(action) => choices.push(Choice { seq, by, action, before, after: play.state.clone() }),
                _ => choices.truncate(play.standing().count()),
            }
        }
        let (mut search, (least, most)) = (Search::new(&play.setup, Step::MEDIUM), WORK_FOR_AN_ACTION.into_inner());
        search.budget = (WORK / choices.len().max(1) as u64).clamp(least, most);
        Ok(Self { setup: play.setup, search, choices, weighed: Vec::new() })
    }

    /// How many actions have been weighed, and of how many.
    pub fn progress(&self) -> (u32, u32) {
        (self.weighed.len() as u32, self.choices.len() as u32)
    }

    /// Weighs the next action. The seed is its `seq`, so the verdict owes nothing to the deal.
    pub fn weigh(&mut self) -> Option<()> {
        let Choice { seq, action, before, .. } = self.choices.get(self.weighed.len())?;
        let mut search = self.search.clone();
        search.budget /= if before.legal().len() == 1 { 4 } else { 1 };
        self.weighed.push(search.appraise(before, *action, u64::from(*seq).into())?);
        Some(())
    }

    /// The review, once every action has been weighed.
    pub fn finish(&self) -> Review {
        let all = || self.choices.iter().zip(&self.weighed);
        let reviewed = |(choice, weighed): (&Choice, &Appraisal)| {
            let Choice { seq, by, action, ref before, .. } = *choice;
            let greater = all().filter(|(other, it)| other.by == by && (it.loss(), seq) > (weighed.loss(), other.seq));
            let is_turning = weighed.loss() >= TURNING && greater.count() < TURNING_POINTS;
            filled!(ReviewedMove {
                seq,
                by,
                action: action.to_string(),
                notation: before.notation(action),
                chance: rounded(weighed.best.chance),
                loss: rounded(weighed.loss()),
                better: is_turning.then(|| candidate(&self.setup, before, &weighed.best)),
                drawback: is_turning.then(|| weighed.played.drawback(&self.setup, before)).flatten(),
            })
        };
        let of_seat = |seat: Seat| {
            let own = all().filter(|(choice, _)| choice.by == seat && choice.before.legal().len() > 1);
            let losses: Vec<f64> = own.map(|(_, weighed)| weighed.loss()).collect();
            let accuracy = losses.iter().map(|loss| 100.0 * (1.0 - loss / WORTHLESS).max(0.0)).sum::<f64>();
            filled!(ReviewedSeat {
                accuracy: (!losses.is_empty()).then(|| (accuracy / losses.len() as f64).round()),
                lost: rounded(losses.iter().sum()),
                luck: (self.setup.seats() > 1 && self.setup.has_secrets()).then(|| rounded(self.luck(seat))),
            })
        };
        filled!(Review {
            moves: all().map(reviewed).collect(),
            seats: Seat::all(self.setup.seats()).map(of_seat).collect()
        })
    }

    /// What a seat's chance gained, over the actions that showed a card or rolled, beyond what was expected of them.
    /// At a table of several only its own count, and only where it is the next to act or the game ends.
    fn luck(&self, seat: Seat) -> f64 {
        let for_seat = |of: Seat, chance: f64| match of == seat {
            true => Some(chance),
            false => (self.setup.seats() == 2).then_some(1.0 - chance),
        };
        let score = |outcome: Outcome| {
            if outcome.winners.contains(&seat) { 1.0 } else { f64::from(outcome.place(seat) == 1) / 2.0 }
        };
        let change = |(index, choice): (usize, &Choice)| {
            let expected = for_seat(choice.by, self.weighed.get(index)?.played.chance)?;
            let next = || for_seat(self.choices.get(index + 1)?.by, self.weighed.get(index + 1)?.best.chance);
            Some(choice.after.result().map(score).or_else(next)? - expected)
        };
        self.choices.iter().enumerate().filter(|(_, choice)| choice.after.revealed()).filter_map(change).sum()
    }
}
