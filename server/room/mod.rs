//! One task for each match in memory. It drives the match's `Table`: commit first, then tell.
//!
//! On the node that owns the match, the room decides and commits (`owner`). On any other, it follows
//! the owner's entries and passes requests on (`mirror`).

mod attendance;
mod audience;
mod chat;
mod door;
mod downtime;
mod hub;
mod mail;
mod mirror;
mod owner;
mod ownership;
mod pool;
mod thinking;
mod watchers;

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;

use futures_util::FutureExt;
use igroteka_protocol::{Failure, MatchId};

use tokio::time::{Instant, sleep};
use tracing::Instrument;

use attendance::Attendance;
use audience::Audience;
use door::Inbox;
pub(crate) use door::{Door, Undelivered};
pub(crate) use hub::Hub;
pub(crate) use mail::{Mail, Reply};
pub(crate) use pool::{Class, Ticket};

use crate::base::refusal;
use crate::base::time::{self, MINUTE, Millis};
use crate::link::Closing;
use crate::store::{Fence, NodeKey};
use crate::table::{Moment, Table};

/// A match that nobody watches or asks about for so long leaves memory.
const IDLE: Millis = MINUTE / 2;

struct Room {
    hub: Arc<Hub>,
    id: MatchId,
    role: Role,
    /// As last known to be committed. None until it has been read.
    table: Option<Table>,
    audience: Audience,
    attendance: Attendance,
    chat: chat::Chat,
    thinking: Option<thinking::Thinking>,
    downtime: downtime::Downtime,
    used_at: Millis,
}

enum Role {
    Owner {
        node: NodeKey,
        fence: Fence,
    },
    Mirror(Box<mirror::Mirror>),
    /// The match could not be read, or a commit's outcome is not known. The room keeps trying.
    Adrift {
        why: Failure,
        retry_at: Millis,
    },
    /// There is no such match, or it cannot be read at all.
    Void(Failure),
}

/// Runs a match's room until it is idle or the node stops.
async fn run(hub: Arc<Hub>, id: MatchId, mut inbox: Inbox) {
    let mut room = Room {
        id,
        role: Role::Adrift { why: refusal::unavailable(), retry_at: 0 },
        table: None,
        audience: Audience::default(),
        attendance: Attendance::new(hub.settings.gone_after),
        chat: chat::Chat::default(),
        thinking: None,
        downtime: downtime::Downtime::new(&hub.lease),
        used_at: time::now(),
        hub: hub.clone(),
    };
    // At the highest level, so that no RUST_LOG leaves an event without its match.
    let span = tracing::error_span!("room", match_id = %id);
    let panicked = AssertUnwindSafe(room.serve(&mut inbox)).catch_unwind().instrument(span.clone()).await.is_err();
    if panicked {
        tracing::error!(parent: &span, "the match's task panicked; it will come back from its log");
        room.audience.disconnect(Closing::Fault);
    }
    hub.forget(id);
    inbox.close();
    // Mail that came as the room was closing goes to the next one.
    while let Some(mail) = inbox.next().await {
        match mail {
            Mail::Watch { outbox, .. } if !panicked && matches!(room.role, Role::Void(_)) => room.turn_away(&outbox),
            mail if panicked => mail.refuse(id, refusal::internal()),
            mail => drop(Box::pin(hub.post(id, mail)).await),
        }
    }
}

impl Room {
    /// Its steps are boxed, so that a room that is only waiting is small.
    async fn serve(&mut self, inbox: &mut Inbox) {
        let mut timer = pin!(sleep(time::duration(IDLE)));
        let mut armed_for = None;
        Box::pin(self.acquire()).await;
        loop {
            let summary = self.table.as_ref().map(|table| &table.summary);
            inbox.expect_move_of(summary.and_then(|summary| summary.occupant(summary.progress.turn?)?.key()));
            let wake_at = self.wake_at();
            if armed_for.is_none_or(|armed_for| wake_at < armed_for) {
                // A timer does not follow the wall clock through a jump or a suspend, so none is long.
                timer.as_mut().reset(Instant::now() + time::duration(MINUTE.min(wake_at - time::now())));
                armed_for = Some(wake_at);
            }
            tokio::select! {
                biased;
                () = &mut timer => {
                    armed_for = None;
                    if self.is_idle() && inbox.is_empty() {
                        return Box::pin(self.release()).await;
                    }
                    Box::pin(self.tick()).await;
                }
                news = mirror::next_news(&mut self.role) => Box::pin(self.hear(news)).await,
                choice = thinking::next_choice(&mut self.thinking) => Box::pin(self.play_for_bot(choice)).await,
                mail = inbox.next() => match mail {
                    None | Some(Mail::Stop) => return,
                    Some(mail) => Box::pin(self.open(mail)).await,
                },

            }
        }
    }

    async fn open(&mut self, mail: Mail) {
        match mail {
            Mail::Ask { who, request, reply } => self.answer(who, request, reply).await,

            Mail::Watch { outbox, player } => Box::pin(self.admit(outbox, player)).await,
            Mail::Unwatch(socket) => {
                self.audience.remove(socket);
                self.count_heads();
            }
            Mail::Mute { socket, player, muted } => self.audience.mute(socket, player, muted),

            Mail::Seized => {
                tracing::info!("read again after an operator's command");
                Box::pin(self.acquire()).await;
            }
            Mail::OwnerGone if matches!(self.role, Role::Mirror(_)) => Box::pin(self.acquire()).await,
            Mail::Recheck | Mail::OwnerGone | Mail::Stop => Box::pin(self.recheck()).await,
        }
    }

    /// Does what has fallen due.
    async fn tick(&mut self) {
        self.recheck().await;
        match self.role {
            Role::Owner { .. } => self.tick_as_owner().await,
            Role::Mirror(_) => self.tick_as_mirror().await,
            Role::Adrift { .. } | Role::Void(_) => {}
        }
    }

    fn wake_at(&self) -> Millis {
        let by_role = match &self.role {
            Role::Owner { .. } => self.owner_wake_at(),
            Role::Mirror(mirror) => mirror.attend_at,
            Role::Adrift { retry_at, .. } => *retry_at,
            Role::Void(_) => return 0,
        };
        by_role.min(if self.is_unattended() { self.used_at + IDLE } else { Millis::MAX })
    }

    fn is_unattended(&self) -> bool {
        self.audience.is_empty() && !self.attendance.has_mirrors() && self.thinking.is_none()
    }

    fn is_idle(&self) -> bool {
        matches!(self.role, Role::Void(_)) || (self.is_unattended() && time::now() >= self.used_at + IDLE)
    }

    /// The table, unless what the room holds may be out of date.
    fn table(&self) -> Result<&Table, Failure> {
        match &self.role {
            Role::Adrift { why, .. } | Role::Void(why) => Err(why.clone()),
            Role::Owner { .. } | Role::Mirror(_) => self.table.as_ref().ok_or_else(refusal::unavailable),
        }
    }

    fn moment(&self, lag: Millis) -> Moment {
        let now = time::now();
        let stopped_at = self.downtime.stopped_at();
        // While the server is at fault, an absence may be its doing.
        let table = self.table.as_ref().filter(|_| stopped_at.is_none());
        Moment {
            now,
            lag,
            stopped_at,
            thought: 0,
            gone: table.map(|table| self.attendance.gone(table, now)).unwrap_or_default(),
        }
    }
}
