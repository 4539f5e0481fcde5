//! Quick pairing.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use igroteka_protocol::{NoticeKind, Pairing, PlayerKind, Seek, Visibility};
use serde_json::json;

use super::extract::Body;
use super::{AppState, DONE, Result, tables};
use crate::identity::{Bearer, random};
use crate::store::{Paired, Wish};
use crate::table::{Draft, Occupant};

pub(super) async fn seek(
    State(app): AppState,
    Bearer { who, .. }: Bearer,
    Body(seek): Body<Seek>,
) -> Result<Json<Pairing>> {
    let Seek { game, options, clock, rated } = seek;
    let setup = tables::checked(&who, &game, &options, Some(2), clock, rated)?;
    tables::has_room_for_a_table(&app, &who).await?;
    // Someone who asks for an opponent expects a person, so programs meet only each other here.
    let pool = json!([game, setup.options(), clock, rated, who.player.kind == PlayerKind::Program]).to_string();
    let wish = Wish { who: &who, pool, rating: app.store.rating(who.key, &game).await?, rated };
    let table = |other| {
        let mut seats = vec![Some(Occupant::reserved_for(who.clone())), Some(Occupant::reserved_for(other))];
        seats.rotate_left(usize::from(random::<1>()?[0] % 2));
        app.new_sheet(&Draft { setup, seats, clock, visibility: Visibility::Public, rated, host: None })
    };
    let match_id = match app.store.seek(&wish, table).await? {
        Paired::NotYet => None,
        Paired::Already(id) => Some(id),
        Paired::Now(id, other) => {
            for player in [other, who.key] {
                app.notify(player, id, NoticeKind::Paired).await;
            }
            Some(id)
        }
    };
    Ok(Json(Pairing { match_id }))
}

pub(super) async fn stop(State(app): AppState, Bearer { who, .. }: Bearer) -> Result<StatusCode> {
    app.store.stop_seeking(who.key).await?;
    DONE
}
