//! The HTTP API and the browser client. `igroteka_protocol::routes` documents these same routes.

mod accounts;
mod assets;
mod extract;
mod games;
mod guard;
mod listener;
mod lists;
mod pairings;
mod players;
mod records;
mod rules;
mod tables;

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post, put};
use axum::{Extension, Json, Router, middleware};
use igroteka_protocol::{ErrorBody, Failure};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;

pub(crate) use listener::serve;

use crate::app::App;
use crate::limits::Address;
use crate::{metrics, refusal, socket, time};

type AppState = State<Arc<App>>;
type Result<T, E = Refused> = std::result::Result<T, E>;

/// A failure on its way out as a response.
pub(crate) struct Refused(Failure);

impl<E: Into<Failure>> From<E> for Refused {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        metrics::refused(self.0.code);
        let status = StatusCode::from_u16(self.0.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let body = Json(ErrorBody { error: self.0 });
        match status {
            StatusCode::UNAUTHORIZED => (status, [(header::WWW_AUTHENTICATE, "Bearer")], body).into_response(),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                (status, [(header::RETRY_AFTER, "2")], body).into_response()
            }
            _ => (status, body).into_response(),
        }
    }
}

/// The reply of a route that has nothing to say.
const DONE: Result<StatusCode> = Ok(StatusCode::NO_CONTENT);

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .route("/ws", get(upgrade))
        .route("/api/openapi.json", get(async || Json(igroteka_protocol::openapi())))
        .route("/api/messages.json", get(async || Json(igroteka_protocol::message_schema())))
        .route("/api/games", get(games::all))
        .route("/api/gallery", get(games::gallery))
        .route("/api/games/{game}", get(games::one))
        .route("/api/games/{game}/rules", get(rules::page))
        .route("/api/games/{game}/preview", post(games::preview))
        .route("/api/games/{game}/leaderboard", get(lists::leaderboard))
        .route("/api/guests", post(players::add_guest))
        .route("/api/accounts", post(accounts::add))
        .route("/api/sessions", post(accounts::sign_in))
        .route("/api/sessions/current", delete(accounts::sign_out))
        .route("/api/me", get(players::me).patch(players::change).delete(players::erase))
        .route("/api/me/password", put(accounts::change_password))
        .route("/api/me/export", get(players::export))
        .route("/api/me/tokens", get(accounts::tokens).post(accounts::add_token))
        .route("/api/me/tokens/{token_id}", delete(accounts::revoke))
        .route("/api/me/matches", get(lists::mine))
        .route("/api/players", get(players::by_name))
        .route("/api/players/{player}", get(players::profile))
        .route("/api/players/{player}/matches", get(lists::of_player))
        .route("/api/matches", get(lists::public).post(tables::create))
        .route("/api/matches/{id}", get(records::info))
        .route("/api/matches/{id}/entries", get(records::entries))
        .route("/api/matches/{id}/record", get(records::record))
        .route("/api/matches/{id}/verification", get(records::verification))
        .route("/api/matches/{id}/pgn", get(records::pgn))
        .route("/api/matches/{id}/join", post(tables::join))
        .route("/api/matches/{id}/leave", post(tables::leave))
        .route("/api/matches/{id}/start", post(tables::start))
        .route("/api/matches/{id}/abort", post(tables::abort))
        .route("/api/matches/{id}/claim", post(tables::claim))
        .route("/api/matches/{id}/hint", post(tables::hint))
        .route("/api/matches/{id}/seats/{seat}", put(tables::seat_bot).delete(tables::unseat))
        .route("/api/pairings", post(pairings::seek).delete(pairings::stop))
        .method_not_allowed_fallback(async || {
            Refused(refusal!(
                MethodNotAllowed,
                "this route does not take that method",
                "этот адрес не принимает такой метод"
            ))
        })
        .fallback(assets::file)
        .layer(CatchPanicLayer::custom(|_| Refused(refusal::internal()).into_response()))
        .layer(CompressionLayer::new().compress_when(SizeAbove::new(1024)))
        .layer(middleware::from_fn_with_state(app.clone(), guard::admit))
        .layer(guard::cors(&app.options.allow_origin))
        .with_state(app)
}

async fn ready(State(app): AppState) -> Result<&'static str> {
    if app.lease.has_lost_the_store(time::now()) {
        refuse!(Unavailable, "the database is out of reach", "база данных недоступна");
    }
    if app.cluster.as_ref().is_some_and(|cluster| !cluster.is_connected()) {
        refuse!(Unavailable, "NATS is out of reach", "NATS недоступен");
    }
    Ok("ready\n")
}

async fn upgrade(
    State(app): AppState,
    Extension(address): Extension<Address>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let upgrade = upgrade
        .map_err(|why| refusal!(BadRequest, "this route is a WebSocket: {why}", "этот адрес — WebSocket: {why}"))?;
    Ok(socket::accept(app, address, upgrade)?)
}
