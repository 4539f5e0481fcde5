//! The catalogue.

use std::sync::LazyLock;

use axum::Json;
use igroteka_protocol::{Failure, GalleryItem, GameInfo, Preview, PreviewRequest};

use super::Result;
use super::extract::{Body, Path};
use crate::{catalogue, refusal, table};

pub(super) async fn all() -> Result<Json<&'static [GameInfo]>> {
    static GAMES: LazyLock<Result<Vec<GameInfo>, Failure>> = LazyLock::new(catalogue::games);
    Ok(Json(GAMES.as_ref().map_err(Failure::clone)?))
}

pub(super) async fn gallery() -> Result<Json<&'static [GalleryItem]>> {
    static GALLERY: LazyLock<Result<Vec<GalleryItem>, Failure>> = LazyLock::new(catalogue::gallery);
    Ok(Json(GALLERY.as_ref().map_err(Failure::clone)?))
}

pub(super) async fn one(Path(game): Path<String>) -> Result<Json<GameInfo>> {
    Ok(Json(catalogue::info(catalogue::find(&game)?)?))
}

pub(super) async fn preview(Path(game): Path<String>, Body(asked): Body<PreviewRequest>) -> Result<Json<Preview>> {
    let setup = table::setup(catalogue::find(&game)?.id, &asked.options, asked.seats).map_err(refusal::of_setup)?;
    Ok(Json(catalogue::preview(&setup)?))
}
