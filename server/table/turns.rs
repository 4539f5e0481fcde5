//! The commands that make entries.

use igroteka_engine::{Refusal, Seat};
use igroteka_protocol::{ErrorCode, Failure, Status};

use super::play::Step;
use super::{Change, Decision, Deed, Logged, Moment, Play, Progress, Table, clock};
use crate::identity::PlayerKey;
use crate::refusal;

impl Table {
    pub(super) fn act(&self, seat: Seat, written: &str, moment: &Moment) -> Result<Decision, Failure> {
        let play = self.in_play().map_err(|failure| Failure { code: ErrorCode::NotYourTurn, ..failure })?;
        if self.sheet.occupant(seat).is_some_and(|occupant| occupant.bot.is_some()) {
            refuse!(
                NotYourTurn,
                "a bot is playing your seat; join the table to take it back",
                "за вас играет бот; сядьте за стол снова, чтобы вернуть место"
            );
        }
        let action = play.state.read(seat, written).map_err(refusal::of_engine)?;
        Ok(self.enter(seat, Deed::Act(action), moment)?.into())
    }

    /// The game, if this player may have a hint in it now.
    pub fn open_to_hint(&self, player: PlayerKey) -> Result<&Play, Failure> {
        let seat = self.sheet.seat_of(player).ok_or_else(refusal::not_seated)?;
        if self.sheet.terms.rated {
            refuse!(Forbidden, "a rated match has no hints", "в рейтинговой партии нет подсказок");
        }
        let play = self.in_play()?;
        if play.state.turn() != Some(seat) {
            return Err(refusal::of_engine(Refusal::NotYourTurn));
        }
        Ok(play)
    }

    pub(super) fn resign(&self, seat: Seat, moment: &Moment) -> Result<Decision, Failure> {
        self.still_playing(seat)?;
        Ok(self.enter(seat, Deed::RESIGN, moment)?.into())
    }

    /// Retires the first seat that is gone.
    pub(super) fn claim(&self, seat: Seat, moment: &Moment) -> Result<Decision, Failure> {
        self.still_playing(seat)?;
        let gone = moment.gone.iter().find(|&gone| gone != seat).ok_or_else(|| self.not_gone())?;
        Ok(self.enter(gone, Deed::ABANDON, moment)?.into())
    }

    pub(super) fn not_gone(&self) -> Failure {
        if self.sheet.terms.is_by_days() {
            refusal!(
                NotNow,
                "with days for a move, players may be away",
                "в партии по дням игрокам можно отсутствовать"
            )
        } else {
            refusal!(NotNow, "that player has not been away long enough", "игрок отсутствует ещё недостаточно долго")
        }
    }

    pub(super) fn still_playing(&self, seat: Seat) -> Result<(), Failure> {
        if !self.in_play()?.state.playing().contains(seat) {
            refuse!(NotNow, "you have already left this match", "вы уже выбыли из этой партии");
        }
        Ok(())
    }

    /// The next entry.
    pub fn enter(&self, by: Seat, deed: Deed, moment: &Moment) -> Result<Change, Failure> {
        let play = self.in_play()?;
        let step = play.step(by, deed)?;
        let clocks = self.clocks_after(play, &step, moment);
        let seq = self.sheet.progress.seq + 1;
        Ok(entered(Logged { seq, by, action: deed.to_string(), at: moment.now, clocks }, step))
    }

    /// The change that an entry committed on another node makes here.
    pub fn follow(&self, logged: Logged) -> Option<Change> {
        let play = self.in_play().ok().filter(|_| logged.seq == self.sheet.progress.seq + 1)?;
        let step = play.step(logged.by, logged.action.parse().ok()?).ok()?;
        Some(entered(logged, step))
    }
}

fn entered(logged: Logged, step: Step) -> Change {
    let progress = match step.state.turn() {
        turn @ Some(_) => {
            Progress::going(Status::Playing, logged.seq, turn, clock::deadline(&logged.clocks, turn, logged.at))
        }
        None => Progress { result: step.state.result(), ..Progress::ended(Status::Finished, logged.seq, logged.at) },
    };
    Change { entry: Some((logged, step)), ..Change::to(progress) }
}
