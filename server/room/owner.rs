//! What a room does when its node owns the match: decide, commit, and only then tell.

use igroteka_engine::Seat;
use igroteka_protocol::{Alert, ChatLine, Failure, NoticeKind, Status};

use super::{Role, Room};
use crate::base::identity::Identity;
use crate::base::time::{self, Millis};
use crate::base::{limits, refusal};
use crate::link::{News, Request};
use crate::store::{Append, Fence, StoreError};
use crate::table::{Change, Command, Decision, Table};

impl Room {
    /// Carries out a request, and gives the asker's seat afterwards.
    pub(super) async fn carry_out(
        &mut self,
        who: Option<&Identity>,
        request: Request,
    ) -> Result<Option<Seat>, Failure> {
        self.fence()?;
        match request {
            Request::Command(command) => self.obey(who, &command).await?,
            Request::Chat(text) => {
                let line = self.table()?.summary.line(who.ok_or_else(refusal::bad_token)?, text, time::now());
                Box::pin(self.say(line)).await;
            }
            Request::Said(line) => Box::pin(self.say(*line)).await,
            Request::Refresh => {
                Box::pin(self.catch_up()).await;
                Box::pin(self.tell_mirrors(News::Refresh)).await;
                Box::pin(self.move_on()).await;
            }
            Request::Attend { node, seats, spectators, .. } => {
                if self.attendance.attend(node, seats.into_iter().collect(), spectators, time::now()) {
                    self.count_heads();
                }
            }
        }
        Ok(self.table.as_ref().zip(who).and_then(|(table, who)| table.summary.seat_of(who.key)))
    }

    fn fence(&self) -> Result<Fence, Failure> {
        self.table()?;
        if let Role::Owner { fence, .. } = self.role { Ok(fence) } else { Err(refusal::unavailable()) }
    }

    async fn obey(&mut self, who: Option<&Identity>, command: &Command) -> Result<(), Failure> {
        // Only the seat whose clock is running gains or loses by its own lag.
        let summary = &self.table()?.summary;
        let is_to_act = who.is_some_and(|who| summary.seat_of(who.key) == summary.progress.turn);
        let lag = if let (Command::Act { lag, .. }, true) = (command, is_to_act) { Some(*lag) } else { None };
        self.meet_deadline(lag.unwrap_or(limits::LAG)).await?;
        let moment = self.moment(lag.unwrap_or(0));
        match self.table()?.decide(who, command, &moment)? {
            Decision::Nothing => {}

            Decision::Change(change) => self.commit(change).await?,
        }
        // One claim retires every seat that is gone, each by an entry of its own. A withdrawal too can take several.
        while let Command::Claim | Command::Withdraw = command
            && let Ok(Decision::Change(change)) = self.table()?.decide(who, command, &self.moment(0))
        {
            Box::pin(self.commit(change)).await?;
        }
        Ok(())
    }

    /// Lets a flag fall or a table expire, if its time has come.
    async fn meet_deadline(&mut self, lag: Millis) -> Result<(), Failure> {
        let overdue = self.table()?.overdue(&self.moment(lag), self.attendance.attended());
        // A room that has yet to hear of an outage has yet to give its time back.
        match overdue.filter(|_| self.is_settled()) {
            Some(change) => Box::pin(self.commit(Box::new(change))).await,
            None => Ok(()),
        }
    }

