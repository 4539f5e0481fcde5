//! Reading matches back. These routes read the store alone, so they never wake a match.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use igroteka_engine::Seat;
use igroteka_protocol::{
    Clock, Entries, EntryTime, MatchId, MatchInfo, PlayerKind, RECORD_FORMAT, Record, Verification,
};

use super::extract::Path;
use super::{AppState, Result};
use crate::app::App;
use crate::identity::Bearer;
use crate::table::{Logged, Play, Sheet};
use crate::time::{self, DAY, SECOND};
use crate::{refusal, verify};

async fn sheet(app: &App, id: MatchId) -> Result<Sheet> {
    Ok(app.store.find_match(id).await?.ok_or_else(refusal::no_such_match)?.sheet)
}

/// A match that is over, whose secrets may therefore be told.
async fn closed_sheet(app: &App, id: MatchId) -> Result<Sheet> {
    let sheet = sheet(app, id).await?;
    if !sheet.progress.status.is_over() {
        refuse!(NotNow, "the record is closed until the match is over", "запись закрыта, пока партия не окончена");
    }
    Ok(sheet)
}

pub(super) async fn info(
    State(app): AppState,
    Path(id): Path<MatchId>,
    reader: Option<Bearer>,
) -> Result<Json<MatchInfo>> {
    Ok(Json(sheet(&app, id).await?.info(reader.map(|reader| reader.who.key))))
}

pub(super) async fn entries(State(app): AppState, Path(id): Path<MatchId>) -> Result<Json<Entries>> {
    let log = app.store.log(&sheet(&app, id).await?).await?;
    Ok(Json(Entries { actions: log.iter().map(Logged::entry).collect() }))
}

pub(super) async fn record(State(app): AppState, Path(id): Path<MatchId>) -> Result<Json<Record>> {
    let sheet = closed_sheet(&app, id).await?;
    let log = app.store.log(&sheet).await?;
    Ok(Json(Record {
        format: RECORD_FORMAT,
        info: sheet.info(None),
        server_seed: hex::encode(sheet.terms.server_seed),
        entropy: sheet
            .seats
            .iter()
            .map(|seat| seat.as_ref().map(|it| it.entropy.clone()).unwrap_or_default())
            .collect(),
        actions: log.iter().map(Logged::entry).collect(),
        times: log.into_iter().map(|logged| EntryTime { at: logged.at, remaining_ms: logged.clocks }).collect(),
        replay: app.store.replay(sheet.key).await?.unwrap_or_default(),
    }))
}

pub(super) async fn verification(state: AppState, id: Path<MatchId>) -> Result<Json<Verification>> {
    let Json(record) = record(state, id).await?;
    Ok(Json(tokio::task::spawn_blocking(move || verify(&record)).await.map_err(|_| refusal::internal())?))
}

pub(super) async fn pgn(State(app): AppState, Path(id): Path<MatchId>) -> Result<impl IntoResponse> {
    let sheet = closed_sheet(&app, id).await?;
    let log = app.store.log(&sheet).await?;
    let time_control = match sheet.terms.clock {
        Some(Clock::Increment { initial_ms, increment_ms }) => {
            format!("{}+{}", initial_ms.div_ceil(1000), increment_ms / 1000)
        }
        Some(Clock::Days { days }) => format!("1/{}", i64::from(days) * DAY / SECOND),
        _ => "-".into(),
    };
    let tags: [(&str, &str); 6] = [
        ("Event", if sheet.terms.rated { "Rated game" } else { "Casual game" }),
        ("Site", "igroteka"),
        ("Date", &time::pgn_date(sheet.terms.created_at)),
        ("White", &pgn_name(&sheet, Seat(0))),
        ("Black", &pgn_name(&sheet, Seat(1))),
        ("TimeControl", &time_control),
    ];
    let play = sheet.setup().ok().and_then(|setup| Play::resume(setup, &sheet, &log));
    let write = |play: Play| {
        igroteka_engine::pgn(&play.setup, &play.standing().collect::<Vec<_>>(), sheet.progress.result.as_ref(), &tags)
    };
    let Some(pgn) = play.and_then(write) else {
        refuse!(NotFound, "only a game of standard chess has a PGN", "PGN бывает только у партии в обычные шахматы");
    };
    let attachment = format!("attachment; filename=\"{id}.pgn\"");
    Ok(([(header::CONTENT_TYPE, "application/x-chess-pgn".into()), (header::CONTENT_DISPOSITION, attachment)], pgn))
}

fn pgn_name(sheet: &Sheet, seat: Seat) -> String {
    let occupant = sheet.occupant(seat);
    match (occupant.and_then(|it| it.who.as_ref()).map(|who| &who.player), occupant.and_then(|it| it.bot)) {
        (Some(player), _) if player.kind == PlayerKind::Program => format!("{} (program)", player.name),
        (Some(player), _) if player.kind != PlayerKind::Deleted => player.name.clone(),
        (None, Some(level)) => format!("Bot ({level})"),
        _ => "?".into(),
    }
}
