//! The common write: one more entry in a match that goes on. Those of many matches share a commit.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};

use super::lanes::{Lane, Lanes};
use super::pace::Pace;
use super::sql::{Connection, json};
use super::{Fence, Pools, Result, Store, StoreError};
use crate::table::Logged;

/// The most entries in one commit.
const BATCH: usize = 512;
/// The most rows in one SQLite statement. Each size is prepared once and kept.
const ROWS: usize = 64;

/// An entry, and where it leaves its match.
pub(crate) struct Append {
    pub fence: Fence,
    pub logged: Logged,
    pub turn: Option<u8>,
    pub bot_turn: bool,
    pub deadline: Option<i64>,
}

pub(super) struct Queued {
    append: Append,
    done: oneshot::Sender<Result<()>>,
}

impl Store {
    /// Returns once the entry is durable. After an error it may or may not be.
    pub async fn append(&self, append: Append) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        self.appends.send(Queued { append, done }).await.map_err(|_| StoreError::Shared)?;
        outcome.await.unwrap_or(Err(StoreError::Shared))
    }
}

/// Starts the task that commits. Whatever arrives during one commit goes into the next.
pub(super) fn spawn(lanes: Arc<Lanes>) -> mpsc::Sender<Queued> {
    let (sender, mut queue) = mpsc::channel(4 * BATCH);
    tokio::spawn(async move {
        let (mut batch, mut pace) = (Vec::<Queued>::new(), Pace::new(Instant::now()));
        while queue.recv_many(&mut batch, BATCH).await > 0 {
            let began = Instant::now();
            let pause = pace.pause_after(began, batch.iter().map(|queued| queued.append.fence.key));
            match write(&lanes, &batch).await {
                Err(error) if is_one_rows_fault(&error) => {
                    for queued in batch.drain(..) {
                        let written = write(&lanes, std::slice::from_ref(&queued)).await;
                        let store_is_down = written.as_ref().is_err_and(|error| !is_one_rows_fault(error));
                        queued.answer(written);
                        if store_is_down {
                            break;
                        }
                    }
                }
                Ok(fenced) => batch.drain(..).for_each(|queued| queued.answer(Ok(fenced.clone()))),
                Err(error) => {
                    tracing::warn!(%error, entries = batch.len(), "a commit failed");
                    batch.clear();
                    // After a long wait, those that queued meanwhile would wait as long again for the same
                    // answer. A quick failure may be one broken connection's, so they get their own try.
                    while began.elapsed() > Duration::from_secs(1) && queue.try_recv().is_ok() {}
                }
            }
            if queue.len() < BATCH && began.elapsed() < pause {
                tokio::time::sleep_until((began + pause).into()).await;
            }
        }
    });
    sender
}

impl Queued {
    fn answer(self, written: Result<Vec<i64>>) {
        let is_fenced = |fenced: Vec<i64>| fenced.contains(&self.append.fence.key.0);
        let outcome = written.and_then(|fenced| if is_fenced(fenced) { Err(StoreError::Fenced) } else { Ok(()) });
        // A room that has gone no longer needs its answer.
        let _ = self.done.send(outcome);
    }
}

/// Whether the database refused a row, and is itself well: a constraint, a trigger or bad data.
fn is_one_rows_fault(error: &StoreError) -> bool {
    let StoreError::Database(sqlx::Error::Database(error)) = error else { return false };
    let code = error.code().unwrap_or_default();
    if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
        const SQLITE_CONSTRAINT: u32 = 19;
        return code.parse::<u32>().is_ok_and(|extended| extended & 0xff == SQLITE_CONSTRAINT);
    }
    ["22", "23", "40", "P0"].iter().any(|class| code.starts_with(class))
}

/// Commits a batch, and gives the keys of the matches that were fenced off and left out of it.
async fn write(lanes: &Lanes, batch: &[Queued]) -> Result<Vec<i64>> {
    let began = std::time::Instant::now();
    let db = lanes.writer(Lane::Moves).await?;
    let fenced = match lanes.pools {
        Pools::Postgres { .. } => write_postgres(db, batch).await,
        Pools::Sqlite { .. } => write_sqlite(db, batch).await.map(|()| Vec::new()),
    };
    fenced.inspect(|fenced| crate::base::counters::committed(began, batch.len().saturating_sub(fenced.len())))
}

