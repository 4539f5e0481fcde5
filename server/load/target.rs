//! The server under load: connections to it, with or without TLS, and its HTTP API.

use std::fmt;
use std::sync::Arc;

use anyhow::bail;
use axum::body::Body;
use axum::http::{Request, Uri, header};
use hyper::client::conn::http1::{self, SendRequest};
use hyper_util::rt::TokioIo;
use igroteka_protocol::{ErrorBody, ErrorCode};
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::{TlsConnector, rustls};
use tokio_util::either::Either;

use super::PATIENCE;

/// How many requests and handshakes may be under way.
pub(super) const AT_ONCE: usize = 32;
const REPLY_BYTES: usize = 64 * 1024;

pub(super) type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

pub(crate) struct Target {
    host: String,
    port: u16,
    authority: String,
    /// The sub-path, with no slash at its end.
    path: String,
    tls: Option<TlsConnector>,
    idle: Mutex<Vec<SendRequest<Body>>>,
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

impl Target {
    pub fn new(url: &str) -> anyhow::Result<Self> {
        let uri = url.parse::<Uri>().ok().filter(|uri| uri.query().is_none() && !url.contains('@'));
        let parts = uri.as_ref().and_then(|uri| Some((uri.scheme_str()?, uri.authority()?, uri.path())));
        let Some((scheme @ ("http" | "https"), authority, path)) = parts else {
            bail!("write the server's address as a browser shows it, as in http://127.0.0.1:8080/");
        };
        let tls = (scheme == "https").then(tls);
        Ok(Self {
            host: authority.host().trim_matches(['[', ']']).into(),
            port: authority.port_u16().unwrap_or(if tls.is_some() { 443 } else { 80 }),
            authority: authority.to_string(),
            path: path.trim_end_matches('/').into(),
            tls,
            idle: Mutex::default(),
            turns: Semaphore::new(AT_ONCE),
        })
    }

    pub(super) fn socket_url(&self) -> String {
        format!("{}://{}{}/ws", if self.tls.is_some() { "wss" } else { "ws" }, self.authority, self.path)
    }

    /// Runs an exchange when its turn comes. It is boxed, to keep the many tasks that wait small.
    pub(super) async fn in_turn<T, F>(&self, exchange: impl FnOnce() -> F) -> Result<T, Trouble>
    where
        F: Future<Output = Result<T, Trouble>>,
    {
        let _turn = self.turns.acquire().await;
        Box::pin(in_time(exchange())).await
    }

    pub(super) async fn connect(&self) -> Result<Stream, Trouble> {
        let connect = async {
            let plain = TcpStream::connect((self.host.as_str(), self.port)).await?;
            plain.set_nodelay(true)?;
            let Some(tls) = &self.tls else { return Ok(Either::Left(plain)) };
            let name = ServerName::try_from(self.host.clone()).map_err(std::io::Error::other)?;
            std::io::Result::Ok(Either::Right(Box::new(tls.connect(name, plain).await?)))
        };
        let unreachable = |error| Trouble::new("unreachable", format_args!("cannot reach {}: {error}", self.authority));
        connect.await.map_err(unreachable)
    }

    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        token: Option<&str>,
        body: &impl Serialize,
    ) -> Result<T, Trouble> {
        let mut request = Request::post(format!("{}/api/{route}", self.path))
            .header(header::HOST, &self.authority)
            .header(header::CONTENT_TYPE, "application/json");
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let request = request.body(Body::from(json!(body).to_string())).map_err(Trouble::unreadable)?;
        self.in_turn(|| async {
            let mut connection = self.http().await?;
            let (head, body) = connection.send_request(request).await.map_err(Trouble::disconnected)?.into_parts();
            let body = axum::body::to_bytes(Body::new(body), REPLY_BYTES).await.map_err(Trouble::unreadable)?;
            self.idle.lock().push(connection);
            if !head.status.is_success() {
                return Err(Trouble::of_reply(head.status.as_u16(), &body));
            }
            serde_json::from_slice(&body).map_err(Trouble::unreadable)
        })
        .await
    }

    /// An idle connection that is still open, or else a new one.
    async fn http(&self) -> Result<SendRequest<Body>, Trouble> {
        let next_idle = || self.idle.lock().pop();
        while let Some(mut connection) = next_idle() {
            if connection.ready().await.is_ok() {
                return Ok(connection);
            }
        }
        let handshake = http1::handshake(TokioIo::new(self.connect().await?));
        let (connection, driver) = handshake.await.map_err(Trouble::disconnected)?;
        tokio::spawn(driver);
        Ok(connection)
    }
}

/// Trusts the system's certificates, or those in `SSL_CERT_FILE`.
#[allow(deprecated, reason = "it takes ring, which has no post-quantum key exchange but is all that the binary has")]
fn tls() -> TlsConnector {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    Arc::new(rustls::ClientConfig::builder().with_root_certificates(roots).with_no_client_auth()).into()
}
