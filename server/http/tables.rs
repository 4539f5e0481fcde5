//! Making tables, and what is asked of them over HTTP.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use igroteka_engine::{OptionKind, Setup};
use igroteka_protocol::{
    Clock, Created, Hint, Join, Joined, MatchId, NewMatch, NoticeKind, OptionMap, Seat, SeatBot, SeatChoice, Status,
};
use sha2::{Digest, Sha256};
use tokio::sync::oneshot;

use super::extract::{Body, Path};
use super::guard::IDEMPOTENCY_KEY;
use super::{AppState, DONE, Result};
use crate::app::App;
use crate::identity::{Bearer, Identity, random};
use crate::limits::{self, Address};
use crate::room::Mail;
use crate::store::Request;
use crate::table::{self, Command, Draft, Occupant, Sheet};
use crate::{refusal, words};

pub(super) async fn create(
    State(app): AppState,
    Extension(address): Extension<Address>,
    Bearer { who, .. }: Bearer,
    headers: HeaderMap,
    Body(asked): Body<NewMatch>,
) -> Result<Json<Created>> {
    let request = idempotent(&headers, &asked)?;
    if let Some(created) = made_before(&app, &who, request.as_ref()).await? {
        return Ok(created);
    }
    let setup = checked(&who, &asked.game, &asked.options, asked.seats, asked.clock, asked.rated)?;
    let seats = seats(&app, &who, &asked, &setup).await?;
    app.quotas.new_tables.spend(&address)?;
    has_room_for_a_table(&app, &who).await?;
    let NewMatch { clock, visibility, rated, .. } = asked;
    let sheet = app.new_sheet(&Draft { setup, seats, clock, visibility, rated, host: Some(who.clone()) })?;
    if !app.store.add_match(&sheet, request.as_ref()).await? {
        return made_before(&app, &who, request.as_ref()).await?.ok_or_else(|| refusal::internal().into());
    }
    for guest in sheet.occupants().filter_map(|(_, occupant)| occupant.key()).filter(|&key| key != who.key) {
        app.notify(guest, sheet.terms.id, NoticeKind::Challenge).await;
    }
    if sheet.progress.status == Status::Playing {
        app.hub.door(&app, sheet.terms.id);
    }
    Ok(created(&sheet))
}

fn created(sheet: &Sheet) -> Json<Created> {
    Json(Created { id: sheet.terms.id, seed_hash: sheet.terms.seed_hash() })
}

fn idempotent(headers: &HeaderMap, asked: &NewMatch) -> Result<Option<Request>> {
    let Some(key) = headers.get(IDEMPOTENCY_KEY) else { return Ok(None) };
    let most = limits::IDEMPOTENCY_KEY_BYTES;
    let Some(key) = key.to_str().ok().filter(|key| (1..=most).contains(&key.len())) else {
        refuse!(
            BadRequest,
            "an Idempotency-Key has 1 to {most} ASCII characters",
            "в Idempotency-Key от 1 до {most} символов ASCII"
        );
    };
    Ok(Some(Request { key: key.into(), hash: Sha256::digest(serde_json::json!(asked).to_string()).to_vec() }))
}

async fn made_before(app: &App, who: &Identity, request: Option<&Request>) -> Result<Option<Json<Created>>> {
    let Some(request) = request else { return Ok(None) };
    match app.store.made_by(who.key, request).await? {
        Some((_, false)) => {
            refuse!(KeyReused, "that Idempotency-Key made another table", "с этим Idempotency-Key создан другой стол")
        }
        made => Ok(made.map(|(sheet, _)| created(&sheet))),
    }
}

/// The game that a player asks for, if they may have it on these terms.
pub(super) fn checked(
    who: &Identity,
    game: &str,
    options: &OptionMap,
    seats: Option<u8>,
    clock: Option<Clock>,
    rated: bool,
) -> Result<Setup> {
    let setup = table::setup(game, options, seats).map_err(refusal::of_setup)?;
    table::check_clock(clock)?;
    if rated {
        who.may_play_rated()?;
        let is_set = |spec: &&igroteka_engine::OptionSpec| setup.options().get(spec.key) != Some(&spec.default());
        if setup.descriptor().options.iter().filter(is_set).any(|spec| matches!(spec.kind, OptionKind::Text { .. })) {
            refuse!(
                BadRequest,
                "a rated match starts from the usual position",
                "рейтинговая партия начинается с обычной позиции"
            );
        }
        if setup.seats() < 2 {
            refuse!(BadRequest, "a patience cannot be rated", "пасьянс не бывает рейтинговым");
        }
    }
    Ok(setup)
}

