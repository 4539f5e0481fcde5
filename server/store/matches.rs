//! Making matches, reading them back, and deciding which node owns each.

use flate2::read::ZlibDecoder;
use igroteka_engine::Seat;
use igroteka_protocol::{MatchId, Replay};

use super::players::{COLUMNS, named};
use super::sql::{Connection, Row, json, word};
use super::{NodeKey, Result, Store, StoreError, commit};
use crate::identity::PlayerKey;
use crate::table::{Logged, MatchKey, Occupant, Progress, Sheet, Terms};
use crate::time;

/// A node's right to commit to a match. The store refuses it once the match has been claimed again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fence {
    pub key: MatchKey,
    pub epoch: i64,
}

/// A match's row, with the node that owns it.
pub(crate) struct Stored {
    pub sheet: Sheet,
    pub owner: Option<NodeKey>,
}

/// An idempotency key, with a hash of the request that carried it.
pub(crate) struct Request {
    pub key: String,
    pub hash: Vec<u8>,
}

impl Store {
    /// Stores a new table, unless its host has already made one under the request's key.
    pub async fn add_match(&self, sheet: &Sheet, request: Option<&Request>) -> Result<bool> {
        let mut db = self.transaction().await?;
        let added = insert(&mut db, sheet, request).await?.is_some();
        db.commit().await?;
        Ok(added)
    }

    /// The table that a host made under a key, and whether by this same request.
    pub async fn made_by(&self, host: PlayerKey, request: &Request) -> Result<Option<(Sheet, bool)>> {
        let sql = "SELECT id, request_hash FROM matches WHERE host_key = $1 AND idempotency_key = $2";
        let Some(row) = self.reader().await?.sql(sql).bind(host.0).bind(&request.key).first().await? else {
            return Ok(None);
        };
        let same = row.get::<Vec<u8>>("request_hash")? == request.hash;
        Ok(self.find_match(MatchId(row.get("id")?)).await?.map(|stored| (stored.sheet, same)))
    }

    pub async fn find_match(&self, id: MatchId) -> Result<Option<Stored>> {
        let rows = self.reader().await?.composed(select("m.id = $1")).bind(id.0).all().await?;
        stored(&rows).next().transpose()
    }

    /// The log as far as the sheet knows it: entries committed since are left out.
    pub async fn log(&self, sheet: &Sheet) -> Result<Vec<Logged>> {
        if sheet.progress.seq == 0 {
            return Ok(Vec::new());
        }
        let sql = "SELECT seq, seat, action, at, clocks FROM entries WHERE match_key = $1 AND seq <= $2 ORDER BY seq";
        let rows = self.reader().await?.sql(sql).bind(sheet.key.0).bind(i64::from(sheet.progress.seq)).all().await?;
        let read = |row: &Row| {
            let clocks = row.json::<Option<Vec<u32>>>("clocks")?.unwrap_or_default();
            let (by, action) = (Seat(row.number("seat")?), row.get("action")?);
            Ok(Logged { seq: row.number("seq")?, by, action, at: row.get("at")?, clocks })
        };
        rows.iter().map(read).collect()
    }

    /// The deal and frames of a match that is over, if any were stored.
    pub async fn replay(&self, key: MatchKey) -> Result<Option<Replay>> {
        let row = self.reader().await?.sql("SELECT data FROM replays WHERE match_key = $1").bind(key.0).first().await?;
        let read = |row: Row| {
            let json = std::io::read_to_string(ZlibDecoder::new(row.get::<&[u8]>("data")?)).ok();
            json.and_then(|json| serde_json::from_str(&json).ok()).ok_or(StoreError::Damaged("replay"))
        };
        row.map(read).transpose()
    }

    /// Takes a match for a node, unless another living node has it. Raising the epoch also shuts out
    /// any commit of this node's own that is still on its way, so what is read next is final.
    pub async fn claim(&self, id: MatchId, node: NodeKey) -> Result<Option<Fence>> {
        let sql = "UPDATE matches SET owner = $2, epoch = epoch + 1
                   WHERE id = $1 AND (owner = $2 OR NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.key = matches.owner))
                     AND EXISTS (SELECT 1 FROM nodes WHERE nodes.key = $2)
                   RETURNING key, epoch";
        let row = self.writer().await?.sql(sql).bind(id.0).bind(node.0).first().await?;
        row.map(|row| Ok(Fence { key: MatchKey(row.get("key")?), epoch: row.get("epoch")? })).transpose()
    }

    /// Gives up a match that is leaving memory. Its deadline may have been put off there.
    pub async fn release(&self, fence: Fence, deadline: Option<i64>) -> Result<()> {
        let sql = "UPDATE matches SET owner = NULL, deadline = $3 WHERE key = $1 AND epoch = $2";
        self.writer().await?.sql(sql).bind(fence.key.0).bind(fence.epoch).bind(deadline).run().await.map(drop)
    }

    /// Stores a deadline to which all downtime until now has been added.
    pub async fn put_off(&self, fence: Fence, deadline: Option<i64>) -> Result<()> {
        let sql = "UPDATE matches SET deadline = $3, updated_at = $4 WHERE key = $1 AND epoch = $2";
        let mut db = self.writer().await?;
        db.sql(sql).bind(fence.key.0).bind(fence.epoch).bind(deadline).bind(time::now()).run().await.map(drop)
    }

    /// Gives up a match whose row cannot be read, so that it is never due until someone has mended it.
    pub async fn set_aside(&self, fence: Fence) -> Result<()> {
        let sql = "UPDATE matches SET owner = NULL, deadline = NULL, bot_turn = FALSE WHERE key = $1 AND epoch = $2";
        self.writer().await?.sql(sql).bind(fence.key.0).bind(fence.epoch).run().await.map(drop)
    }

    /// Matches that no other node has, and that need a room: a deadline is near, or a bot is to act.
    pub async fn due(&self, node: NodeKey, by: i64) -> Result<Vec<MatchId>> {
        let sql = "SELECT id FROM (SELECT id FROM matches WHERE deadline < $2 AND (owner IS NULL OR owner = $1)
                                   ORDER BY deadline LIMIT 500) soon
                   UNION ALL SELECT id FROM matches WHERE bot_turn AND (owner IS NULL OR owner = $1)";
        let rows = self.reader().await?.sql(sql).bind(node.0).bind(by).all().await?;
        Ok(rows.iter().filter_map(|row| row.get("id").ok().map(MatchId)).collect())
    }
}

