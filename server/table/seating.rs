//! Making a table, filling its seats, and starting or calling it off.

use igroteka_engine::{Seat, Setup};
use igroteka_protocol::{AbortReason, Clock, Failure, Level, MatchId, Status, Visibility};
use uuid::Uuid;

use super::{Change, Decision, MatchKey, Moment, Occupant, Play, Progress, Sheet, Stage, Table, Terms, clock};
use crate::identity::Identity;
use crate::refusal;
use crate::time::Millis;

type Seats = Vec<Option<Occupant>>;

/// A table to make.
pub(crate) struct Draft {
    pub setup: Setup,
    pub seats: Seats,
    pub clock: Option<Clock>,
    pub visibility: Visibility,
    pub rated: bool,
    pub host: Option<Identity>,
}

impl Draft {
    /// The table as it is first stored: already in play, if its seats are all filled.
    pub fn sheet(&self, server_seed: [u8; 32], insecure: bool, now: Millis) -> Result<Sheet, Failure> {
        let game = self.setup.descriptor();
        let terms = Terms {
            id: MatchId(Uuid::new_v4()),
            game: game.id.to_owned(),
            revision: game.revision,
            options: super::option_map(&self.setup),
            visibility: self.visibility,
            rated: self.rated,
            clock: self.clock,
            server_seed,
            insecure,
            host: self.host.clone(),
            created_at: now,
        };
        let progress = Progress::going(Status::Waiting, 0, None, now);
        let mut sheet = Sheet { key: MatchKey::default(), terms, seats: self.seats.clone(), progress, version: 0 };
        sheet.progress.deadline = Some(now + sheet.waiting_time());
        sheet.progress = reseated(&sheet, &self.setup, self.seats.clone(), now)?.progress;
        Ok(sheet)
    }
}

/// A waiting table with these seats. Play starts if they are all filled.
fn reseated(sheet: &Sheet, setup: &Setup, seats: Seats, now: Millis) -> Result<Change, Failure> {
    let mut change = Change::to(sheet.progress.clone());
    if seats.iter().all(|seat| seat.as_ref().is_some_and(|occupant| !occupant.reserved)) {
        let setup = setup.clone().with_seats(seats.len() as u8).map_err(refusal::of_setup)?;
        let play = Play::start(setup, sheet.terms.seed(&seats), clock::at_start(sheet.terms.clock, seats.len()))?;
        let turn = play.state.turn();
        change.progress = match play.state.result() {
            None => Progress::going(Status::Playing, 0, turn, clock::deadline(&play.clocks, turn, now)),
            result => Progress { result, ..Progress::ended(Status::Finished, 0, now) },
        };
        change.started = Some(play);
    }
    Ok(Change { seats: Some(seats), ..change })
}

impl Table {
    pub(super) fn join(
        &self,
        who: &Identity,
        entropy: &str,
        wanted: Option<Seat>,
        rating: Option<i32>,
        moment: &Moment,
    ) -> Result<Decision, Failure> {
        let held = self.sheet.seat_of(who.key).and_then(|seat| Some((seat, self.sheet.occupant(seat)?)));
        let seat = match held {
            Some((seat, occupant)) if occupant.bot.is_some() && self.in_play().is_ok() => {
                return Ok(self.with_bot(seat, None));
            }
            Some((seat, occupant)) if occupant.reserved => seat,
            // A creator who sat down at once may still add entropy, having now seen the seed's hash.
            Some((seat, occupant)) if self.waiting().is_ok() && occupant.entropy.is_empty() && !entropy.is_empty() => {
                seat
            }
            Some(_) => return Ok(Decision::Nothing),
            None => self.free_seat(who, wanted)?,
        };
        let occupant = Occupant { who: Some(who.clone()), entropy: entropy.to_owned(), rating, ..Occupant::default() };
        Ok(self.reseat(seat, Some(occupant), moment.now)?.into())
    }

    fn free_seat(&self, who: &Identity, wanted: Option<Seat>) -> Result<Seat, Failure> {
        if self.sheet.progress.status == Status::Aborted {
            refuse!(NotNow, "the table has been called off", "стол отменён");
        }
        if self.removed.contains(&who.key) {
            refuse!(Forbidden, "the host has removed you from this table", "хозяин стола убрал вас из-за него");
        }
        if self.sheet.terms.rated {
            who.may_play_rated()?;
        }
        match wanted {
            Some(seat) => self.vacant(seat).map(|()| seat),
            None => Seat::all(self.sheet.seats.len() as u8)
                .find(|&seat| self.sheet.occupant(seat).is_none())
                .ok_or_else(|| refusal!(TableFull, "every seat is taken", "все места заняты")),
        }
    }

    fn vacant(&self, seat: Seat) -> Result<(), Failure> {
        if self.existing(seat)?.is_some() {
            refuse!(TableFull, "seat {seat} is taken", "место {seat} занято");
        }
        Ok(())
    }

    fn existing(&self, seat: Seat) -> Result<Option<&Occupant>, Failure> {
        let found = self.sheet.seats.get(seat.index()).map(Option::as_ref);
        found.ok_or_else(|| refusal!(BadRequest, "this table has no seat {seat}", "за этим столом нет места {seat}"))
    }

