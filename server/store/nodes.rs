//! Nodes' leases, timed by the database's clock, and the time that is given back when one lapses.

use serde::{Deserialize, Serialize};

use super::format::FORMAT;
use super::sql::{Connection, Row};
use super::{Result, Store, trailing};
use crate::base::time::{self, Millis, SECOND};

/// A node that has not been seen for so long was down, and its clocks are not charged for that time.
pub(crate) const STALL: Millis = 2000;
/// A node that has not been seen for so long loses its matches.
pub(crate) const LEASE: Millis = 3000;

/// One run of one server. Keys are never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct NodeKey(pub i64);

fn database_now(db: &Connection) -> &'static str {
    db.dialect("(extract(epoch FROM clock_timestamp()) * 1000)::bigint", "CAST(unixepoch('subsec') * 1000 AS INTEGER)")
}

impl Store {
    pub async fn cluster_name(&self) -> Result<String> {
        self.reader().await?.sql("SELECT cluster FROM service").one().await?.get("cluster")
    }

    /// Renews a lease, unless the node has stalled since it last did: then it must `enlist`.
    pub async fn renew(&self, node: NodeKey) -> Result<bool> {
        let mut db = self.for_lease().await?;
        let now = database_now(&db);
        let sql = format!(
            "UPDATE nodes SET seen_at = {now}, ahead = $2 - {now} WHERE key = $1 AND seen_at > {now} - {STALL}"
        );
        let renewed = db.composed(sql).bind(node.0).bind(time::now()).run().await? > 0;
        self.lanes.note_renewal();
        Ok(renewed)
    }

    /// Takes a lease at the start, or takes it up again after a stall. A node whose matches have been
    /// taken from it meanwhile gets a new key.
    pub async fn enlist(&self, node: Option<NodeKey>) -> Result<NodeKey> {
        let mut db = self.for_lease().await?;
        db.begin().await?;
        let left = lock_service(&mut db).await?;
        let (now, nodes) = sightings(&mut db).await?;
        let seen = || nodes.iter().map(|&(_, seen)| seen);
        match seen().filter(|seen| seen.at > now - STALL).max_by_key(|seen| seen.ahead) {
            None => {
                let last_served = seen().chain([left]).map(|seen| seen.own_time(now)).max();
                give_back(&mut db, None, last_served.unwrap_or_default()).await?;
                let sql = "UPDATE service SET left_at = $1, left_ahead = $2";
                db.sql(sql).bind(now).bind(time::now() - now).run().await?;
            }
            // The living have run on past a clock that was set back, and their deadlines are in their time.
            Some(Sighting { ahead: Some(ahead), .. }) if now + ahead > time::now() + STALL => {
                time::not_before(now + ahead);
            }
            Some(_) => {}
        }
        let ahead = time::now() - now;
        let key = match nodes.iter().find(|&&(key, _)| Some(key) == node) {
            Some(&(key, seen)) => {
                db.composed(trailing::catch_up("owner = $1")).bind(key.0).run().await?;
                give_back(&mut db, Some(key), seen.own_time(now)).await?;
                let sql = "UPDATE nodes SET seen_at = $2, ahead = $3 WHERE key = $1";
                db.sql(sql).bind(key.0).bind(now).bind(ahead).run().await.map(|_| key)?
            }
            None => {
                let sql = "INSERT INTO nodes (seen_at, ahead, format) VALUES ($1, $2, $3) RETURNING key";
                NodeKey(db.sql(sql).bind(now).bind(ahead).bind(FORMAT).one().await?.get("key")?)
            }
        };
        db.commit().await?;
        Ok(key)
    }

    /// How many nodes hold a lease.
    pub async fn living_nodes(&self) -> Result<usize> {
        let (now, nodes) = sightings(&mut self.for_lease().await?).await?;
        Ok(nodes.iter().filter(|(_, seen)| seen.at > now - LEASE).count())
    }

    /// Frees the matches of every node not seen for `lapse`, and says whether there was one.
    pub async fn reap(&self, lapse: Millis) -> Result<bool> {
        let mut db = self.for_lease().await?;
        let (now, nodes) = sightings(&mut db).await?;
        if nodes.iter().all(|(_, seen)| seen.at > now - lapse) {
            return Ok(false);
        }
        db.begin().await?;
        lock_service(&mut db).await?;
        let sql = "DELETE FROM nodes WHERE seen_at <= $1 RETURNING key, seen_at, ahead";
        for row in db.sql(sql).bind(now - lapse).all().await? {
            let (node, seen) = (NodeKey(row.get("key")?), Sighting::read(&row)?);
            fence_off(&mut db, node).await?;
            // With no node left, the next to enlist does it for all matches at once.
            if nodes.iter().any(|(_, seen)| seen.at > now - lapse) {
                give_back(&mut db, Some(node), seen.own_time(now)).await?;
            }
            disown(&mut db, node, seen).await?;
        }
        db.commit().await?;
        Ok(true)
    }