pub(super) async fn insert(db: &mut Connection, sheet: &Sheet, request: Option<&Request>) -> Result<Option<MatchKey>> {
    let Sheet { terms, progress, seats, .. } = sheet;
    let sql = "INSERT INTO matches (id, game, revision, options, visibility, rated, clock, server_seed, insecure, host_key,
                   idempotency_key, request_hash, created_at, updated_at, seats, status, seq, turn, bot_turn, deadline,
                   result, ended_at)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $13, $14, $15, 0, $16, $17, $18, $19, $20)
               ON CONFLICT DO NOTHING RETURNING key";
    let insert = db
        .sql(sql)
        .bind(terms.id.0)
        .bind(&terms.game)
        .bind(i64::from(terms.revision))
        .bind(json(&terms.options))
        .bind(word(terms.visibility))
        .bind(terms.rated)
        .bind(json(terms.clock))
        .bind(terms.server_seed.as_slice())
        .bind(terms.insecure)
        .bind(terms.host.as_ref().map(|host| host.key.0))
        .bind(request.map(|request| &request.key))
        .bind(request.map(|request| &request.hash))
        .bind(terms.created_at)
        .bind(seats.len() as i64)
        .bind(word(progress.status))
        .bind(progress.turn.map(|seat| i64::from(seat.0)))
        .bind(progress.bot_to_act(seats).is_some())
        .bind(progress.deadline)
        .bind(json(&progress.result))
        .bind(progress.ended_at);
    let Some(row) = insert.first().await? else { return Ok(None) };
    let key = MatchKey(row.get("key")?);
    commit::insert_seats(db, key, seats, !progress.status.is_over()).await?;
    Ok(Some(key))
}

/// Selects matches, newest first, with a row for each occupied seat.
pub(super) fn select(condition: &str) -> String {
    format!(
        "SELECT m.key, m.id, m.game, m.revision, m.options, m.visibility, m.rated, m.clock, m.server_seed, m.insecure,
                m.created_at, m.seats, m.status, m.seq, m.turn, m.deadline, m.result, m.aborted, m.rematch, m.ended_at,
                m.version, m.owner, h.key AS host_key, h.id AS host_id, h.name AS host_name, h.kind AS host_kind,
                s.seat, s.bot, s.reserved, s.entropy, s.rating, s.rating_change, {COLUMNS}
         FROM matches m
         LEFT JOIN players h ON h.key = m.host_key
         LEFT JOIN seats s ON s.match_key = m.key
         LEFT JOIN players p ON p.key = s.player_key
         WHERE {condition} ORDER BY m.key DESC"
    )
}

/// The matches in the rows of a [`select`].
pub(super) fn stored(rows: &[Row]) -> impl Iterator<Item = Result<Stored>> {
    rows.chunk_by(|a, b| a.get::<i64>("key").ok() == b.get::<i64>("key").ok()).map(|rows| {
        let row = &rows[0];
        let (key, version) = (MatchKey(row.get("key")?), row.get("version")?);
        let sheet = Sheet { key, terms: terms(row)?, seats: seats(rows)?, progress: progress(row)?, version };
        Ok(Stored { sheet, owner: row.get::<Option<i64>>("owner")?.map(NodeKey) })
    })
}

fn terms(row: &Row) -> Result<Terms> {
    Ok(Terms {
        id: MatchId(row.get("id")?),
        game: row.get("game")?,
        revision: row.number("revision")?,
        options: row.json("options")?,
        visibility: row.word("visibility")?,
        rated: row.get("rated")?,
        clock: row.json("clock")?,
        server_seed: row.get::<&[u8]>("server_seed")?.try_into().map_err(|_| StoreError::Damaged("server_seed"))?,
        insecure: row.get("insecure")?,
        host: named(row, ["host_key", "host_id", "host_name", "host_kind"])?,
        created_at: row.get("created_at")?,
    })
}

fn progress(row: &Row) -> Result<Progress> {
    Ok(Progress {
        status: row.word("status")?,
        seq: row.number("seq")?,
        turn: row.maybe_number("turn")?.map(Seat),
        deadline: row.get("deadline")?,
        result: row.json("result")?,
        aborted: row.word("aborted")?,
        rematch: row.get::<Option<uuid::Uuid>>("rematch")?.map(MatchId),
        ended_at: row.get("ended_at")?,
    })
}

fn seats(rows: &[Row]) -> Result<Vec<Option<Occupant>>> {
    let mut seats = vec![None; rows[0].number::<u8>("seats")?.into()];
    for row in rows {
        let Some(seat) = row.maybe_number::<usize>("seat")? else { continue };
        *seats.get_mut(seat).ok_or(StoreError::Damaged("seat"))? = Some(Occupant {
            who: named(row, ["player_key", "player_id", "player_name", "player_kind"])?,
            bot: row.word("bot")?,
            reserved: row.get("reserved")?,
            entropy: row.get("entropy")?,
            rating: row.maybe_number("rating")?,
            rating_change: row.maybe_number("rating_change")?,
        });
    }
    Ok(seats)
}
