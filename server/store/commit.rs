//! Every write to a match but a plain entry: its making, its seats, its start, and its end. However a
//! match ends, [`Write`] is the step that stores its frames, rates it, adds it to a
//! player's progress and reports it to its tournament.

use igroteka_protocol::Status;
use serde_json::json;

use super::lanes::Lane;
use super::replays::Packed;
use super::sql::{Connection, json, word};
use super::{Fence, Idempotency, Result, Store, StoreError, appends, matches, ratings};
use crate::base::{counters, time};
use crate::table::{Change, History, Logged, MatchKey, Occupant, Opening, Report, SoloResult, Summary, Table};

impl Store {
    /// Stores a new table, unless its host has already made one under the request's key.
    pub async fn add_match(&self, opening: &mut Opening, request: Option<&Idempotency>) -> Result<bool> {
        let mut db = self.transaction().await?;
        let added = open(&mut db, opening, request).await?.is_some();
        db.commit().await?;
        opening.start.iter().filter(|_| added).for_each(|start| log_end(&opening.table.summary, start));
        Ok(added)
    }

    /// Commits a change in one transaction, with the table of a rematch. A rated result is rated in it,
    /// and the change's seats then say by how much.
    pub async fn commit(
        &self,
        fence: Fence,
        table: &Table,
        change: &mut Change,
        rematch: Option<&mut Opening>,
    ) -> Result<()> {
        // The next move waits for whatever is written to a match in play.
        let lane = if table.summary.progress.status == Status::Playing { Lane::Moves } else { Lane::Requests };
        let write = Write::prepare(table, change).await?;
        let began = std::time::Instant::now();
        let mut db = self.transaction_in(lane).await?;
        write.run(&mut db, fence).await?;
        if let Some(rematch) = rematch {
            open(&mut db, rematch, None).await?;
        }
        db.commit().await?;
        counters::committed(began, change.entry.iter().len());
        log_end(&table.summary, change);
        Ok(())
    }
}

pub(super) async fn open(
    db: &mut Connection,
    Opening { table, start }: &mut Opening,
    request: Option<&Idempotency>,
) -> Result<Option<MatchKey>> {
    let Some(key) = matches::insert(db, &table.summary, request).await? else { return Ok(None) };
    insert_seats(db, key, &table.summary.seats, true).await?;
    if let Some(start) = start {
        Write::prepare(table, start).await?.run(db, Fence { key, epoch: 0 }).await?;
    }
    Ok(Some(key))
}

/// Logs and counts a committed change, if it ended its match.
fn log_end(summary: &Summary, change: &Change) {
    if change.ends(summary) {
        let (terms, progress) = (&summary.terms, &change.progress);
        let why = progress.result.as_ref().map_or_else(|| json!(progress.aborted), |result| json!(result.reason));
        tracing::info!(match_id = %terms.id, game = terms.game, seq = progress.seq, reason = why.as_str(), "over");
        counters::match_ended(&terms.game);
    }
}

struct Write<'a> {
    summary: &'a Summary,
    change: &'a mut Change,
    replay: Option<Packed>,
    is_rated: bool,
    report: Option<Report>,
    solo: Option<SoloResult>,
}

impl<'a> Write<'a> {
    async fn prepare(table: &'a Table, change: &'a mut Change) -> Result<Self> {
        let history = table.ended_by(change);
        let is_rated = table.summary.terms.rated && history.as_ref().is_some_and(History::all_took_part);
        let replay = match history {
            Some(history) => Some(Packed::of(history).await?),
            None => None,
        };
        let (report, solo) = (table.report(change), table.solo_result(change));
        Ok(Self { summary: &table.summary, report, solo, change, replay, is_rated })
    }

