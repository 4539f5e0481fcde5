//! A player's blocks. One keeps the other's chat from them, and keeps the two from each other's tables, but for those
//! that a tournament or a third player has seated them at.

use igroteka_protocol::{PlayerId, PlayerKind, Status};

use super::{Services, records, site};
use crate::base::identity::{Identity, PlayerKey};
use crate::base::limits;
use crate::base::refusal::{self, Result};
use crate::link::Broadcast;
use crate::store;
use crate::table::{Command, Summary};

pub(crate) async fn set(services: &Services, who: &Identity, other: PlayerId, is_blocked: bool) -> Result<()> {
    site::check_upgraded(services)?;
    services.quotas.changes.spend(&who.key)?;
    let found = services.store.player(other).await?.filter(|it| !is_blocked || it.player.kind != PlayerKind::Deleted);
    let key = found.ok_or_else(refusal::no_such_player)?.key;
    if !is_blocked {
        services.store.unblock(who.key, key).await?;
    } else if key == who.key {
        refuse!(BadRequest, "you cannot block yourself", "нельзя заблокировать самого себя");
    } else if !services.store.block(who.key, key).await? {
        let most = limits::BLOCKS;
        refuse!(TooMany, "one player may block {most} others", "заблокировать можно не больше {most} игроков");
    }
    services.link.sockets.block(who.key, other, is_blocked);
    services.link.tell_other_nodes(&Broadcast::Blocked { player: who.key, other, is_blocked }).await;
    if is_blocked { decline_challenges(services, who, key).await } else { Ok(()) }
}

async fn decline_challenges(services: &Services, who: &Identity, from: PlayerKey) -> Result<()> {
    let theirs = services.store.open_matches(from).await?;
    for id in services.store.open_matches(who.key).await?.into_iter().filter(|id| theirs.contains(id)) {
        let summary = records::summary(services, id).await?;
        let is_kept = summary.occupants().any(|(_, occupant)| occupant.key() == Some(who.key) && occupant.reserved);
        if is_kept && summary.terms.host.as_ref().is_some_and(|host| host.key == from) {
            // It may have been called off meanwhile.
            let _ = services.hub.ask(id, who, Command::Leave).await;
        }
    }
    Ok(())
}

/// Those whose lines a player's sockets are not sent.
pub(crate) async fn unheard(services: &Services, player: PlayerKey) -> store::Result<Vec<PlayerId>> {
    Ok(services.store.blocks(player).await?.iter().map(|block| block.player.id).collect())
}

/// Refuses to bring two players together if either has blocked the other.
pub(super) async fn check(services: &Services, who: &Identity, other: &Identity) -> Result<()> {
    let name = &other.player.name;
    match services.store.blocker(who.key, other.key).await? {
        None => Ok(()),
        Some(blocker) if blocker == who.key => {
            refuse!(Forbidden, "you have blocked {name}", "вы заблокировали игрока {name}")
        }
        Some(_) => refuse!(Forbidden, "{name} does not take games with you", "{name} не принимает игр с вами"),
    }
}

/// The same for a newcomer to a table, and its host.
pub(super) async fn check_host(services: &Services, who: &Identity, summary: &Summary) -> Result<()> {
    let is_newcomer = summary.progress.status == Status::Waiting && summary.seat_of(who.key).is_none();
    match summary.terms.host.as_ref().filter(|_| is_newcomer) {
        Some(host) => check(services, who, host).await,
        None => Ok(()),
    }
}

/// The same for one who offers a rematch at a table of two.
pub(super) async fn check_rematch(services: &Services, who: &Identity, summary: &Summary) -> Result<()> {
    let people: Vec<_> = summary.occupants().filter_map(|(_, occupant)| occupant.who.as_ref()).collect();
    match people[..] {
        [one, other] | [other, one] if one.key == who.key => check(services, who, other).await,
        _ => Ok(()),
    }
}
