//! Storage, on SQLite or Postgres. Queries are written once where the two agree.

mod admin_log;
mod appends;
mod bars;
mod blocks;
mod chat;
mod commit;
mod complaints;
mod copy;
mod daily;
mod format;
mod invitations;
mod lanes;
mod lease;
mod lists;
mod matches;
mod members;
mod migrations;
mod names;
mod nodes;
mod online;
mod open;
mod operator;
mod owners;
mod pace;
mod players;
mod postgres;
mod progress;
mod push;
mod ratings;
mod recovery;
mod replays;
mod results;
mod reviews;
mod seeks;
mod site;
mod sql;
mod tokens;
mod tournaments;
mod trailing;

use std::sync::Arc;
use std::time::Duration;

use igroteka_protocol::Failure;
use sqlx::SqlitePool;
use tokio::sync::mpsc;

pub(crate) use admin_log::Deed;
pub(crate) use appends::Append;
pub(crate) use chat::Venue;
pub(crate) use copy::{back_up, import};
use lanes::{Lane, Lanes};
pub(crate) use lease::Lease;
pub(crate) use lists::{Listing, Paging};
pub(crate) use matches::{Idempotency, Stored};
pub(crate) use members::Overheard;
pub(crate) use nodes::{LEASE, NodeKey, STALL};
pub(crate) use open::SqliteLock;
pub(crate) use owners::Fence;
use postgres::PgPool;
pub(crate) use replays::Packed;
pub(crate) use seeks::{Paired, Wish};
pub(crate) use site::StoredSite;
use sql::Connection;
pub(crate) use tournaments::{Roster, Step, TournamentKey, TournamentRow};

use crate::base::{counters, refusal};
use crate::table::Unknown;

/// No call waits longer than this for a database that does not answer.
const TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Store {
    lanes: Arc<Lanes>,
    appends: mpsc::Sender<appends::Queued>,
    owners: owners::Owners,
}

enum Pools {
    /// The lease has connections of its own, so that a crowd of requests cannot make it lapse.
    Postgres { shared: PgPool, lease: PgPool },
    /// SQLite takes one writer at a time, so writers queue here and not on its lock.
    Sqlite { readers: SqlitePool, writer: SqlitePool },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the database did not answer in time")]
    Timeout,
    #[error("{0}")]
    Database(#[from] sqlx::Error),
    #[error("the stored {0} cannot be read")]
    Damaged(&'static str),
    #[error("it needs a newer release of igroteka")]
    Unknown,
    #[error("the match's frames cannot be made")]
    Unreplayable,
    #[error("the match has another owner")]
    Fenced,
    #[error("the commit that it shared failed")]
    Shared,
}

pub(crate) type Result<T, E = StoreError> = std::result::Result<T, E>;

impl From<Unknown> for StoreError {
    fn from(Unknown: Unknown) -> Self {
        Self::Unknown
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        if let StoreError::Unknown = error {
            return Unknown.into();
        }
        counters::store_failed();
        if let StoreError::Damaged(_) | StoreError::Unreplayable = error {
            tracing::error!(%error, "the store is damaged");
            return refusal::internal();
        }
        tracing::warn!(%error, "the store failed");
        refusal::unavailable()
    }
}

impl Store {
    fn over(pools: Pools) -> Self {
        let lanes = Arc::new(Lanes::new(pools));
        Self { appends: appends::spawn(lanes.clone()), owners: owners::Owners::start(&lanes), lanes }
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self.lanes.pools, Pools::Postgres { .. })
    }

    async fn reader(&self) -> Result<Connection> {
        self.lanes.reader(Lane::Requests).await
    }

    async fn writer(&self) -> Result<Connection> {
        self.lanes.writer(Lane::Requests).await
    }

    async fn for_lease(&self) -> Result<Connection> {
        match &self.lanes.pools {
            Pools::Postgres { lease, .. } => Ok(Connection::postgres(lease.acquire().await?)),
            sqlite => sqlite.writer().await,
        }
    }

    async fn transaction(&self) -> Result<Connection> {
        self.transaction_in(Lane::Requests).await
    }

    async fn transaction_in(&self, lane: Lane) -> Result<Connection> {
        let mut db = self.lanes.writer(lane).await?;
        db.begin().await?;
        Ok(db)
    }

    /// Closes every connection, which lets SQLite fold its log into the database's file.
    pub async fn close(&self) {
        let closing = async {
            match &self.lanes.pools {
                Pools::Postgres { shared, lease } => {
                    shared.close().await;
                    lease.close().await;
                }
                Pools::Sqlite { readers, writer } => {
                    readers.close().await;
                    writer.close().await;
                }
            }
        };
        if tokio::time::timeout(Duration::from_secs(2), closing).await.is_err() {
            tracing::warn!("the database's connections did not close in time");
        }
    }
}

impl Pools {
    async fn reader(&self) -> Result<Connection> {
        match self {
            Self::Sqlite { readers, .. } => Ok(Connection::sqlite(readers.acquire().await?)),
            Self::Postgres { .. } => self.writer().await,
        }
    }

    async fn writer(&self) -> Result<Connection> {
        Ok(match self {
            Self::Postgres { shared, .. } => Connection::postgres(shared.acquire().await?),
            Self::Sqlite { writer, .. } => Connection::sqlite(writer.acquire().await?),
        })
    }
}
