//! Accounts, passwords and tokens.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use igroteka_protocol::{Credentials, NewToken, PasswordChange, PlayerKind, Session, TokenId, TokenInfo};

use super::extract::{Body, Path};
use super::{AppState, DONE, Result, players};
use crate::app::App;
use crate::identity::{Bearer, Identity, new_token};
use crate::limits::{self, Address};
use crate::{passwords, words};

pub(super) async fn add(
    State(app): AppState,
    Extension(address): Extension<Address>,
    guest: Option<Bearer>,
    Body(credentials): Body<Credentials>,
) -> Result<Json<Session>> {
    let guest = guest.map(|bearer| bearer.who);
    if guest.as_ref().is_some_and(Identity::has_account) {
        refuse!(NotNow, "this player already has an account", "у этого игрока уже есть аккаунт");
    }
    let (name, token) = (words::name(&credentials.name)?, new_token()?);
    app.quotas.new_players.spend(&address)?;
    let hash = passwords::hash(&credentials.password).await?;
    let Some(player) = app.store.add_account(guest.as_ref(), name, &hash, &token).await? else {
        refuse!(NameTaken, "another account has that name", "это имя занято другим аккаунтом");
    };
    if let Some(guest) = &guest {
        players::show_change(&app, guest).await;
    }
    Ok(Json(Session { token, player }))
}

pub(super) async fn sign_in(
    State(app): AppState,
    Extension(address): Extension<Address>,
    Body(credentials): Body<Credentials>,
) -> Result<Json<Session>> {
    let (who, token) = (check_password(&app, address, &credentials.name, &credentials.password).await?, new_token()?);
    app.store.add_token(who.key, &token, None).await?;
    Ok(Json(Session { token, player: who.player }))
}

/// Accounts' names are public, so it is no secret that a wrong name is refused sooner than a wrong password.
async fn check_password(app: &App, address: Address, name: &str, password: &str) -> Result<Identity> {
    app.quotas.sign_ins.spend(&address)?;
    if let Some(account) = app.store.account(name).await? {
        app.quotas.guesses.spend(&(address, account.who.key))?;
        if passwords::matches(password, account.password_hash).await? {
            if account.banned {
                refuse!(Forbidden, "this account is banned", "этот аккаунт заблокирован");
            }
            return Ok(account.who);
        }
    }
    refuse!(BadCredentials, "the name or the password is wrong", "неверное имя или пароль")
}

pub(super) async fn sign_out(state: AppState, bearer: Bearer) -> Result<StatusCode> {
    revoke(state, Path(bearer.token), bearer).await
}

pub(super) async fn change_password(
    State(app): AppState,
    Extension(address): Extension<Address>,
    Bearer { who, token }: Bearer,
    Body(change): Body<PasswordChange>,
) -> Result<StatusCode> {
    if !who.has_account() {
        refuse!(Forbidden, "a guest has no password", "у гостя нет пароля");
    }
    check_password(&app, address, &who.player.name, &change.old_password).await?;
    let hash = passwords::hash(&change.password).await?;
    app.disconnect(who.key, app.store.set_password(who.key, &hash, Some(token)).await?).await;
    DONE
}

pub(super) async fn tokens(State(app): AppState, bearer: Bearer) -> Result<Json<Vec<TokenInfo>>> {
    Ok(Json(app.store.tokens(&bearer).await?))
}

pub(super) async fn add_token(
    State(app): AppState,
    bearer: Bearer,
    Body(new): Body<NewToken>,
) -> Result<Json<Session>> {
    if bearer.who.player.kind != PlayerKind::Program {
        refuse!(
            Forbidden,
            "only a program's account has long-lived tokens",
            "бессрочные токены бывают только у программ"
        );
    }
    let most = limits::LONG_LIVED_TOKENS;
    if app.store.tokens(&bearer).await?.iter().filter(|token| token.expires_at.is_none()).count() >= most {
        refuse!(
            TooMany,
            "an account may have {most} long-lived tokens",
            "у аккаунта может быть {most} бессрочных токенов"
        );
    }
    let token = new_token()?;
    app.store.add_token(bearer.who.key, &token, Some(&words::name(&new.label)?)).await?;
    Ok(Json(Session { token, player: bearer.who.player }))
}

pub(super) async fn revoke(
    State(app): AppState,
    Path(token): Path<TokenId>,
    Bearer { who, .. }: Bearer,
) -> Result<StatusCode> {
    if !app.store.revoke(who.key, token).await? {
        refuse!(NotFound, "you have no such token", "у вас нет такого токена");
    }
    app.disconnect(who.key, vec![token]).await;
    DONE
}
