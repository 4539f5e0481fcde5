//! The node's own rounds: keeping its lease, and waking the matches that need a room.

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use tokio::time::{Instant, sleep};

use crate::app::App;
use crate::cluster::Broadcast;
use crate::room::Mail;
use crate::store::{self, LEASE, NodeKey, Store};
use crate::time::{self, SECOND};

const BEAT: Duration = Duration::from_millis(500);

/// Takes this node's first lease. A node that is `alone` takes over at once from any before it.
pub(crate) async fn enlist(store: &Store, alone: bool) -> anyhow::Result<NodeKey> {
    if alone {
        // SQLite's file is locked already. On Postgres, a server that was killed looks alive until
        // its lease runs out, and only one that lives renews it.
        let patience = Instant::now() + time::duration(LEASE + SECOND);
        while store.is_postgres() && store.living_nodes().await? > 0 {
            if Instant::now() > patience {
                bail!("another igroteka server is using this database; to run several, give each the same --nats");
            }
            sleep(Duration::from_millis(100)).await;
        }
        store.reap(-SECOND).await?;
    }
    Ok(store.enlist(None).await?)
}

/// Renews the lease, and frees the matches of nodes that have lost theirs.
pub(crate) async fn keep_lease(app: Arc<App>) {
    let (mut failing, mut steady_since) = (false, Instant::now());
    loop {
        sleep(BEAT).await;
        match renew(&app).await {
            Ok(node) => {
                failing = false;
                let cut_off = app.cluster.as_ref().is_some_and(|cluster| !cluster.is_connected());
                let is_back = app.lease.renewed(node, cut_off);
                if is_back {
                    tracing::info!(node = node.0, "an outage is over");
                    steady_since = Instant::now();
                }
                if is_back || cut_off {
                    app.hub.tell_all(|| Mail::Recheck);
                }
            }
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::error!(%error, "the store is out of reach; clocks stand still until it is back");
                }
                app.hub.tell_all(|| Mail::Recheck);
                continue;
            }
        }
        // After an outage of the store, the other nodes get time to come back too.
        let is_steady = steady_since.elapsed() > 3 * BEAT;
        if app.cluster.is_some() && is_steady && app.store.reap(LEASE).await.unwrap_or(false) {
            tracing::warn!("a node has lost its lease, and its matches are free");
            app.broadcast(Broadcast::Freed).await;
        }
    }
}

async fn renew(app: &App) -> store::Result<NodeKey> {
    let node = app.lease.node();
    if app.store.renew(node).await? { Ok(node) } else { app.store.enlist(Some(node)).await }
}

/// Acts on what the operator's commands have done since the bulletin `last`.
pub(crate) async fn read_bulletins(app: Arc<App>, mut last: i64) {
    loop {
        sleep(BEAT).await;
        app.store.bulletins(&mut last).await.unwrap_or_default().into_iter().for_each(|broadcast| app.hear(broadcast));
    }
}

/// Wakes matches whose deadline is near or whose bot is to act, and clears away what has lapsed.
pub(crate) async fn sweep(app: Arc<App>) {
    for round in 1_u64.. {
        // A failure is the lease's to report, and the next round tries again.
        for id in app.store.due(app.lease.node(), time::now() + 2 * SECOND).await.unwrap_or_default() {
            app.hub.door(&app, id);
        }
        if round % 60 == 0 {
            app.quotas.forget_quiet();
            app.store.clear_lapsed_seeks().await.unwrap_or_default();
        }
        sleep(Duration::from_secs(1)).await;
    }
}