    async fn run(self, db: &mut Connection, fence: Fence) -> Result<()> {
        let Self { summary, change, replay, is_rated, report, solo } = self;
        let (progress, ends) = (&change.progress, change.ends(summary));
        let seats = change.seats.as_ref().unwrap_or(&summary.seats);
        // Takebacks are counted from the log, which is not read again once the match is over.
        let notes = change.notes.as_ref().or((ends && summary.notes.takebacks > 0).then_some(&summary.notes));
        let sql = "UPDATE matches SET seats = $3, status = $4, seq = $5, turn = $6, bot_turn = $7, deadline = $8, result = $9,
                       aborted = $10, rematch = $11, ended_at = $12, updated_at = $13, notes = coalesce($14, notes),
                       version = $15
                   WHERE key = $1 AND epoch = $2";
        let update = db
            .sql(sql)
            .bind(fence.key.0)
            .bind(fence.epoch)
            .bind(seats.len() as i64)
            .bind(word(progress.status))
            .bind(i64::from(progress.seq))
            .bind(progress.turn.map(|seat| i64::from(seat.0)))
            .bind(progress.bot_to_act(seats).is_some())
            .bind(progress.deadline)
            .bind(json(&progress.result))
            .bind(word(progress.aborted))
            .bind(progress.rematch.map(|id| id.0))
            .bind(progress.ended_at)
            .bind(time::now())
            .bind(json(notes))
            .bind(summary.version + 1);
        if update.run().await? == 0 {
            return Err(StoreError::Fenced);
        }
        let entries: Vec<&Logged> = change.lead_in.iter().chain(change.entry.as_ref().map(|entry| &entry.0)).collect();
        insert_entries(db, fence.key, &entries).await?;
        if let Some(solo) = solo {
            super::progress::insert(db, fence.key, &summary.terms.game, &solo).await?;
        }
        if let Some(result) = progress.result.as_ref().filter(|_| is_rated) {
            change.seats = Some(ratings::rate(db, &summary.terms.game, seats.clone(), result).await?);
        }
        if let Some(seats) = &change.seats {
            db.sql("DELETE FROM seats WHERE match_key = $1").bind(fence.key.0).run().await?;
            insert_seats(db, fence.key, seats, !progress.status.is_over()).await?;
        } else if ends {
            db.sql("UPDATE seats SET live = FALSE WHERE match_key = $1").bind(fence.key.0).run().await?;
        }
        if let Some(report) = report {
            let sql = "INSERT INTO reports (match_key, tournament_key, report) SELECT key, tournament_key, $2 FROM matches WHERE key = $1";
            db.sql(sql).bind(fence.key.0).bind(json(report)).run().await?;
        }
        if let Some(replay) = replay {
            replay.insert(db, fence.key).await?;
        }
        Ok(())
    }
}

async fn insert_entries(db: &mut Connection, key: MatchKey, entries: &[&Logged]) -> Result<()> {
    for entries in entries.chunks(64) {
        let row = |nth: usize| format!("($1{})", (2..7).map(|at| format!(", ${}", 5 * nth + at)).collect::<String>());
        let rows = (0..entries.len()).map(row).collect::<Vec<_>>().join(", ");
        let sql = format!("INSERT INTO entries (match_key, seq, seat, action, at, clocks) VALUES {rows}");
        let mut insert = db.composed(sql).bind(key.0);
        for logged in entries {
            insert = insert.bind(i64::from(logged.seq)).bind(i64::from(logged.by.0)).bind(&logged.action);
            insert = insert.bind(logged.at).bind(appends::clocks(logged));
        }
        insert.run().await?;
    }
    Ok(())
}

async fn insert_seats(db: &mut Connection, key: MatchKey, seats: &[Option<Occupant>], live: bool) -> Result<()> {
    let sql =
        "INSERT INTO seats (match_key, seat, player_key, bot, reserved, entropy, rating, rating_change, live, step)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
    for (seat, occupant) in (0_i64..).zip(seats) {
        let Some(occupant) = occupant else { continue };
        let insert = db
            .sql(sql)
            .bind(key.0)
            .bind(seat)
            .bind(occupant.key().map(|player| player.0))
            .bind(word(occupant.bot.map(|bot| bot.level)))
            .bind(occupant.reserved)
            .bind(&occupant.entropy)
            .bind(occupant.rating.map(i64::from))
            .bind(occupant.rating_change.map(i64::from))
            .bind(live)
            .bind(occupant.bot.and_then(|bot| bot.step).map(|step| i64::from(step.number())));
        insert.run().await?;
    }
    Ok(())
}
