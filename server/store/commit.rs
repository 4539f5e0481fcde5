//! Every other write to a match: seats, its start, and its end with the replay and the ratings.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use igroteka_protocol::Replay;

use super::sql::{Connection, json, word};
use super::{Fence, Result, Store, StoreError, appends, matches, ratings};
use crate::table::{Change, MatchKey, Occupant, Sheet};
use crate::{metrics, time};

/// A replay as it is stored.
pub(crate) struct Packed(Vec<u8>);

impl Packed {
    pub fn new(replay: &Replay) -> std::io::Result<Self> {
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
        zlib.write_all(&serde_json::to_vec(replay)?)?;
        zlib.finish().map(Self)
    }
}

impl Store {
    /// Commits a change to a sheet in one transaction. A rated result is rated in it, and the
    /// change's seats then say by how much.
    pub async fn commit(
        &self,
        fence: Fence,
        sheet: &Sheet,
        change: &mut Change,
        replay: Option<Packed>,
        rematch: Option<&Sheet>,
    ) -> Result<()> {
        let progress = &change.progress;
        let ends = progress.status.is_over() && !sheet.progress.status.is_over();
        let seats = change.seats.as_ref().unwrap_or(&sheet.seats);
        let began = std::time::Instant::now();
        let mut db = self.transaction().await?;
        let sql = "UPDATE matches SET seats = $3, status = $4, seq = $5, turn = $6, bot_turn = $7, deadline = $8, result = $9,
                       aborted = $10, rematch = $11, ended_at = $12, updated_at = $13, version = version + 1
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
            .bind(time::now());
        if update.run().await? == 0 {
            return Err(StoreError::Fenced);
        }
        if let Some((logged, _)) = &change.entry {
            let sql = "INSERT INTO entries (match_key, seq, seat, action, at, clocks) VALUES ($1, $2, $3, $4, $5, $6)";
            let insert = db.sql(sql).bind(fence.key.0).bind(i64::from(logged.seq)).bind(i64::from(logged.by.0));
            insert.bind(&logged.action).bind(logged.at).bind(appends::clocks(logged)).run().await?;
        }
        if let Some(result) = progress.result.as_ref().filter(|_| ends && sheet.terms.rated) {
            change.seats = Some(ratings::rate(&mut db, &sheet.terms.game, seats.clone(), result).await?);
        }
        if let Some(seats) = &change.seats {
            db.sql("DELETE FROM seats WHERE match_key = $1").bind(fence.key.0).run().await?;
            insert_seats(&mut db, fence.key, seats, !progress.status.is_over()).await?;
        } else if ends {
            db.sql("UPDATE seats SET live = FALSE WHERE match_key = $1").bind(fence.key.0).run().await?;
        }
        if let Some(Packed(data)) = replay {
            db.sql("INSERT INTO replays (match_key, data) VALUES ($1, $2)").bind(fence.key.0).bind(data).run().await?;
        }
        if let Some(rematch) = rematch {
            matches::insert(&mut db, rematch, None).await?;
        }
        db.commit().await.inspect(|()| metrics::committed(began, change.entry.iter().len()))
    }
}

pub(super) async fn insert_seats(
    db: &mut Connection,
    key: MatchKey,
    seats: &[Option<Occupant>],
    live: bool,
) -> Result<()> {
    let sql = "INSERT INTO seats (match_key, seat, player_key, bot, reserved, entropy, rating, rating_change, live)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)";
    for (seat, occupant) in (0_i64..).zip(seats) {
        let Some(occupant) = occupant else { continue };
        let insert = db
            .sql(sql)
            .bind(key.0)
            .bind(seat)
            .bind(occupant.key().map(|player| player.0))
            .bind(word(occupant.bot))
            .bind(occupant.reserved)
            .bind(&occupant.entropy)
            .bind(occupant.rating.map(i64::from))
            .bind(occupant.rating_change.map(i64::from))
            .bind(live);
        insert.run().await?;
    }
    Ok(())
}