pub(super) fn clocks(logged: &Logged) -> Option<String> {
    Some(&logged.clocks).filter(|clocks| !clocks.is_empty()).and_then(json)
}

/// One statement, so that a node that stalls leaves no transaction open. Its lock on each row makes a claim wait,
/// and a row is written only if it may not [trail](super::trailing).
///
/// The arrays are in subqueries to hide their lengths from the planner, which would otherwise plan each small
/// batch afresh, at three times the cost of writing it.
async fn write_postgres(mut db: Connection, batch: &[Queued]) -> Result<Vec<i64>> {
    let sql = "WITH asked (match_key, epoch, seq, turn, bot_turn, deadline, seat, action, at, clocks) AS (
                   SELECT * FROM unnest((SELECT $1), (SELECT $2), (SELECT $3), (SELECT $4), (SELECT $5),
                                        (SELECT $6), (SELECT $7), (SELECT $8), (SELECT $9), (SELECT $10))
               ), owned AS (
                   SELECT a.*, m.bot_turn = a.bot_turn AND m.deadline BETWEEN a.at AND a.deadline
                               AND (SELECT format_needed FROM service) > 1 AS may_trail
                   FROM asked a, LATERAL (
                       SELECT bot_turn, deadline FROM matches WHERE key = a.match_key AND epoch = a.epoch FOR NO KEY UPDATE
                   ) m
               ), added AS (
                   INSERT INTO entries (match_key, seq, seat, action, at, clocks, turn, deadline)
                   SELECT match_key, seq, seat, action, at, clocks, turn, deadline FROM owned
               ), moved AS (
                   UPDATE matches m SET seq = a.seq, turn = a.turn, bot_turn = a.bot_turn, deadline = a.deadline,
                                        updated_at = a.at, version = m.version + a.seq - m.seq
                   FROM owned a WHERE m.key = a.match_key AND a.may_trail IS NOT TRUE
               )
               SELECT match_key AS key FROM asked EXCEPT SELECT match_key FROM owned";
    let appends = || batch.iter().map(|queued| &queued.append);
    let statement = db
        .sql(sql)
        .bind_array(appends().map(|it| it.fence.key.0))
        .bind_array(appends().map(|it| it.fence.epoch))
        .bind_array(appends().map(|it| i64::from(it.logged.seq)))
        .bind_array(appends().map(|it| it.turn.map(i64::from)))
        .bind_array(appends().map(|it| it.bot_turn))
        .bind_array(appends().map(|it| it.deadline))
        .bind_array(appends().map(|it| i64::from(it.logged.by.0)))
        .bind_array(appends().map(|it| it.logged.action.clone()))
        .bind_array(appends().map(|it| it.logged.at))
        .bind_array(appends().map(|it| clocks(&it.logged)));
    statement.all().await?.iter().map(|row| row.get("key")).collect()
}

/// The trigger on `appends` does the same. Here a match that is fenced off fails the whole batch, which is then
/// written entry by entry.
async fn write_sqlite(mut db: Connection, batch: &[Queued]) -> Result<()> {
    let several_statements = batch.len() > ROWS;
    if several_statements {
        db.begin().await?;
    }
    for rows in batch.chunks(ROWS) {
        let values = ", (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)".repeat(rows.len());
        let mut statement = db.composed(format!("INSERT INTO appends VALUES {}", &values[1..]));
        for Queued { append, .. } in rows {
            statement = statement
                .bind(append.fence.key.0)
                .bind(append.fence.epoch)
                .bind(i64::from(append.logged.seq))
                .bind(append.turn.map(i64::from))
                .bind(append.bot_turn)
                .bind(append.deadline)
                .bind(i64::from(append.logged.by.0))
                .bind(&append.logged.action)
                .bind(append.logged.at)
                .bind(clocks(&append.logged));
        }
        statement.run().await?;
    }
    if several_statements { db.commit().await } else { Ok(()) }
}