    pub(super) async fn commit(&mut self, mut change: Box<Change>) -> Result<(), Failure> {
        let (fence, began) = (self.fence()?, time::now());
        let table = self.table()?;
        let was_to_act = table.summary.progress.turn;
        let written = match &change.entry {
            Some((logged, _)) if change.progress.status == Status::Playing => {
                let (turn, deadline) = (change.progress.turn.map(|seat| seat.0), change.progress.deadline);
                let bot_turn = change.progress.bot_to_act(&table.summary.seats).is_some();
                self.hub.store.append(Append { fence, logged: logged.clone(), turn, bot_turn, deadline }).await
            }
            _ => Box::pin(self.write_in_full(fence, table, &mut change)).await?,
        };
        match written {
            Ok(()) => {}
            // Nothing was sent to the store.
            Err(error @ StoreError::Unreplayable) => return Err(error.into()),
            Err(error) => return Err(self.drift_since(began, error)),
        }
        if change.entry.is_some() {
            self.downtime.end_hold();
        }
        if self
            .table()
            .is_ok_and(|table| table.summary.terms.policy.tournament.is_some() && change.ends(&table.summary))
        {
            self.hub.reports.notify_one();
        }
        let (announcement, alerts) = (change.announcement.clone(), std::mem::take(&mut change.alerts));
        let news = self.take_on(*change, Some(began));
        if self.attendance.has_mirrors() {
            match news {
                Some(entry) => Box::pin(self.tell_mirrors(entry)).await,
                None => Box::pin(self.send_beacon()).await,
            }
        }
        if let Some(announcement) = announcement {
            self.audience.announce(announcement.clone());
            Box::pin(self.tell_mirrors(News::Announcement(announcement))).await;
        }
        for (player, kind) in alerts {
            Box::pin(self.hub.link.alert(player, Alert::about_match(kind, self.id))).await;
        }
        self.prompt(was_to_act).await;
        Ok(())
    }

    /// The outer result is of preparing the write, and the inner of making it.
    async fn write_in_full(
        &self,
        fence: Fence,
        table: &Table,
        change: &mut Change,
    ) -> Result<Result<(), StoreError>, Failure> {
        let mut rematch = change.rematch.take().map(|draft| self.hub.open_table(*draft)).transpose()?;
        change.progress.rematch = rematch.as_ref().map(|it| it.table.summary.terms.id).or(change.progress.rematch);
        let written = self.hub.store.commit(fence, table, change, rematch.as_mut()).await;
        if let (Ok(()), Some(rematch)) = (&written, rematch.map(|it| it.table.summary)) {
            for player in rematch.occupants().filter_map(|(_, occupant)| occupant.key()) {
                self.hub.link.notify(player, rematch.terms.id, NoticeKind::Rematch).await;
            }
        }
        Ok(written)
    }

    /// Goes on with a match that has just been read.
    pub(super) async fn move_on(&mut self) {
        if self.fence().is_ok() && self.meet_deadline(limits::LAG).await.is_ok() {
            self.start_bot();
        }
    }

    /// Gets the seat to act going: a bot thinks, and a player who is not watching is told.
    async fn prompt(&mut self, was_to_act: Option<Seat>) {
        self.start_bot();
        let Some(summary) = self.table.as_ref().map(|table| &table.summary) else { return };
        let away = |&seat: &Seat| Some(seat) != was_to_act && !self.attendance.attended().contains(seat);
        let occupant = summary.progress.turn.filter(away).and_then(|seat| summary.occupant(seat));
        if let Some(player) = occupant.and_then(|occupant| occupant.key().filter(|_| occupant.bot.is_none())) {
            Box::pin(self.hub.link.notify(player, self.id, NoticeKind::YourTurn)).await;
        }
    }

    async fn say(&mut self, line: ChatLine) {
        self.add_line(&line);
        self.tell_mirrors(News::Chat(line)).await;
    }

    pub(super) fn owner_wake_at(&self) -> Millis {
        let due_at = match self.downtime.stopped_at() {
            Some(_) => Some(time::now() + time::SECOND),
            None => self.table.as_ref().and_then(Table::due_at),
        };
        due_at.unwrap_or(Millis::MAX).min(self.attendance.wake_at())
    }

    pub(super) async fn tick_as_owner(&mut self) {
        if let Err(why) = self.meet_deadline(limits::LAG).await
            && matches!(self.role, Role::Owner { .. })
        {
            self.drift(why);
        }
        if self.attendance.drop_silent_mirrors(time::now()) {
            self.count_heads();
        }
        if self.attendance.take_announcement(time::now()) {
            self.announce_presence();
            self.send_beacon().await;
        }
    }

    async fn send_beacon(&self) {
        if let Some(beacon) = self.beacon(false).filter(|_| self.attendance.has_mirrors()) {
            self.tell_mirrors(News::Beacon(beacon)).await;
        }
    }

    async fn tell_mirrors(&self, news: News) {
        if let Some(nats) = self.hub.link.nats.as_ref().filter(|_| self.attendance.has_mirrors()) {
            nats.tell(self.id, &news).await;
        }
    }
}
