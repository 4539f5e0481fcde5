//! What a room can be sent, and where its answers go.

use std::sync::Arc;

use async_nats::Subject;
use igroteka_engine::Seat;
use igroteka_protocol::{ErrorCode, Failure, MatchId, PlayerId};

use tokio::sync::oneshot;

use super::{Role, Room};
use crate::base::identity::{Identity, PlayerKey};
use crate::link::{Outbox, Request, Response, SocketId};

use crate::base::time;

/// An inbox allocates these 32 at a time, so what is large and rare is boxed.
pub(crate) enum Mail {
    Watch {
        outbox: Arc<Outbox>,
        player: Option<PlayerKey>,
    },
    Unwatch(SocketId),
    Mute {
        socket: SocketId,
        player: Option<PlayerId>,
        muted: bool,
    },
    /// `who` is none for a spectator without a token, and for the server itself.
    Ask {
        who: Option<Arc<Identity>>,
        request: Request,
        reply: Reply,
    },

    /// The node's lease has changed in some way.
    Recheck,
    /// Some other node has gone.
    OwnerGone,
    /// An operator's command has been at the match in the store.
    Seized,
    Stop,
}

pub(crate) enum Reply {
    /// A socket hears only of a refusal: what succeeds reaches it as it does every watcher.
    Socket(Arc<Outbox>),
    Waiter(oneshot::Sender<Result<Option<Seat>, Failure>>),
    Node(Box<Subject>),
}

impl Mail {
    /// Tells whoever waits on this mail that it will not be acted on.
    pub(super) fn refuse(self, id: MatchId, failure: Failure) {
        match self {
            Self::Watch { outbox, .. } => outbox.refuse(Some(id), None, failure),
            Self::Ask { request, reply: Reply::Socket(outbox), .. } => outbox.refuse(Some(id), request.seq(), failure),
            Self::Ask { reply: Reply::Waiter(waiter), .. } => drop(waiter.send(Err(failure))),

            _ => {}
        }
    }
}

impl Room {
    /// Carries out a request here or at the owner, and answers its sender.
    pub(super) async fn answer(&mut self, who: Option<Arc<Identity>>, request: Request, reply: Reply) {
        self.used_at = time::now();
        if !self.is_settled() {
            Box::pin(self.recheck()).await;
        }
        let seq = request.seq();
        let wants_chat = matches!(request, Request::Attend { wants_chat: true, .. });
        let outcome = match (&self.role, &reply) {
            // What came from another node goes no further, so it cannot go round in a circle.
            (Role::Mirror(_), Reply::Socket(_) | Reply::Waiter(_)) => {
                Box::pin(self.forward(who.as_deref(), request)).await
            }
            _ => self.carry_out(who.as_deref(), request).await,
        };
        match (reply, outcome) {
            (Reply::Socket(_), Ok(_)) => {}
            (Reply::Socket(outbox), Err(failure)) => {
                let is_stale = failure.code == ErrorCode::StaleSeq;
                outbox.refuse(Some(self.id), seq, failure);
                if is_stale {
                    self.show(outbox.id);
                }
            }
            (Reply::Waiter(waiter), outcome) => drop(waiter.send(outcome)),
            (Reply::Node(to), outcome) => {
                let beacon = self.beacon(wants_chat).filter(|_| matches!(self.role, Role::Owner { .. }));
                let response = beacon.map_or(Response::NotOwner, |beacon| Response::Answer { outcome, beacon });
                if let Some(nats) = &self.hub.link.nats {
                    Box::pin(nats.answer(*to, &response)).await;
                }
            }
        }
    }
}
