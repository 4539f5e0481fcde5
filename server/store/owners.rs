//! Which node owns each match. After a restart thousands are claimed at once, so claims share a statement,
//! and so do releases.

use std::sync::Arc;
use std::time::{Duration, Instant};

use igroteka_protocol::MatchId;
use tokio::sync::{mpsc, oneshot};

use super::lanes::{Lane, Lanes};
use super::{NodeKey, Result, Store, StoreError, trailing};
use crate::base::time::{self, Millis};
use crate::table::MatchKey;

/// The most rows in one statement.
const ROWS: usize = 64;

/// A node's right to commit to a match. The store refuses it once the match has been claimed again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fence {
    pub key: MatchKey,
    pub epoch: i64,
}

/// A match that needs a room, at its `version`.
pub(crate) type Due = (MatchId, i64);

pub(super) struct Owners {
    claims: Queue<(MatchId, NodeKey), Option<Fence>>,
    releases: Queue<(Fence, Option<Millis>), ()>,
}

impl Owners {
    pub fn start(lanes: &Arc<Lanes>) -> Self {
        Self { claims: Queue::start(lanes.clone(), claim), releases: Queue::start(lanes.clone(), release) }
    }
}

impl Store {
    /// Takes a match for a node, unless another living node has it. Raising the epoch also shuts out
    /// any commit of this node's own that is still on its way, so what is read next is final.
    pub async fn claim(&self, id: MatchId, node: NodeKey) -> Result<Option<Fence>> {
        self.owners.claims.ask((id, node)).await
    }

    /// Gives up a match that is leaving memory. Its deadline may have been put off there.
    pub async fn release(&self, fence: Fence, deadline: Option<Millis>) -> Result<()> {
        self.owners.releases.ask((fence, deadline)).await
    }

    /// Stores a deadline to which all downtime until now has been added.
    pub async fn put_off(&self, fence: Fence, deadline: Option<i64>) -> Result<()> {
        let sql = "UPDATE matches SET deadline = $3, updated_at = $4 WHERE key = $1 AND epoch = $2";
        let mut db = self.lanes.writer(Lane::Rooms).await?;
        db.composed(trailing::catch_up("key = $1")).bind(fence.key.0).run().await?;
        db.sql(sql).bind(fence.key.0).bind(fence.epoch).bind(deadline).bind(time::now()).run().await.map(drop)
    }

    /// Gives up a match whose row cannot be read, so that it is never due until someone has mended it.
    pub async fn set_aside(&self, fence: Fence) -> Result<()> {
        let sql = "UPDATE matches SET owner = NULL, deadline = NULL, bot_turn = FALSE WHERE key = $1 AND epoch = $2";
        let mut db = self.lanes.writer(Lane::Rooms).await?;
        db.composed(trailing::catch_up("key = $1")).bind(fence.key.0).run().await?;
        db.sql(sql).bind(fence.key.0).bind(fence.epoch).run().await.map(drop)
    }

    /// Matches that no other node has, and that need a room: a bot is to act, or a deadline may be near. Of
    /// the latter it gives the `most` that are nearest.
    pub async fn due(&self, node: NodeKey, by: Millis, most: usize) -> Result<Vec<Due>> {
        let sql = "SELECT * FROM (SELECT id, version FROM matches
                                  WHERE deadline < $2 AND NOT bot_turn AND (owner IS NULL OR owner = $1)
                                  ORDER BY deadline LIMIT $3) soon
                   UNION ALL SELECT id, version FROM matches WHERE bot_turn AND (owner IS NULL OR owner = $1)";
        let rows = self.lanes.reader(Lane::Rooms).await?.sql(sql).bind(node.0).bind(by).bind(most as i64).all().await?;
        Ok(rows.iter().filter_map(|row| Some((MatchId(row.get("id").ok()?), row.get("version").ok()?))).collect())
    }
}