/// The creator's seat, then the one for whom they challenge, and bots in the last that are free.
async fn seats(app: &App, who: &Identity, asked: &NewMatch, setup: &Setup) -> Result<Vec<Option<Occupant>>> {
    let mut seats: Vec<Option<Occupant>> = vec![None; setup.seats().into()];
    let own = match asked.seat {
        Some(SeatChoice::Seat(seat)) => Some(seat),
        Some(SeatChoice::Any(_)) => Some(Seat((u32::from_le_bytes(random()?) % u32::from(setup.seats())) as u8)),
        None => asked.sit.then_some(Seat(0)),
    };
    if let Some(own) = own {
        let rating = if asked.rated { Some(app.store.rating(who.key, &asked.game).await?) } else { None };
        let seat = seats.get_mut(own.index());
        *seat
            .ok_or_else(|| refusal!(BadRequest, "this table has no seat {own}", "за этим столом нет места {own}"))? =
            Some(Occupant { who: Some(who.clone()), reserved: !asked.sit, rating, ..Occupant::default() });
    }
    let too_few = || {
        refusal!(BadRequest, "the table has too few seats for those asked to it", "за столом не хватает мест для всех")
    };
    let mut free = seats.iter_mut().filter(|seat| seat.is_none());
    if let Some(name) = &asked.challenge {
        let Some(rival) = app.store.account(name).await?.filter(|account| !account.banned) else {
            refuse!(NotFound, "no account has that name", "аккаунта с таким именем нет");
        };
        if rival.who.key == who.key {
            refuse!(BadRequest, "you cannot challenge yourself", "нельзя вызвать самого себя");
        }
        *free.next_back().ok_or_else(too_few)? = Some(Occupant::reserved_for(rival.who));
    }
    for &level in asked.bots.iter().rev() {
        if asked.rated {
            refuse!(BadRequest, "a rated table takes no bots", "за рейтинговым столом не бывает ботов");
        }
        *free.next_back().ok_or_else(too_few)? = Some(Occupant::bot(level));
    }
    Ok(seats)
}

pub(super) async fn has_room_for_a_table(app: &App, who: &Identity) -> Result<()> {
    let Some(most) = app.quotas.tables_by_player else { return Ok(()) };
    if app.store.count_open_tables(who.key).await? >= most {
        refuse!(
            TooMany,
            "one player may have {most} unfinished matches",
            "у одного игрока может быть {most} неоконченных партий"
        );
    }
    Ok(())
}

pub(super) async fn join(
    State(app): AppState,
    Path(id): Path<MatchId>,
    Bearer { who, .. }: Bearer,
    Body(Join { entropy, seat }): Body<Join>,
) -> Result<Json<Joined>> {
    let entropy = entropy.unwrap_or_default();
    words::entropy(&entropy)?;
    let sheet = app.store.find_match(id).await?.ok_or_else(refusal::no_such_match)?.sheet;
    if sheet.seat_of(who.key).is_none() {
        has_room_for_a_table(&app, &who).await?;
    }
    let rating = if sheet.terms.rated { Some(app.store.rating(who.key, &sheet.terms.game).await?) } else { None };
    let seat = app.hub.ask(&app, id, &who, Command::Join { entropy, seat, rating }).await?;
    Ok(Json(Joined { seat: seat.ok_or_else(refusal::internal)? }))
}

async fn command(app: &Arc<App>, id: MatchId, bearer: Bearer, command: Command) -> Result<StatusCode> {
    app.hub.ask(app, id, &bearer.who, command).await?;
    DONE
}

pub(super) async fn leave(State(app): AppState, Path(id): Path<MatchId>, bearer: Bearer) -> Result<StatusCode> {
    command(&app, id, bearer, Command::Leave).await
}

pub(super) async fn start(State(app): AppState, Path(id): Path<MatchId>, bearer: Bearer) -> Result<StatusCode> {
    command(&app, id, bearer, Command::Start).await
}

pub(super) async fn abort(State(app): AppState, Path(id): Path<MatchId>, bearer: Bearer) -> Result<StatusCode> {
    command(&app, id, bearer, Command::Abort).await
}

pub(super) async fn claim(State(app): AppState, Path(id): Path<MatchId>, bearer: Bearer) -> Result<StatusCode> {
    command(&app, id, bearer, Command::Claim).await
}

pub(super) async fn seat_bot(
    State(app): AppState,
    Path((id, seat)): Path<(MatchId, u8)>,
    bearer: Bearer,
    Body(SeatBot { level }): Body<SeatBot>,
) -> Result<StatusCode> {
    command(&app, id, bearer, Command::SeatBot { seat: Seat(seat), level }).await
}

pub(super) async fn unseat(
    State(app): AppState,
    Path((id, seat)): Path<(MatchId, u8)>,
    bearer: Bearer,
) -> Result<StatusCode> {
    command(&app, id, bearer, Command::Unseat { seat: Seat(seat) }).await
}

pub(super) async fn hint(
    State(app): AppState,
    Path(id): Path<MatchId>,
    Bearer { who, .. }: Bearer,
) -> Result<Json<Hint>> {
    app.quotas.hints.spend(&who.key)?;
    let (reply, hint) = oneshot::channel();
    app.hub.post(&app, id, Mail::Hint { player: who.key, reply }).await?;
    Ok(Json(hint.await.map_err(|_| refusal::unavailable())??))
}