    /// A table that was arranged for its players is called off when one of them will not play.
    pub(super) fn leave(&self, seat: Seat, moment: &Moment) -> Result<Decision, Failure> {
        self.waiting()?;
        let declines = self.sheet.occupant(seat).is_some_and(|occupant| occupant.reserved);
        if self.sheet.terms.host.is_none() || (declines && self.sheet.seats.len() == 2) {
            return Ok(self.aborted(AbortReason::Cancelled, moment).into());
        }
        Ok(self.reseat(seat, None, moment.now)?.into())
    }

    pub(super) fn start_early(&self, who: &Identity, moment: &Moment) -> Result<Decision, Failure> {
        self.hosted_by(who)?;
        let setup = self.waiting()?;
        let present: Seats =
            self.sheet.seats.iter().filter(|it| it.as_ref().is_some_and(|it| !it.reserved)).cloned().collect();
        let least = *setup.seat_range().start();
        if present.len() < usize::from(least) {
            refuse!(
                NotNow,
                "this game needs at least {least} players",
                "для этой игры нужно игроков не меньше {least}"
            );
        }
        Ok(reseated(&self.sheet, setup, present, moment.now)?.into())
    }

    pub(super) fn unseat(&self, who: &Identity, seat: Seat, moment: &Moment) -> Result<Decision, Failure> {
        self.hosted_by(who)?;
        let Some(occupant) = self.existing(seat)? else { return Ok(Decision::Nothing) };
        let removed = occupant.key().filter(|&key| key != who.key);
        Ok(Change { removed, ..self.reseat(seat, None, moment.now)? }.into())
    }

    pub(super) fn seat_bot(
        &self,
        who: &Identity,
        seat: Seat,
        level: Level,
        moment: &Moment,
    ) -> Result<Decision, Failure> {
        if self.waiting().is_ok() {
            self.hosted_by(who)?;
            self.vacant(seat)?;
            if self.sheet.terms.rated {
                refuse!(NotNow, "a rated table takes no bots", "за рейтинговым столом не бывает ботов");
            }
            return Ok(self.reseat(seat, Some(Occupant::bot(level)), moment.now)?.into());
        }
        let own = self.sheet.seat_of(who.key).ok_or_else(refusal::not_seated)?;
        self.still_playing(own)?;
        self.existing(seat)?;
        if self.sheet.seats.len() <= 2 {
            refuse!(
                NotNow,
                "at a table of two, claim the win instead",
                "за столом на двоих можно только забрать победу"
            );
        }
        if seat == own || !moment.gone.contains(seat) {
            return Err(self.not_gone());
        }
        Ok(self.with_bot(seat, Some(level)))
    }

    /// Hands a seat in play to a bot, or back to its player.
    fn with_bot(&self, seat: Seat, bot: Option<Level>) -> Decision {
        let mut seats = self.sheet.seats.clone();
        if let Some(Some(occupant)) = seats.get_mut(seat.index()) {
            occupant.bot = bot;
        }
        Change { seats: Some(seats), ..Change::to(self.sheet.progress.clone()) }.into()
    }

    pub(super) fn abort(&self, who: &Identity, moment: &Moment) -> Result<Decision, Failure> {
        let seat = self.sheet.seat_of(who.key);
        if self.waiting().is_ok() {
            if self.sheet.terms.host.is_some() || seat.is_none() {
                self.hosted_by(who)?;
            }
            return Ok(self.aborted(AbortReason::Cancelled, moment).into());
        }
        self.still_playing(seat.ok_or_else(refusal::not_seated)?)?;
        if self.in_play()?.all_have_moved() {
            refuse!(
                NotNow,
                "everyone has moved, so the match cannot be aborted",
                "все уже сделали ход, партию нельзя отменить"
            );
        }
        Ok(self.aborted(AbortReason::Early, moment).into())
    }

    pub(super) fn withdraw(&self, who: &Identity, moment: &Moment) -> Decision {
        let seat = self.sheet.seat_of(who.key).ok_or_else(refusal::not_seated);
        let decision = match self.waiting() {
            Ok(_) => self.abort(who, moment).or_else(|_| self.leave(seat?, moment)),
            Err(_) => seat.and_then(|seat| self.resign(seat, moment)),
        };
        decision.unwrap_or(Decision::Nothing)
    }

    fn reseat(&self, seat: Seat, occupant: Option<Occupant>, now: Millis) -> Result<Change, Failure> {
        let mut seats = self.sheet.seats.clone();
        if let Some(place) = seats.get_mut(seat.index()) {
            *place = occupant;
        }
        reseated(&self.sheet, self.waiting()?, seats, now)
    }

    fn waiting(&self) -> Result<&Setup, Failure> {
        match (&self.stage, self.sheet.progress.status) {
            (Stage::Waiting(setup), Status::Waiting) => Ok(setup),
            (_, Status::Aborted) => refuse!(NotNow, "the table has been called off", "стол отменён"),
            _ => refuse!(NotNow, "the match has already started", "партия уже началась"),
        }
    }

    fn hosted_by(&self, who: &Identity) -> Result<(), Failure> {
        if self.sheet.terms.host.as_ref().is_none_or(|host| host.key != who.key) {
            refuse!(Forbidden, "only the table's host may do that", "это может сделать только хозяин стола");
        }
        Ok(())
    }
}
