//! Prometheus metrics. A move costs them nothing of its own: counts are taken once a commit, and
//! gauges only when they are asked for. Every label comes from a fixed list, never from a user.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use igroteka_protocol::ErrorCode;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;
use serde_json::json;

use crate::app::App;
use crate::socket::Closing;
use crate::time;

type Labelled = Family<[(&'static str, String); 1], Counter>;

struct Counts {
    entries: Counter,
    commit_seconds: Histogram,
    commit_entries: Histogram,
    matches_ended: Labelled,
    refusals: Labelled,
    sockets_closed: Labelled,
    store_failures: Counter,
}

static COUNTS: LazyLock<Counts> = LazyLock::new(|| Counts {
    entries: Counter::default(),
    commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 15)),
    commit_entries: Histogram::new(exponential_buckets(1.0, 2.0, 10)),
    matches_ended: Family::default(),
    refusals: Family::default(),
    sockets_closed: Family::default(),
    store_failures: Counter::default(),
});

/// Counts a commit to matches. One that only changes seats has no entries.
pub(crate) fn committed(began: Instant, entries: usize) {
    COUNTS.commit_seconds.observe(began.elapsed().as_secs_f64());
    if entries > 0 {
        COUNTS.entries.inc_by(entries as u64);
        COUNTS.commit_entries.observe(entries as f64);
    }
}

pub(crate) fn match_ended(game: &str) {
    COUNTS.matches_ended.get_or_create(&[("game", game.into())]).inc();
}

pub(crate) fn refused(code: ErrorCode) {
    COUNTS.refusals.get_or_create(&[("code", json!(code).as_str().unwrap_or_default().into())]).inc();
}

pub(crate) fn socket_closed(why: Closing) {
    COUNTS.sockets_closed.get_or_create(&[("reason", format!("{why:?}").to_lowercase())]).inc();
}

pub(crate) fn store_failed() {
    COUNTS.store_failures.inc();
}

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new().route("/metrics", get(scrape)).with_state(app)
}

async fn scrape(State(app): State<Arc<App>>) -> impl IntoResponse {
    let mut registry = Registry::with_prefix("igroteka");
    registry.register("build", "The release", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
    let mut gauge = |name, help, value: usize| registry.register(name, help, ConstGauge::new(value as i64));
    gauge("sockets", "Open WebSockets", app.sockets.count());
    gauge("rooms", "Matches in memory, owned or mirrored", app.hub.count());
    gauge("bot_queue", "Bots' moves and hints that wait for a thread", app.bots.waiting());
    gauge("store_up", "Whether the database is in reach", app.lease.stopped_at(time::now()).is_none().into());
    if let Some(cluster) = &app.cluster {
        gauge("nats_up", "Whether NATS is in reach", cluster.is_connected().into());
    }
    registry.register("entries", "Entries committed", COUNTS.entries.clone());
    registry.register("commit_seconds", "How long commits to matches took", COUNTS.commit_seconds.clone());
    registry.register("commit_entries", "How many entries shared a commit", COUNTS.commit_entries.clone());
    registry.register("matches_ended", "Matches finished or aborted", COUNTS.matches_ended.clone());
    registry.register("refusals", "Refusals, over HTTP and on sockets", COUNTS.refusals.clone());
    registry.register("sockets_closed", "Sockets that the server closed", COUNTS.sockets_closed.clone());
    registry.register("store_failures", "Requests and moves that the database failed", COUNTS.store_failures.clone());
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = encode(&mut text, &registry);
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
