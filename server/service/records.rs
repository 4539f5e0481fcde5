//! Reading matches back. These read the store alone, so they never wake a match.

use std::future::ready;

use futures_util::TryStreamExt;
use igroteka_engine::{Scoresheet, Viewer};
use igroteka_protocol::{
    EntryTime, Extended, FullRecord, MatchId, Positions, RECORD_FORMAT, RECORD_FORMAT_WITH_UNDO, Record, Replay, Story,
    Verification,
};
use quick_cache::sync::Cache;

use super::Services;
use crate::base::identity::PlayerKey;
use crate::base::offload::{HEAVY_READS, STORIES};
use crate::base::refusal::{self, Refused, Result};
use crate::base::time;
use crate::store::Packed;
use crate::table::{self, Logged, Summary};

/// The latest verdicts. A record never changes, so those who ask together, or again, share one check.
pub(crate) struct Verified(Cache<MatchId, Verification>);

impl Default for Verified {
    fn default() -> Self {
        Self(Cache::new(1000))
    }
}

pub(crate) async fn summary(services: &Services, id: MatchId) -> Result<Summary> {
    Ok(services.store.find_match(id).await?.ok_or_else(refusal::no_such_match)?.summary)
}

/// A match that is over, whose secrets may therefore be told.
async fn ended(services: &Services, id: MatchId) -> Result<Summary> {
    let summary = summary(services, id).await?;
    if !summary.progress.status.is_over() {
        refuse!(NotNow, "the record is closed until the match is over", "запись закрыта, пока партия не окончена");
    }
    if summary.is_sealed {
        return Err(sealed());
    }
    Ok(summary)
}

/// The same, if it was ever dealt and begun.
pub(super) async fn dealt(services: &Services, id: MatchId) -> Result<Summary> {
    let summary = ended(services, id).await?;
    if summary.progress.seq == 0 && summary.progress.result.is_none() {
        refuse!(NotNow, "nothing was played in this match", "в этой партии не было ходов");
    }
    Ok(summary)
}

/// A match whose moves so far this reader may know.
pub(crate) async fn watchable(services: &Services, id: MatchId, reader: Option<PlayerKey>) -> Result<Summary> {
    let summary = summary(services, id).await?;
    check_unveiled(&summary, reader).map(|()| summary)
}

pub(crate) async fn story(services: &Services, id: MatchId, reader: Option<PlayerKey>) -> Result<Story> {
    retold(services, id, reader, table::story).await
}

pub(crate) async fn positions(services: &Services, id: MatchId, reader: Option<PlayerKey>) -> Result<Positions> {
    retold(services, id, reader, table::positions).await
}

/// Plays the log through for what `reader` saw of it.
async fn retold<T: Send + 'static>(
    services: &Services,
    id: MatchId,
    reader: Option<PlayerKey>,
    tell: fn(&Summary, &[Logged], Viewer) -> T,
) -> Result<T> {
    let summary = watchable(services, id, reader).await?;
    let viewer = reader.and_then(|reader| summary.seat_of(reader)).map_or(Viewer::Spectator, Viewer::Seat);
    let turn = STORIES.turn().await;
    let log = services.store.log(&summary).await?;
    Ok(turn.run(move || tell(&summary, &log, viewer)).await?)
}

pub(super) fn check_unveiled(summary: &Summary, reader: Option<PlayerKey>) -> Result<()> {
    if summary.is_veiled() && reader.and_then(|reader| summary.seat_of(reader)).is_none() {
        Err(sealed())
    } else {
        Ok(())
    }
}

fn sealed() -> Refused {
    refusal!(
        NotNow,
        "this deal is sealed until all who share it have played",
        "эта раздача закрыта, пока её не сыграют все"
    )
    .into()
}

/// A record without its frames, and those apart.
pub(crate) async fn record(services: &Services, id: MatchId) -> Result<(FullRecord, Packed)> {
    record_of(services, &ended(services, id).await?).await
}

async fn record_of(services: &Services, summary: &Summary) -> Result<(FullRecord, Packed)> {
    let log = services.store.log(summary).await?;
    let has_undone = summary.terms.policy.allows.free_undo && summary.notes.takebacks > 0;
    let record = Record {
        format: if has_undone { RECORD_FORMAT_WITH_UNDO } else { RECORD_FORMAT },
        info: summary.info(None),
        server_seed: hex::encode(summary.terms.server_seed),
        entropy: summary.entropy(),
        actions: log.iter().map(Logged::entry).collect(),
        times: log.into_iter().map(|logged| EntryTime { at: logged.at, remaining_ms: logged.clocks }).collect(),
        replay: Replay::default(),
    };
    Ok((Extended::new(record, summary.extras()), services.store.replay(summary).await?))
}

pub(crate) async fn verification(services: &Services, id: MatchId) -> Result<Verification> {
    let summary = ended(services, id).await?;
    // Under rules that this release does not know, an honest record would fail.
    summary.setup()?;
    let check = async {
        let turn = HEAVY_READS.turn().await;
        let (record, replay) = record_of(services, &summary).await?;
        let verify = move || replay.unpack().map(|replay| table::verify(&Record { replay, ..record.base }));
        Ok(turn.run(verify).await??)
    };
    services.verified.0.get_or_insert_async(&id, check).await
}

/// A match as a file with this extension, `pgn` or `pdn`: a name for the file, and its text.
pub(crate) async fn scoresheet(services: &Services, id: MatchId, extension: &str) -> Result<(String, String)> {
    let summary = ended(services, id).await?;
    let terms = &summary.terms;
    if Scoresheet::extension(&terms.game) != Some(extension) {
        refuse!(
            NotFound,
            "only a game of standard chess has a PGN, and only one of draughts a PDN",
            "PGN бывает только у партии в обычные шахматы, а PDN — у партии в шашки"
        );
    }
    let name = format!("igroteka-{}-{}-{:.8}", terms.game, time::date(terms.created_at), id.to_string());
    let turn = HEAVY_READS.turn().await;
    let log = services.store.log(&summary).await?;
    let Some(text) = turn.run(move || table::scoresheet(&summary, &log)).await?? else {
        refuse!(NotFound, "nothing was played in this match", "в этой партии не было ходов");
    };
    Ok((name, text))
}

/// A player's matches that are over, of one game or of all, oldest first.
pub(crate) async fn of_player(services: &Services, player: PlayerKey, game: Option<&str>) -> Result<Vec<MatchId>> {
    services.quotas.exports.spend(&player)?;
    let is_wanted = |it: &Summary| it.progress.status.is_over() && game.is_none_or(|game| game == it.terms.game);
    let all = services.store.clone().history(player);
    let mut ids: Vec<_> =
        all.try_filter_map(|it| ready(Ok(is_wanted(&it).then_some(it.terms.id)))).try_collect().await?;
    ids.reverse();
    Ok(ids)
}
