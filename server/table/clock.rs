//! Clocks. The running one is kept as a deadline, so time that must not be charged just moves that.

use igroteka_engine::Seat;
use igroteka_protocol::{Clock, Clocks, Failure, Status};

use super::play::Step;
use super::{EntryKind, Moment, Play, Table, Terms};
use crate::base::limits;
use crate::base::time::{DAY, Millis};

pub(crate) fn check(clock: Option<Clock>) -> Result<(), Failure> {
    let ((least, most), increment) = (limits::INITIAL_TIME.into_inner(), limits::INCREMENT);
    match clock {
        Some(Clock::Increment { initial_ms, increment_ms })
            if !limits::INITIAL_TIME.contains(&initial_ms.into()) && (initial_ms, increment_ms.min(1)) != (0, 1) =>
        {
            refuse!(
                BadRequest,
                "initial_ms must be from {least} to {most}, or 0 with an increment",
                "initial_ms должно быть от {least} до {most} или 0, если есть добавка"
            )
        }
        Some(Clock::Increment { increment_ms, .. }) if Millis::from(increment_ms) > increment => {
            refuse!(
                BadRequest,
                "increment_ms must be at most {increment}",
                "increment_ms должно быть не больше {increment}"
            )
        }
        Some(Clock::Days { days }) if !limits::DAYS.contains(&days) => {
            let (least, most) = limits::DAYS.into_inner();
            refuse!(BadRequest, "days must be from {least} to {most}", "days должно быть от {least} до {most}")
        }
        _ => Ok(()),
    }
}

/// Checks the times that two seats start with, where they are not to be the same.
pub(crate) fn check_odds(odds: &[u32], clock: Option<Clock>, seats: u8, rated: bool) -> Result<(), Failure> {
    let (least, most) = limits::INITIAL_TIME.into_inner();
    match (odds, clock) {
        ([], _) => Ok(()),
        _ if rated => refuse!(BadRequest, "a rated match has no time odds", "в рейтинговой партии нет форы по времени"),
        ([_, _], Some(Clock::Increment { .. })) if seats == 2 => {
            if !odds.iter().all(|&time| limits::INITIAL_TIME.contains(&time.into())) {
                refuse!(
                    BadRequest,
                    "odds_ms must be from {least} to {most}",
                    "odds_ms должно быть от {least} до {most}"
                );
            }
            Ok(())
        }
        _ => refuse!(
            BadRequest,
            "odds_ms is two times, for a table of two whose clock is not in days",
            "odds_ms — это два времени, для стола на двоих с часами не по дням"
        ),
    }
}

fn on_a_clock(time: Millis) -> u32 {
    time.clamp(0, u32::MAX.into()) as u32
}

pub(crate) fn starting_time(clock: Clock) -> u32 {
    match clock {
        Clock::Increment { initial_ms: 0, increment_ms } => increment_ms.max(limits::LEAST_START),
        Clock::Increment { initial_ms, .. } => initial_ms,
        Clock::Days { days } => on_a_clock(Millis::from(days) * DAY),
        _ => 0,
    }
}

pub(super) fn at_start(terms: &Terms, seats: usize) -> Vec<u32> {
    let of_seat = |clock, seat| terms.odds.get(seat).copied().unwrap_or(starting_time(clock));
    terms.clock.map_or_else(Vec::new, |clock| (0..seats).map(|seat| of_seat(clock, seat)).collect())
}

/// The deadline once `turn` is to act with these clocks.
pub(super) fn deadline(clocks: &[u32], turn: Option<Seat>, now: Millis) -> Millis {
    match turn.and_then(|seat| clocks.get(seat.index())) {
        Some(&left) => now + Millis::from(left),
        None => now + limits::UNTIMED_MATCH_LIFE,
    }
}

impl Table {
    /// The clocks at a moment, in a timed match.
    pub fn clocks(&self, moment: &Moment) -> Option<Clocks> {
        self.summary.terms.clock?;
        let remaining_ms = match self.play() {
            Some(play) => self.remaining(play, moment),
            None if self.summary.progress.status.is_over() => self.last_clocks.clone(),
            None => at_start(&self.summary.terms, self.summary.seats.len()),
        };
        let running = self.summary.progress.turn.filter(|_| moment.stopped_at.is_none() && !self.is_bots_turn());
        (!remaining_ms.is_empty()).then_some(Clocks { remaining_ms, running })
    }

    fn remaining(&self, play: &Play, moment: &Moment) -> Vec<u32> {
        let mut clocks = play.clocks.clone();
        let progress = &self.summary.progress;
        if let (Some(seat), Some(deadline)) = (progress.turn, progress.deadline)
            && let Some(clock) = clocks.get_mut(seat.index())
        {
            let charged_until = moment.stopped_at.unwrap_or(moment.now - moment.lag);
            // An allowance gives back time that was spent, and never more.
            let left =
                if self.is_bots_turn() { Millis::from(*clock) - moment.thought } else { deadline - charged_until };
            *clock = on_a_clock(left).min(*clock);
        }
        clocks
    }

    /// A bot may have to wait for a thread, so its deadline does not count, and its clock stands until it moves.
    pub(super) fn is_bots_turn(&self) -> bool {
        self.summary.progress.bot_to_act(&self.summary.seats).is_some()
    }

    /// The clocks after an entry.
    pub(super) fn clocks_after(&self, play: &Play, step: &Step, moment: &Moment) -> Vec<u32> {
        if let Some(restored) = play.restored_clocks(step) {
            return restored.to_vec();
        }
        let mut clocks = self.remaining(play, moment);
        let ends_turn = matches!(step.kind, EntryKind::Act(_)) && step.state.turns() > play.state.turns();
        if let (Some(clock), Some(left)) = (self.summary.terms.clock, clocks.get_mut(step.by.index())) {
            *left = match clock {
                _ if step.kind == EntryKind::FLAG => 0,
                Clock::Increment { increment_ms, .. } if ends_turn => left.saturating_add(increment_ms),
                Clock::Days { .. } if ends_turn => starting_time(clock),
                _ => *left,
            };
        }
        clocks
    }

    /// Gives the running clock back the time from `since` to `until`, or as much of it as it ran. A
    /// tournament's table waits that much longer.
    pub fn credit(&mut self, since: Millis, until: Millis) {
        if let (Some(fixture), Status::Waiting) = (self.summary.terms.policy.tournament, self.summary.progress.status) {
            let put_off = |deadline: Millis| {
                (deadline + until - since).min(until + Millis::from(fixture.no_show_ms)).max(deadline)
            };
            self.summary.progress.deadline = self.summary.progress.deadline.map(put_off);
        }
        let full = self.play().and_then(|play| play.clocks.get(self.summary.progress.turn?.index()).copied());
        if let (Some(full), Some(deadline)) = (full, &mut self.summary.progress.deadline) {
            *deadline = (*deadline + until - since).min(until + Millis::from(full)).max(*deadline);
        }
    }
}
