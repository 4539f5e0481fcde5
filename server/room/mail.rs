//! What a room can be sent, and where its answers go.

use std::sync::Arc;

use async_nats::Subject;
use igroteka_engine::Seat;
use igroteka_protocol::{ErrorCode, Failure, Hint, MatchId, PlayerId};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::{Role, Room};
use crate::bots::Choice;
use crate::cluster::Response;
use crate::identity::{Identity, PlayerKey};
use crate::socket::{Outbox, SocketId};
use crate::store::NodeKey;
use crate::table::Command;
use crate::time;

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
    Hint {
        player: PlayerKey,
        reply: oneshot::Sender<Result<Hint, Failure>>,
    },
    BotChose {
        seq: u32,
        choice: Option<Choice>,
    },
    /// The node's lease has changed in some way.
    Recheck,
    /// Some other node has gone.
    OwnerGone,
    /// An operator's command has been at the match in the store.
    Seized,
    Stop,
}

/// What only a match's owner can do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Command(Command),
    Chat(String),
    /// Read the match again: something about it has changed in the store.
    Refresh,
    /// A mirror says who is watching on its node. It repeats this for as long as it is open.
    Attend {
        node: NodeKey,
        seats: Vec<Seat>,
        spectators: u32,
        wants_chat: bool,
    },
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

pub(crate) enum Reply {
    /// A socket hears only of a refusal: what succeeds reaches it as it does every watcher.
    Socket(Arc<Outbox>),
    Waiter(oneshot::Sender<Result<Option<Seat>, Failure>>),
    Node(Subject),
}

impl Request {
    /// Whether carrying it out twice does no more than once.
    pub(super) fn is_safe_to_repeat(&self) -> bool {
        !matches!(self, Self::Chat(_) | Self::Command(Command::Offer { seq: None, .. }))
    }

    pub fn seq(&self) -> Option<u32> {
        if let Self::Command(command) = self { command.seq() } else { None }
    }
}

impl Mail {
    /// Tells whoever waits on this mail that it will not be acted on.
    pub(super) fn refuse(self, id: MatchId, failure: Failure) {
        match self {
            Self::Watch { outbox, .. } => outbox.refuse(Some(id), None, failure),
            Self::Ask { request, reply: Reply::Socket(outbox), .. } => outbox.refuse(Some(id), request.seq(), failure),
            Self::Ask { reply: Reply::Waiter(waiter), .. } => drop(waiter.send(Err(failure))),
            Self::Hint { reply, .. } => drop(reply.send(Err(failure))),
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
                if let Some(cluster) = &self.app.cluster {
                    Box::pin(cluster.answer(to, &response)).await;
                }
            }
        }
    }
}
