//! What only admins and the operator's commands do. The commands run in a process of their own, so both reach the
//! servers through bulletins: rows that every node reads twice a second.

use igroteka_protocol::{MatchId, TokenId};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lanes::Lane;
use super::sql::json;
use super::{Fence, Result, Store, invitations, nodes};

use crate::base::identity::PlayerKey;
use crate::base::limits::TOKEN_LIFE;
use crate::base::time::{self, DAY, HOUR, Millis};
use crate::table::MatchKey;

/// How many players one transaction of a pruning looks at.
const PRUNED_AT_ONCE: i64 = 500;

/// A guest among keys `$1` to `$2`, in no open match, made before `$3`, with no token good past `$4`.
const IDLE_GUEST: &str = "key BETWEEN $1 AND $2 AND kind = 'guest' AND created_at < $3
    AND NOT EXISTS (SELECT 1 FROM tokens WHERE player_key = players.key AND expires_at > $4)
    AND NOT EXISTS (SELECT 1 FROM seats WHERE player_key = players.key AND live)
    AND NOT EXISTS (SELECT 1 FROM matches WHERE host_key = players.key AND ended_at IS NULL)";

impl Store {
    pub async fn post_bulletin(&self, message: &(impl Serialize + Sync)) -> Result<()> {
        let (mut db, now) = (self.transaction().await?, time::now());
        // One at a time, so that they commit in the order of their keys and a reader skips none.
        nodes::lock_service(&mut db).await?;
        db.sql("DELETE FROM bulletins WHERE posted_at < $1").bind(now - HOUR).run().await?;
        db.sql("INSERT INTO bulletins (body, posted_at) VALUES ($1, $2)").bind(json(message)).bind(now).run().await?;
        db.commit().await
    }

    pub async fn last_bulletin(&self) -> Result<i64> {
        self.reader().await?.sql("SELECT coalesce(max(key), 0) AS key FROM bulletins").one().await?.get("key")
    }

    /// The bulletins after `last`, which it moves on. Those of a kind from a later release are skipped.
    pub async fn bulletins<T: DeserializeOwned + Serialize>(&self, last: &mut i64) -> Result<Vec<T>> {
        let sql = "SELECT key, body FROM bulletins WHERE key > $1 ORDER BY key";
        let rows = self.lanes.reader(Lane::Rooms).await?.sql(sql).bind(*last).all().await?;
        *last = rows.last().map_or(Ok(*last), |row| row.get("key"))?;
        Ok(rows.iter().filter_map(|row| row.json("body").ok()).collect())
    }

    /// Fences off whichever node has a match. That node keeps it, and can claim it again.
    pub async fn seize(&self, id: MatchId) -> Result<Option<Fence>> {
        let sql = "UPDATE matches SET epoch = epoch + 1 WHERE id = $1 RETURNING key, epoch";
        let row = self.writer().await?.sql(sql).bind(id.0).first().await?;
        row.map(|row| Ok(Fence { key: MatchKey(row.get("key")?), epoch: row.get("epoch")? })).transpose()
    }

    /// The last moment at which any node was serving.
    pub async fn last_served(&self) -> Result<Millis> {
        let sql =
            "SELECT max(at) AS at FROM (SELECT seen_at AS at FROM nodes UNION SELECT left_at FROM service) sightings";
        self.reader().await?.sql(sql).one().await?.get("at")
    }

    /// Bans a player or lifts the ban, and gives their tokens. These stay, as they are all that a guest has.
    pub async fn set_banned(&self, player: PlayerKey, banned: bool) -> Result<Vec<TokenId>> {
        let mut db = self.writer().await?;
        db.sql("UPDATE players SET banned_at = $2 WHERE key = $1")
            .bind(player.0)
            .bind(banned.then(time::now))
            .run()
            .await?;
        if !banned {
            db.sql("UPDATE players SET bar_until = NULL WHERE key = $1").bind(player.0).run().await?;
            db.sql("DELETE FROM barred_addresses WHERE player_key = $1").bind(player.0).run().await?;
        }
        db.sql("DELETE FROM seeks WHERE player_key = $1").bind(player.0).run().await?;
        let rows = db.sql("SELECT id FROM tokens WHERE player_key = $1").bind(player.0).all().await?;
        rows.iter().map(|row| row.get("id").map(TokenId)).collect()
    }

    pub async fn set_admin(&self, player: PlayerKey, admin: bool) -> Result<()> {
        let mut db = self.transaction().await?;
        invitations::set_admin(&mut db, player, admin).await?;
        db.commit().await
    }

    /// Erases the guests not seen since `since`, or only counts them. One who has played leaves a
    /// nameless row in their opponents' matches.
    pub async fn prune_guests(&self, since: Millis, dry_run: bool) -> Result<u64> {
        let sql = "SELECT coalesce(max(key), 0) AS key FROM players";
        let last: i64 = self.reader().await?.sql(sql).one().await?.get("key")?;
        let mut pruned = 0;
        for first in (1..=last).step_by(PRUNED_AT_ONCE as usize) {
            let began = std::time::Instant::now();
            pruned += self.prune_some([first, first + PRUNED_AT_ONCE - 1], since, dry_run).await?;
            // SQLite has one writer, so a running server gets as long a turn.
            tokio::time::sleep(began.elapsed()).await;
        }
        Ok(pruned)
    }

    async fn prune_some(&self, [first, last]: [i64; 2], since: Millis, dry_run: bool) -> Result<u64> {
        let (mut db, sql) = match dry_run {
            true => (self.reader().await?, format!("SELECT key FROM players WHERE {IDLE_GUEST}")),
            false => (
                self.transaction().await?,
                format!("UPDATE players SET name = '', kind = 'deleted' WHERE {IDLE_GUEST} RETURNING key"),
            ),
        };
        // A token's expiry tells when it was last used, less up to a day.
        let idle = db.composed(sql).bind(first).bind(last).bind(since).bind(since + TOKEN_LIFE - DAY).all().await?;
        if !dry_run {
            let erased = "SELECT key FROM players WHERE key BETWEEN $1 AND $2 AND kind = 'deleted'";
            for sql in [
                format!("DELETE FROM tokens WHERE player_key IN ({erased})"),
                format!("DELETE FROM seeks WHERE player_key IN ({erased})"),
                format!("UPDATE admin_log SET detail = '' WHERE player_key IN ({erased})"),
                format!("DELETE FROM chat WHERE player_key IN ({erased})"),
                format!("DELETE FROM solo_results WHERE player_key IN ({erased})"),
                format!("DELETE FROM puzzle_answers WHERE player_key IN ({erased})"),
                format!("DELETE FROM blocks WHERE player_key IN ({erased}) OR blocked_key IN ({erased})"),
                format!("DELETE FROM complaints WHERE player_key IN ({erased}) OR reporter_key IN ({erased})"),
                format!("DELETE FROM complaint_lines WHERE player_key IN ({erased})"),
                format!(
                    "DELETE FROM players WHERE key IN ({erased})
                     AND NOT EXISTS (SELECT 1 FROM seats WHERE player_key = players.key)
                     AND NOT EXISTS (SELECT 1 FROM ratings WHERE player_key = players.key)
                     AND NOT EXISTS (SELECT 1 FROM entrants WHERE player_key = players.key)
                     AND NOT EXISTS (SELECT 1 FROM matches WHERE host_key = players.key)
                     AND NOT EXISTS (SELECT 1 FROM tournaments WHERE organiser_key = players.key)"
                ),
            ] {
                db.composed(sql).bind(first).bind(last).run().await?;
            }
            db.commit().await?;
        }
        Ok(idle.len() as u64)
    }
}
