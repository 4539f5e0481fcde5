//! What every part of a running server shares.

use igroteka_engine::Seed;
use igroteka_protocol::{Failure, MatchId, NoticeKind, TokenId};

use crate::bots::Bots;
use crate::cli::ServeOptions;
use crate::cluster::{Broadcast, Cluster};
use crate::hub::Hub;
use crate::identity::{PlayerKey, random};
use crate::lease::Lease;
use crate::limits::Quotas;
use crate::room::Mail;
use crate::socket::Sockets;
use crate::store::Store;
use crate::table::{Draft, Sheet};
use crate::time;

pub(crate) struct App {
    pub options: ServeOptions,
    pub quotas: Quotas,
    pub store: Store,
    pub lease: Lease,
    pub cluster: Option<Cluster>,
    pub hub: Hub,
    pub sockets: Sockets,
    pub bots: Bots,
}

impl App {
    /// A new table with a seed of its own, not yet stored.
    pub fn new_sheet(&self, draft: &Draft) -> Result<Sheet, Failure> {
        let fixed = self.options.insecure_seed.map(|number| Seed::from(number).0);
        draft.sheet(fixed.map_or_else(random, Ok)?, fixed.is_some(), time::now())
    }

    /// Tells a player something on each of their sockets, on any node.
    pub async fn notify(&self, player: PlayerKey, match_id: MatchId, kind: NoticeKind) {
        self.broadcast(Broadcast::Notice { player, match_id, kind }).await;
    }

    /// Closes the sockets that use these tokens, on any node.
    pub async fn disconnect(&self, player: PlayerKey, tokens: Vec<TokenId>) {
        self.broadcast(Broadcast::Revoked { player, tokens }).await;
    }

    pub async fn broadcast(&self, broadcast: Broadcast) {
        if let Some(cluster) = &self.cluster {
            cluster.broadcast(&broadcast).await;
        }
        self.hear(broadcast);
    }

    /// Acts on a broadcast from this node or another.
    pub fn hear(&self, broadcast: Broadcast) {
        match broadcast {
            Broadcast::Notice { player, match_id, kind } => self.sockets.notify(player, match_id, kind),
            Broadcast::Revoked { player, tokens } => self.sockets.revoke(player, &tokens),
            Broadcast::Freed => self.hub.tell_all(|| Mail::OwnerGone),
            Broadcast::Seized { match_id } => {
                if let Some(door) = self.hub.open_door(match_id) {
                    tokio::spawn(async move { door.send(Mail::Seized).await.ok() });
                }
            }
        }
    }
}
