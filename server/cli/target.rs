//! A server that a command is the client of: connections to it, with or without TLS, and its HTTP API.

use std::fmt;
use std::time::Duration;

use anyhow::bail;
use axum::body::Body;
use axum::http::{Method, Request, Uri, header};
use futures_util::SinkExt;
use hyper_rustls::{HttpsConnector, MaybeHttpsStream};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioIo};
use igroteka_protocol::{ClientMessage, ErrorBody, ErrorCode, MatchId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tower_service::Service;

use crate::link::https;

/// How long the server has to answer.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// How many requests and handshakes may be under way.
pub(super) const AT_ONCE: usize = 32;
const REPLY_BYTES: usize = 4 * 1024 * 1024;

pub(super) type Stream = WebSocketStream<TokioIo<MaybeHttpsStream<TokioIo<TcpStream>>>>;

pub(super) struct Target {
    url: Uri,
    connector: HttpsConnector<HttpConnector>,
    client: Client<HttpsConnector<HttpConnector>, Body>,
    turns: Semaphore,
}

/// What went wrong. The report counts them by `kind`: the server's error code, or a word of our own.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub(super) struct Trouble {
    pub kind: String,
    detail: String,
}

impl Trouble {
    pub fn new(kind: &str, detail: impl fmt::Display) -> Self {
        Self { kind: kind.into(), detail: detail.to_string() }
    }

    pub fn refused(code: ErrorCode, message: &str) -> Self {
        let is_quota = matches!(code, ErrorCode::RateLimited | ErrorCode::TooMany);
        let advice = if is_quota { " (`igroteka serve --rate-limit off` lifts the quotas)" } else { "" };
        Self::new(json!(code).as_str().unwrap_or_default(), format_args!("{message}{advice}"))
    }

    /// A reply that is no success. It may be a proxy's, and so not in the API's form.
    pub fn of_reply(status: u16, body: &[u8]) -> Self {
        match serde_json::from_slice(body) {
            Ok(ErrorBody { error }) => Self::refused(error.code, &error.message),
            Err(_) => Self::new(&format!("http_{status}"), format_args!("the reply had status {status}")),
        }
    }

    pub fn disconnected(error: impl fmt::Display) -> Self {
        Self::new("disconnected", format_args!("the connection failed: {error}"))
    }

    pub fn unreadable(error: impl fmt::Display) -> Self {
        Self::new("unreadable", format_args!("the answer is not an igroteka server's: {error}"))
    }
}

/// Waits for an answer from the server, but not for ever.
pub(super) async fn in_time<T>(answer: impl Future<Output = Result<T, Trouble>>) -> Result<T, Trouble> {
    let late = |_| Err(Trouble::new("timeout", format_args!("the server did not answer in {PATIENCE:?}")));
    tokio::time::timeout(PATIENCE, answer).await.unwrap_or_else(late)
}

pub(super) async fn send(socket: &mut Stream, message: &ClientMessage) -> Result<(), Trouble> {
    socket.send(Message::text(serde_json::to_string(message).unwrap_or_default())).await.map_err(Trouble::disconnected)
}

impl Target {
    pub fn new(url: &str) -> anyhow::Result<Self> {
        let uri = url.parse::<Uri>().ok().filter(|uri| uri.query().is_none() && !url.contains('@'));
        let Some(url) = uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https"))) else {
            bail!("write the server's address as a browser shows it, as in http://127.0.0.1:8080/");
        };
        let connector = https::connector();
        let client = Client::builder(TokioExecutor::new()).build(connector.clone());
        Ok(Self { url, connector, client, turns: Semaphore::new(AT_ONCE) })
    }

    fn url_of(&self, route: &str) -> String {
        format!("{}/{route}", self.url.to_string().trim_end_matches('/'))
    }

    /// Runs an exchange when its turn comes. It is boxed, to keep the many tasks that wait small.
    pub(super) async fn in_turn<T, F>(&self, exchange: impl FnOnce() -> F) -> Result<T, Trouble>
    where
        F: Future<Output = Result<T, Trouble>>,
    {
        let _turn = self.turns.acquire().await;
        Box::pin(in_time(exchange())).await
    }

    /// Opens a WebSocket, and says hello on it. If it is for one match, a balancer can bring it to that match's node.
    pub(super) async fn socket(&self, token: Option<&str>, for_match: Option<MatchId>) -> Result<Stream, Trouble> {
        let route = for_match.map_or_else(|| "ws".into(), |id| format!("ws?match={id}"));
        let open = || async {
            let stream =
                self.connector.clone().call(self.url.clone()).await.map_err(|error| self.unreachable(error))?;
            // The default buffer of 128 KiB would be gigabytes over a large run.
            let config = WebSocketConfig::default().read_buffer_size(1024);
            let url = self.url_of(&route).replacen("http", "ws", 1);
            let (mut socket, _) = client_async_with_config(url, TokioIo::new(stream), Some(config)).await.map_err(
                |error| match error {
                    Error::Http(reply) => {
                        Trouble::of_reply(reply.status().as_u16(), reply.body().as_deref().unwrap_or_default())
                    }
                    error => Trouble::disconnected(error),
                },
            )?;
            send(&mut socket, &ClientMessage::Hello { token: token.map(Into::into) }).await.map(|()| socket)
        };
        self.in_turn(open).await
    }

    fn unreachable(&self, error: Box<dyn std::error::Error + Send + Sync>) -> Trouble {
        let cause = anyhow::Error::from_boxed(error);
        Trouble::new("unreachable", format_args!("cannot reach {}: {}", self.url, cause.root_cause()))
    }

    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        token: Option<&str>,
        body: &impl Serialize,
    ) -> Result<T, Trouble> {
        self.call(Method::POST, route, token, Body::from(json!(body).to_string())).await
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, route: &str, token: &str) -> Result<T, Trouble> {
        self.call(Method::GET, route, Some(token), Body::empty()).await
    }

    async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        route: &str,
        token: Option<&str>,
        body: Body,
    ) -> Result<T, Trouble> {
        let request = Request::builder().method(method).uri(self.url_of(&format!("api/{route}")));
        let mut request = request.header(header::CONTENT_TYPE, "application/json");
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let request = request.body(body).map_err(Trouble::unreadable)?;
        self.in_turn(|| async {
            let (head, body) = match self.client.request(request).await {
                Ok(reply) => reply.into_parts(),
                Err(error) if error.is_connect() => return Err(self.unreachable(error.into())),
                Err(error) => return Err(Trouble::disconnected(error)),
            };
            let body = axum::body::to_bytes(Body::new(body), REPLY_BYTES).await.map_err(Trouble::unreadable)?;

            if !head.status.is_success() {
                return Err(Trouble::of_reply(head.status.as_u16(), &body));
            }
            serde_json::from_slice(if body.is_empty() { b"null" } else { &body }).map_err(Trouble::unreadable)
        })
        .await
    }
}
