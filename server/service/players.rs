//! Guests, and a player's own name and data.

use futures_util::{Stream, TryStreamExt};
use igroteka_protocol::{
    Export, ExportExtras, ExportedMatch, Extended, FullExport, MatchId, Player, PlayerChange, PlayerKind, RecoveryCode,
    Session,
};

use super::{Services, accounts, chat, tables, tournaments};
use crate::base::identity::{Bearer, Identity, new_token};
use crate::base::quotas::Address;
use crate::base::refusal::{self, Result};
use crate::link::Request;
use crate::store;
use crate::table::{Command, Logged};

pub(crate) async fn add_guest(services: &Services, address: Address, name: &str) -> Result<Session> {
    services.site.check_guests()?;
    let (name, token) = (accounts::free_name(&services.store, name).await?, new_token()?);
    services.quotas.new_players.spend(&address)?;
    Ok(Session { player: services.store.add_guest(name, &token).await?, token })
}

pub(crate) async fn change(services: &Services, who: &Identity, change: PlayerChange) -> Result<Player> {
    let mut player = who.player.clone();
    if let Some(name) = change.name {
        if who.has_account() {
            refuse!(Forbidden, "an account keeps its name", "имя аккаунта не меняется");
        }
        // A name would be a way to speak.
        chat::check_unsilenced(services, who).await?;
        if name != player.name {
            player.name = accounts::free_name(&services.store, &name).await?;
        }
    }
    match (change.program, player.kind) {
        (Some(true), PlayerKind::Guest) => refuse!(Forbidden, "a program needs an account", "программе нужен аккаунт"),
        (Some(true), _) => player.kind = PlayerKind::Program,
        (Some(false), PlayerKind::Program) => {
            refuse!(Forbidden, "a program's account stays one", "аккаунт программы остаётся таким навсегда")
        }
        _ => {}
    }
    if player != who.player {
        services.quotas.renames.spend(&who.key)?;
        services.store.change_player(who, &player).await?;
        show_change(services, who).await;
    }
    Ok(player)
}

/// Has the matches in memory read a player again. One that cannot be reached will when it is next loaded.
pub(super) async fn show_change(services: &Services, who: &Identity) {
    refresh(services, services.store.loaded_matches(who.key).await.unwrap_or_default()).await;
}

pub(super) async fn refresh(services: &Services, matches: impl IntoIterator<Item = MatchId>) {
    for id in matches {
        let _ = services.hub.order(id, Request::Refresh).await;
    }
}

/// Deletes a player, with their password checked if they give one.
pub(crate) async fn erase(services: &Services, address: Address, who: &Identity, password: Option<&str>) -> Result<()> {
    if let Some(password) = password.filter(|_| who.has_account()) {
        accounts::check_password(services, address, &who.player.name, password).await?;
    }
    withdraw(services, who).await?;
    // Their lines are about to go, and with them the way to find these.
    let loaded = services.store.loaded_matches(who.key).await?;
    let entered = services.store.tournaments_of(who.key, false).await?;
    services.link.disconnect(who.key, services.store.delete_player(who.key).await?).await;
    // They may have sat down somewhere in between.
    withdraw(services, who).await?;
    refresh(services, loaded).await;
    tournaments::reread(services, entered).await;
    Ok(())
}

async fn withdraw(services: &Services, who: &Identity) -> Result<()> {
    for id in services.store.open_matches(who.key).await? {
        services.hub.ask(id, who, Command::Withdraw).await?;
    }
    Ok(())
}

/// Moves a guest's unfinished matches to the account that they have signed in to, as far as it has room.
pub(super) async fn hand_over(services: &Services, guest: &Identity, account: &Identity) -> Result<()> {
    let open = services.store.open_matches(guest.key).await?;
    if !open.is_empty() && !services.lease.is_upgraded() {
        return Err(refusal::until_upgraded().into());
    }
    for id in open {
        let _place = match tables::room_for_a_table(services, account).await {
            Err(refused) if refused.failure.code == igroteka_protocol::ErrorCode::TooMany => break,
            place => place?,
        };
        services.store.hand_over_table(id, guest.key, account.key).await?;
        services.hub.ask(id, guest, Command::HandOver { to: account.clone().into() }).await?;
        refresh(services, [id]).await;
    }
    Ok(())
}

/// All that is kept about a player. A history can be long, so its matches come one at a time, as they are taken.
pub(crate) async fn export(
    services: &Services,
    bearer: &Bearer,
) -> Result<(FullExport, impl Stream<Item = store::Result<ExportedMatch>> + use<>)> {
    let (key, store) = (bearer.who.key, services.store.clone());
    services.quotas.exports.spend(&key)?;
    let (_, profile) = store.profile(bearer.who.player.id).await?.ok_or_else(refusal::no_such_player)?;
    let export = Export { profile, tokens: store.tokens(bearer).await?, matches: Vec::new() };
    let extras = filled!(ExportExtras {
        chat: store.lines_of(key).await?,
        tournaments: store.tournaments_of(key, true).await?,
        push: store.subscriptions(key).await?,
        blocks: store.blocks(key).await?,
        reports: store.complaints_of(key).await?,
        quoted_chat: store.quoted_lines_of(key).await?,
        progress: super::study::progress::of(services, key).await?,
        puzzles: super::study::puzzles::answered(services, key).await?,
        recovery_code: filled!(RecoveryCode { created_at: store.recovery_code_made_at(key).await? }),
    });
    let matches = store.clone().history(key).and_then(move |summary| {
        let store = store.clone();
        async move {
            let actions = store.log(&summary).await?.iter().map(Logged::entry).collect();
            Ok(ExportedMatch { info: summary.info(Some(key)), actions })
        }
    });
    Ok((Extended::new(export, extras), matches))
}