    /// Gives up a lease and all its matches at once.
    pub async fn leave(&self, node: NodeKey) -> Result<()> {
        let mut db = self.for_lease().await?;
        db.begin().await?;
        lock_service(&mut db).await?;
        let (now, _) = sightings(&mut db).await?;
        db.sql("DELETE FROM nodes WHERE key = $1").bind(node.0).run().await?;
        fence_off(&mut db, node).await?;
        disown(&mut db, node, Sighting { at: now, ahead: Some(time::now() - now) }).await?;
        db.commit().await
    }
}

/// When a node was last known to be serving.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    /// By the database's clock.
    at: Millis,
    ahead: Option<Millis>,
}

impl Sighting {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self { at: row.get("seen_at")?, ahead: row.get("ahead")? })
    }

    /// By the node's own time, which its deadlines are in.
    fn own_time(self, database_now: Millis) -> Millis {
        self.at + self.ahead.unwrap_or_else(|| time::now() - database_now)
    }
}

/// Makes changes to the set of nodes happen one at a time, and gives the last sighting of any that has gone.
pub(super) async fn lock_service(db: &mut Connection) -> Result<Sighting> {
    let sql = "UPDATE service SET left_at = left_at RETURNING left_at AS seen_at, left_ahead AS ahead";
    Sighting::read(&db.sql(sql).one().await?)
}

/// The database's time, and when each node was last seen.
async fn sightings(db: &mut Connection) -> Result<(Millis, Vec<(NodeKey, Sighting)>)> {
    let sql = format!("SELECT {} AS now, key, seen_at, ahead FROM service LEFT JOIN nodes ON TRUE", database_now(db));
    let (mut now, mut nodes) = (0, Vec::new());
    for row in db.composed(sql).all().await? {
        now = row.get("now")?;
        if let Some(key) = row.get::<Option<i64>>("key")? {
            nodes.push((NodeKey(key), Sighting::read(&row)?));
        }
    }
    // The database's clock has been set back, and a node that is dead must not look alive until it catches up.
    if nodes.iter().any(|(_, seen)| seen.at > now + SECOND) {
        let sql = "UPDATE nodes SET ahead = ahead + seen_at - $1, seen_at = $1 WHERE seen_at > $1";
        db.sql(sql).bind(now).run().await?;
        return Box::pin(sightings(db)).await;
    }
    Ok((now, nodes))
}

/// Shuts out a node's commits, and then brings its matches' rows up to logs that can grow no more.
async fn fence_off(db: &mut Connection, node: NodeKey) -> Result<()> {
    db.sql("UPDATE matches SET epoch = epoch + 1 WHERE owner = $1").bind(node.0).run().await?;
    db.composed(trailing::catch_up("owner = $1")).bind(node.0).run().await.map(drop)
}

async fn disown(db: &mut Connection, node: NodeKey, seen: Sighting) -> Result<()> {
    db.sql("UPDATE matches SET owner = NULL WHERE owner = $1").bind(node.0).run().await?;
    let now = database_now(db);
    let sql = format!("UPDATE service SET left_at = $1, left_ahead = $2 WHERE left_at < $1 OR left_at > {now}");
    db.composed(sql).bind(seen.at).bind(seen.ahead).run().await.map(drop)
}

/// Moves the deadlines of one owner's running clocks, or of nobody's, so that the clocks go on from where
/// they were at `since`. That is after now if the time has been set back in between. Time before
/// `updated_at` was either served or has been given back already.
async fn give_back(db: &mut Connection, owner: Option<NodeKey>, since: Millis) -> Result<()> {
    let whose = if owner.is_some() { "owner = $3" } else { "owner IS NULL" };
    let sql = format!(
        "UPDATE matches SET deadline = deadline + $1 - CASE WHEN updated_at > $2 THEN updated_at ELSE $2 END, updated_at = $1
         WHERE {whose} AND deadline > 0 AND clock IS NOT NULL AND (status = 'playing' OR tournament_key IS NOT NULL)
           AND (updated_at < $1 OR updated_at <= $2 + {STALL} AND $2 > $1)"
    );
    db.composed(sql).bind(time::now()).bind(since).bind(owner.map(|node| node.0)).run().await.map(drop)
}