async fn claim(lanes: Arc<Lanes>, claims: Vec<(MatchId, NodeKey)>) -> Result<Vec<Option<Fence>>> {
    let sql = format!(
        "UPDATE matches SET owner = asked.column2, epoch = epoch + 1 FROM ({}) asked
         WHERE id = asked.column1 AND EXISTS (SELECT 1 FROM nodes WHERE nodes.key = asked.column2)
           AND (owner = asked.column2 OR NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.key = matches.owner))
         RETURNING id, key, epoch",
        values(claims.len(), 2)
    );
    let mut db = lanes.writer(Lane::Rooms).await?;
    let rows = padded(&claims).fold(db.composed(sql), |sql, (id, node)| sql.bind(id.0).bind(node.0)).all().await?;
    let fence = |(id, _): &(MatchId, _)| {
        let row = rows.iter().find(|row| row.get("id").ok() == Some(id.0));
        row.map(|row| Ok(Fence { key: MatchKey(row.get("key")?), epoch: row.get("epoch")? })).transpose()
    };
    claims.iter().map(fence).collect()
}

async fn release(lanes: Arc<Lanes>, releases: Vec<(Fence, Option<Millis>)>) -> Result<Vec<()>> {
    let sql = format!(
        "UPDATE matches SET owner = NULL, deadline = coalesce(asked.column3, deadline) FROM ({}) asked
         WHERE key = asked.column1 AND epoch = asked.column2",
        values(releases.len(), 3)
    );
    let mut db = lanes.writer(Lane::Rooms).await?;
    let catch_up = db.composed(trailing::catch_up(&format!("key IN ({})", values(releases.len(), 1))));
    padded(&releases).fold(catch_up, |sql, (fence, _)| sql.bind(fence.key.0)).run().await?;
    let sql = padded(&releases)
        .fold(db.composed(sql), |sql, (fence, deadline)| sql.bind(fence.key.0).bind(fence.epoch).bind(deadline));
    sql.run().await.map(|_| vec![(); releases.len()])
}

/// The rows, repeated up to a power of two, so that few statements have to be prepared.
fn padded<T>(rows: &[T]) -> impl Iterator<Item = &T> {
    rows.iter().cycle().take(rows.len().next_power_of_two())
}

/// `VALUES ($1, $2), ($3, $4)`, for so many rows once they are padded.
fn values(rows: usize, columns: usize) -> String {
    let row =
        |row: usize| (1..=columns).map(|column| format!("${}", row * columns + column)).collect::<Vec<_>>().join(", ");
    format!("VALUES ({})", (0..rows.next_power_of_two()).map(row).collect::<Vec<_>>().join("), ("))
}

/// Requests of one kind. Whatever arrives during one statement goes into the next.
struct Queue<T, R>(mpsc::UnboundedSender<(T, oneshot::Sender<R>)>);

impl<T: Send + 'static, R: Send + 'static> Queue<T, R> {
    fn start<F>(lanes: Arc<Lanes>, write: fn(Arc<Lanes>, Vec<T>) -> F) -> Self
    where
        F: Future<Output = Result<Vec<R>>> + Send + 'static,
    {
        // The rooms bound it, as each has at most one request here.
        let (sender, mut queue) = mpsc::unbounded_channel::<(T, oneshot::Sender<R>)>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, ROWS).await > 0 {
                let ((asked, waiters), began): ((Vec<_>, Vec<_>), _) = (batch.drain(..).unzip(), Instant::now());
                match write(lanes.clone(), asked).await {
                    Ok(answers) => {
                        waiters.into_iter().zip(answers).for_each(|(waiter, answer)| drop(waiter.send(answer)))
                    }
                    Err(error) => {
                        tracing::warn!(%error, "matches could not be claimed or released");
                        // After a long wait, the rest would wait as long again for the same answer.
                        while began.elapsed() > Duration::from_secs(1) && queue.try_recv().is_ok() {}
                    }
                }
            }
        });
        Self(sender)
    }

    async fn ask(&self, request: T) -> Result<R> {
        let (waiter, answer) = oneshot::channel();
        self.0.send((request, waiter)).map_err(|_| StoreError::Shared)?;
        answer.await.map_err(|_| StoreError::Shared)
    }
}
