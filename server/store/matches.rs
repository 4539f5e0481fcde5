//! Matches' rows and logs.

use igroteka_engine::Seat;
use igroteka_protocol::Level;
use igroteka_protocol::MatchId;

use super::lanes::Lane;
use super::players::{COLUMNS, named};
use super::sql::{Connection, Row, json, word};
use super::{NodeKey, Result, Store, StoreError, trailing};
use crate::base::identity::PlayerKey;
use crate::base::offload::HEAVY_READS;
use crate::table::{Bot, Logged, MatchKey, Notes, Occupant, Policy, Progress, Summary, Table, Terms};

/// A match's row, with the node that owns it.
pub(crate) struct Stored {
    pub summary: Summary,
    pub owner: Option<NodeKey>,
}

/// An idempotency key, with a hash of the request that carried it.
pub(crate) struct Idempotency {
    pub key: String,
    pub hash: Vec<u8>,
}

impl Store {
    /// The table that a host made under a key, and whether by this same request.
    pub async fn made_by(&self, host: PlayerKey, request: &Idempotency) -> Result<Option<(Summary, bool)>> {
        let sql = "SELECT id, request_hash FROM matches WHERE host_key = $1 AND idempotency_key = $2";
        let Some(row) = self.reader().await?.sql(sql).bind(host.0).bind(&request.key).first().await? else {
            return Ok(None);
        };
        let same = row.get::<Vec<u8>>("request_hash")? == request.hash;
        Ok(self.find_match(MatchId(row.get("id")?)).await?.map(|stored| (stored.summary, same)))
    }

    pub async fn find_match(&self, id: MatchId) -> Result<Option<Stored>> {
        self.find_in(Lane::Requests, id).await
    }

    /// The same for the match's room, which does not wait behind requests.
    pub async fn find_for_room(&self, id: MatchId) -> Result<Option<Stored>> {
        self.find_in(Lane::Rooms, id).await
    }

    async fn find_in(&self, lane: Lane, id: MatchId) -> Result<Option<Stored>> {
        let rows = self.lanes.reader(lane).await?.composed(select("m.id = $1")).bind(id.0).all().await?;
        stored(&rows).next().transpose()
    }

    /// The log as far as the summary knows it: entries committed since are left out.
    pub async fn log(&self, summary: &Summary) -> Result<Vec<Logged>> {
        self.log_from(Lane::Bulk, summary, 0).await
    }

    async fn log_from(&self, lane: Lane, summary: &Summary, first: u32) -> Result<Vec<Logged>> {
        if summary.progress.seq == 0 {
            return Ok(Vec::new());
        }
        let sql = "SELECT seq, seat, action, at, clocks FROM entries WHERE match_key = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq";
        let (first, last) = (i64::from(first), i64::from(summary.progress.seq));
        let rows = self.lanes.reader(lane).await?.sql(sql).bind(summary.key.0).bind(first).bind(last).all().await?;
        let read = |row: &Row| {
            let clocks = serde_json::from_str(row.get::<Option<&str>>("clocks")?.unwrap_or("[]"));
            let clocks = clocks.map_err(|_| StoreError::Damaged("clocks"))?;
            let (by, action) = (Seat(row.number("seat")?), row.get("action")?);
            Ok(Logged { seq: row.number("seq")?, by, action, at: row.get("at")?, clocks })
        };
        rows.iter().map(read).collect()
    }

    /// A match with all that is needed to go on with it, or to show it if it is over.
    pub async fn table(&self, summary: Summary) -> Result<Table> {
        let is_over = summary.progress.status.is_over();
        let log = match self.log_from(Lane::Rooms, &summary, if is_over { summary.progress.seq } else { 0 }).await {
            // A log that falls short of its match's `seq` is found out, and the match aborted as damaged.
            Err(StoreError::Damaged(_)) => Vec::new(),
            log => log?,
        };
        if !is_over {
            return Ok(Table::live(summary, &log)?);
        }
        let turn = HEAVY_READS.turn().await;
        let replay = self.replay(&summary).await?;
        let table = turn.run(move || Ok(Table::over(summary, log.last(), &replay.unpack()?))).await;
        table.unwrap_or(Err(StoreError::Unreplayable))
    }
}

