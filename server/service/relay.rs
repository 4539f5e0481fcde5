//! What other nodes and the operator's commands have to say, passed on to this node's rooms and sockets.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use igroteka_protocol::ServerMessage;
use tokio::time::sleep;

use super::{Services, bars};
use crate::link::{self, Broadcast, Forward, Nats, Response};
use crate::room::{Mail, Reply};

const PAUSE: Duration = Duration::from_millis(500);

/// Hears what is sent to this node and to all.
pub(super) async fn listen(services: Arc<Services>) {
    let Some(nats) = &services.link.nats else { return };
    loop {
        let node = services.lease.node();
        let Some((mut own, mut all)) = nats.listen(node).await else {
            sleep(PAUSE).await;
            continue;
        };
        let mut check = tokio::time::interval(Duration::from_millis(100));
        while services.lease.node() == node {
            tokio::select! {
                Some(message) = own.next() => deliver(&services, nats, message).await,
                Some(message) = all.next() => link::read(&message).into_iter().for_each(|it| hear(&services, it)),
                _ = check.tick() => {}
            }
        }
    }
}

/// Acts on what the operator's commands have done since the bulletin `last`.
pub(super) async fn read_bulletins(services: Arc<Services>, mut last: i64) {
    loop {
        sleep(PAUSE).await;
        for broadcast in services.store.bulletins(&mut last).await.unwrap_or_default() {
            hear(&services, broadcast);
        }
    }
}

async fn deliver(services: &Services, nats: &Nats, message: async_nats::Message) {
    let Some((Forward { match_id, who, request }, to)) = link::read(&message).zip(message.reply) else { return };
    let mail = Mail::Ask { who: who.map(Arc::new), request, reply: Reply::Node(to.clone().into()) };
    if services.hub.door(match_id).is_none_or(|door| !door.nudge(mail)) {
        nats.answer(to, &Response::NotOwner).await;
    }
}

fn hear(Services { link, hub, desks, store, .. }: &Services, broadcast: Broadcast) {
    match broadcast {
        Broadcast::Notice { player, match_id, kind } => {
            link.sockets.tell(player, &ServerMessage::Notice { match_id, kind })
        }
        Broadcast::Alert { player, alert } => link.sockets.tell(player, &ServerMessage::Alert(alert)),
        Broadcast::Revoked { player, tokens } => link.sockets.revoke(player, &tokens),
        Broadcast::Tournament { id } => desks.note_news(id),
        Broadcast::Blocked { player, other, is_blocked } => link.sockets.block(player, other, is_blocked),
        Broadcast::Barred { player } => bars::note_addresses(store, link, player),
        Broadcast::Freed => hub.tell_all(|| Mail::OwnerGone),
        Broadcast::Seized { match_id } => {
            if let Some(door) = hub.open_door(match_id) {
                tokio::spawn(async move { door.tell(Mail::Seized).await });
            }
        }
    }
}
