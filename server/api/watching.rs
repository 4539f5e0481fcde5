//! The best live games, boards in other sites' pages, and the pages behind shared links.

use axum::extract::{RawQuery, State};
use axum::response::Html;
use axum::{Extension, Json};
use igroteka_protocol::{Embedding, FeaturedQuery, FullMatchInfo, Language, Page};
use pulldown_cmark_escape::escape_html;

use super::extract::Query;
use super::routes::Routes;
use super::{Result, Shared};
use crate::base::limits::FEATURED;
use crate::base::quotas::Address;
use crate::service::{catalogue, featured, previews};

#[rustfmt::skip]
pub(super) fn routes(api: &mut Routes) {
    api.add("GET /api/featured", "listFeatured", best, "The live public matches that are best to watch: moving, between people, and highly rated.");
    api.add("GET /api/embedding", "getEmbedding", embedding, "The origins whose pages may frame `embed.html`.");
}

async fn best(State(services): Shared, Query(query): Query<FeaturedQuery>) -> Result<Json<Page<FullMatchInfo>>> {
    let limit = query.limit.unwrap_or(FEATURED);
    if !(1..=FEATURED).contains(&limit) {
        refuse!(BadRequest, "limit must be from 1 to {FEATURED}", "limit должно быть от 1 до {FEATURED}");
    }
    let game = query.game.as_deref().map(catalogue::find).transpose()?.map(|game| game.id);
    let items = featured::best(&services, game).await?.iter().take(limit.into()).cloned().collect();
    Ok(Json(Page { items, next: None }))
}

async fn embedding(State(services): Shared) -> Json<Embedding> {
    // A frame is never signed in, so on a private site it could show nothing.
    let origins = if services.site.is_private() { Vec::new() } else { services.settings.embedding_origins.clone() };
    Json(filled!(Embedding { origins }))
}

/// `to/PAGE/ID`: the preview of the client's `#/PAGE/ID`, and a script that goes on there.
pub(super) async fn shared_link(
    State(services): Shared,
    Extension(address): Extension<Address>,
    axum::extract::Path((page, id)): axum::extract::Path<(String, String)>,
    RawQuery(query): RawQuery,
) -> Html<String> {
    let query = query.unwrap_or_default();
    let (tongue, others): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| pair.starts_with("lang="));
    let (language, tag) = if tongue.contains(&"lang=ru") { (Language::Ru, "ru") } else { (Language::En, "en") };
    let _place = services.quotas.at_work.wait_for(address).await;
    let preview =
        previews::of(&services, &page, &id, language).await.unwrap_or_else(|| previews::of_site(&services, language));
    let address = format!("../../#/{page}/{id}?{}", others.join("&"));
    let [title, description, address] =
        [&*preview.title, &preview.description, address.trim_end_matches('?')].map(escaped);
    Html(format!(
        r#"<!doctype html>
<html lang="{tag}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<meta name="description" content="{description}">
<meta property="og:type" content="website">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<meta name="twitter:card" content="summary">
<link rel="icon" href="../../icon.svg" type="image/svg+xml">
<a href="{address}">{title}</a>
<script src="../../app/arrive.js"></script>
"#
    ))
}

fn escaped(text: &str) -> String {
    let mut markup = String::new();
    // Writing to a string cannot fail.
    let _ = escape_html(&mut markup, text);
    markup
}
