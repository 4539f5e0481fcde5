//! The metrics page, for Prometheus. Gauges are read only when it is asked for.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

use super::Shared;
use crate::base::{counters, time};
use crate::service::Services;

pub(crate) fn router(services: Arc<Services>) -> Router {
    Router::new().route("/metrics", get(scrape)).with_state(services)
}

async fn scrape(State(services): Shared) -> impl IntoResponse {
    let mut registry = Registry::with_prefix("igroteka");
    registry.register("build", "The release", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
    let mut gauge = |name, help, value: usize| registry.register(name, help, ConstGauge::new(value as i64));
    gauge("sockets", "Open WebSockets", services.link.sockets.count());
    gauge("rooms", "Matches in memory, owned or mirrored", services.hub.count());
    gauge("bot_queue", "Bots' moves and hints that wait for a thread", services.hub.pool.waiting());
    gauge("store_up", "Whether the database is in reach", (!services.lease.has_lost_the_store(time::now())).into());
    if let Some(nats) = &services.link.nats {
        gauge("nats_up", "Whether NATS is in reach", nats.is_connected().into());
    }
    counters::register(&mut registry);
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = encode(&mut text, &registry);
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
