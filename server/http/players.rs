//! Guests, profiles, and a player's own data.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use igroteka_protocol::{
    Export, ExportedMatch, Failure, NameQuery, NewGuest, Player, PlayerChange, PlayerId, PlayerKind, Profile, Session,
};

use super::extract::{Body, Path, Query};
use super::{AppState, DONE, Result};
use crate::app::App;
use crate::identity::{Bearer, Identity, new_token};
use crate::limits::{self, Address};
use crate::room::Request;
use crate::store::{Listing, Paging};
use crate::table::{Command, Logged};
use crate::words;

pub(super) fn no_such_player() -> Failure {
    refusal!(NotFound, "there is no such player", "такого игрока нет")
}

pub(super) async fn add_guest(
    State(app): AppState,
    Extension(address): Extension<Address>,
    Body(guest): Body<NewGuest>,
) -> Result<Json<Session>> {
    let (name, token) = (words::name(&guest.name)?, new_token()?);
    app.quotas.new_players.spend(&address)?;
    Ok(Json(Session { player: app.store.add_guest(name, &token).await?, token }))
}

pub(super) async fn me(bearer: Bearer) -> Json<Player> {
    Json(bearer.who.player)
}

pub(super) async fn by_name(State(app): AppState, Query(query): Query<NameQuery>) -> Result<Json<Player>> {
    Ok(Json(app.store.account(&query.name).await?.ok_or_else(no_such_player)?.who.player))
}

pub(super) async fn profile(State(app): AppState, Path(id): Path<PlayerId>) -> Result<Json<Profile>> {
    Ok(Json(app.store.profile(id).await?.ok_or_else(no_such_player)?.1))
}

pub(super) async fn change(
    State(app): AppState,
    Bearer { who, .. }: Bearer,
    Body(change): Body<PlayerChange>,
) -> Result<Json<Player>> {
    let mut player = who.player.clone();
    if let Some(name) = change.name {
        if who.has_account() {
            refuse!(Forbidden, "an account keeps its name", "имя аккаунта не меняется");
        }
        player.name = words::name(&name)?;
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
        app.store.change_player(&who, &player).await?;
        show_change(&app, &who).await;
    }
    Ok(Json(player))
}

/// Has the matches in memory read a player again. One that cannot be reached will when it is next loaded.
pub(super) async fn show_change(app: &Arc<App>, who: &Identity) {
    for id in app.store.loaded_matches(who.key).await.unwrap_or_default() {
        let _ = app.hub.ask(app, id, who, Request::Refresh).await;
    }
}

pub(super) async fn erase(State(app): AppState, Bearer { who, .. }: Bearer) -> Result<StatusCode> {
    for id in app.store.open_matches(who.key).await? {
        app.hub.ask(&app, id, &who, Command::Withdraw).await?;
    }
    app.disconnect(who.key, app.store.delete_player(who.key).await?).await;
    show_change(&app, &who).await;
    DONE
}

pub(super) async fn export(State(app): AppState, bearer: Bearer) -> Result<Json<Export>> {
    let key = bearer.who.key;
    app.quotas.exports.spend(&key)?;
    let (_, profile) = app.store.profile(bearer.who.player.id).await?.ok_or_else(no_such_player)?;
    let mut export = Export { profile, tokens: app.store.tokens(&bearer).await?, matches: Vec::new() };
    let listing = Listing { player: Some(key), with_links: true, ..Listing::default() };
    let mut paging = Paging { cursor: None, limit: limits::PAGE_ITEMS };
    loop {
        let page = app.store.list(&listing, paging).await?;
        for sheet in &page.items {
            let actions = app.store.log(sheet).await?.iter().map(Logged::entry).collect();
            export.matches.push(ExportedMatch { info: sheet.info(Some(key)), actions });
        }
        paging.cursor = page.next.and_then(|next| next.parse().ok());
        if paging.cursor.is_none() {
            return Ok(Json(export));
        }
    }
}
