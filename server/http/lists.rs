//! Lists of matches, and leaderboards.

use axum::Json;
use axum::extract::State;
use igroteka_protocol::{Leader, MatchInfo, MatchQuery, Page, PageQuery, PlayerId, Status};

use super::extract::{Path, Query};
use super::{AppState, Result, players};
use crate::app::App;
use crate::identity::{Bearer, PlayerKey};
use crate::store::{Listing, Paging};
use crate::{catalogue, limits};

type Matches = Result<Json<Page<MatchInfo>>>;

pub(super) async fn public(State(app): AppState, Query(query): Query<MatchQuery>) -> Matches {
    list(&app, None, None, MatchQuery { status: query.status.or(Some(Status::Waiting)), ..query }).await
}

pub(super) async fn mine(State(app): AppState, Bearer { who, .. }: Bearer, Query(query): Query<MatchQuery>) -> Matches {
    list(&app, Some(who.key), Some(who.key), query).await
}

pub(super) async fn of_player(
    State(app): AppState,
    Path(id): Path<PlayerId>,
    reader: Option<Bearer>,
    Query(query): Query<MatchQuery>,
) -> Matches {
    let (player, _) = app.store.profile(id).await?.ok_or_else(players::no_such_player)?;
    list(&app, Some(player), reader.map(|reader| reader.who.key), query).await
}

async fn list(app: &App, player: Option<PlayerKey>, reader: Option<PlayerKey>, query: MatchQuery) -> Matches {
    let listing = Listing {
        player,
        with_links: player.is_some() && player == reader,
        status: query.status,
        game: query.game.as_deref().map(catalogue::find).transpose()?.map(|game| game.id),
        to_move: query.to_move.unwrap_or(false),
    };
    let Page { items, next } = app.store.list(&listing, paging(query.cursor.as_deref(), query.limit)?).await?;
    Ok(Json(Page { items: items.iter().map(|sheet| sheet.info(reader)).collect(), next }))
}

pub(super) async fn leaderboard(
    State(app): AppState,
    Path(game): Path<String>,
    Query(query): Query<PageQuery>,
) -> Result<Json<Page<Leader>>> {
    Ok(Json(app.store.leaders(catalogue::find(&game)?.id, paging(query.cursor.as_deref(), query.limit)?).await?))
}

fn paging(cursor: Option<&str>, limit: Option<u8>) -> Result<Paging> {
    let (limit, most) = (limit.unwrap_or(20), limits::PAGE_ITEMS);
    if !(1..=most).contains(&limit) {
        refuse!(BadRequest, "limit must be from 1 to {most}", "limit должно быть от 1 до {most}");
    }
    match cursor.map(str::parse::<i64>) {
        None => Ok(Paging { cursor: None, limit }),
        Some(Ok(cursor @ 0..0x1_0000_0000_0000)) => Ok(Paging { cursor: Some(cursor), limit }),
        Some(_) => {
            refuse!(BadRequest, "the cursor is not the next of any page", "cursor не взят из поля next страницы")
        }
    }
}