/// Inserts the row of a waiting table.
pub(super) async fn insert(
    db: &mut Connection,
    Summary { terms, progress, seats, is_sealed, .. }: &Summary,
    request: Option<&Idempotency>,
) -> Result<Option<MatchKey>> {
    let sql = "INSERT INTO matches (id, game, revision, options, visibility, rated, clock, server_seed, insecure, host_key,
                   policy, idempotency_key, request_hash, created_at, updated_at, seats, deadline, odds, sealed, tournament_key,
                   status, seq, bot_turn)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $14, $15, $16, $17, $18,
                   (SELECT key FROM tournaments WHERE id = $19), 'waiting', 0, FALSE)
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
        .bind(json(&terms.policy))
        .bind(request.map(|request| &request.key))
        .bind(request.map(|request| &request.hash))
        .bind(terms.created_at)
        .bind(seats.len() as i64)
        .bind(progress.deadline)
        .bind(json(Some(&terms.odds).filter(|odds| !odds.is_empty())))
        .bind(is_sealed)
        .bind(terms.policy.tournament.map(|fixture| fixture.id.0));
    insert.first().await?.map(|row| row.get("key").map(MatchKey)).transpose()
}

/// Selects matches, newest first, with a row for each occupied seat.
pub(super) fn select(condition: &str) -> String {
    let last_entry = trailing::last_entry("m");
    format!(
        "SELECT m.key, m.id, m.game, m.revision, m.options, m.visibility, m.rated, m.clock, m.server_seed, m.insecure,
                m.created_at, m.seats, m.status, m.result, m.aborted, m.rematch, m.ended_at,
                m.owner, m.policy, m.odds, m.notes, m.sealed,
                coalesce(e.seq, m.seq) AS seq, coalesce(e.turn, m.turn) AS turn,
                coalesce(e.deadline, m.deadline) AS deadline, m.version + coalesce(e.seq - m.seq, 0) AS version,
                h.key AS host_key, h.id AS host_id, h.name AS host_name, h.kind AS host_kind, h.admin AS host_admin,
                s.seat, s.bot, s.step, s.reserved, s.entropy, s.rating, s.rating_change, p.banned_at, {COLUMNS}
         FROM matches m {last_entry}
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
        let notes = row.json::<Option<Notes>>("notes")?.unwrap_or_default();
        let summary = Summary {
            key,
            terms: terms(row)?,
            seats: seats(rows)?,
            progress: progress(row)?,
            notes,
            is_sealed: row.get("sealed")?,
            version,
        };
        Ok(Stored { summary, owner: row.get::<Option<i64>>("owner")?.map(NodeKey) })
    })
}

fn terms(row: &Row) -> Result<Terms> {
    let (host, rated) =
        (named(row, ["host_key", "host_id", "host_name", "host_kind", "host_admin"])?, row.get::<bool>("rated")?);
    // The first release stored no policy, and had only these two.
    let of_first_release = || if host.is_some() { Policy::table(!rated) } else { Policy::pairing(!rated) };
    Ok(Terms {
        id: MatchId(row.get("id")?),
        game: row.get("game")?,
        revision: row.number("revision")?,
        options: row.json("options")?,
        visibility: row.word("visibility")?,
        rated,
        clock: row.json("clock")?,
        odds: row.json::<Option<_>>("odds")?.unwrap_or_default(),
        server_seed: row.get::<&[u8]>("server_seed")?.try_into().map_err(|_| StoreError::Damaged("server_seed"))?,
        insecure: row.get("insecure")?,
        policy: row.json::<Option<Policy>>("policy")?.unwrap_or_else(of_first_release),
        host,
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
            who: named(row, ["player_key", "player_id", "player_name", "player_kind", "player_admin"])?,
            bot: row
                .word::<Option<Level>>("bot")?
                .map(|level| Ok::<_, StoreError>(Bot { level, step: row.known_number("step")? }))
                .transpose()?,
            reserved: row.get("reserved")?,
            entropy: row.get("entropy")?,
            rating: row.maybe_number("rating")?,
            rating_change: row.maybe_number("rating_change")?,
            is_barred: row.get::<Option<i64>>("banned_at")?.is_some()
                || row.get::<Option<&str>>("player_kind")? == Some("deleted"),
        });
    }
    Ok(seats)
}
