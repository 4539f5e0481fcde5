//! Lists of matches, a page at a time. A cursor is the key of the last match given.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use igroteka_protocol::{Page, Status};

use super::matches::{select, stored};
use super::sql::{Row, word};
use super::{Result, Store, trailing};
use crate::base::identity::PlayerKey;
use crate::base::limits::PAGE_ITEMS;
use crate::base::time::Millis;
use crate::table::Summary;

/// Which matches to list.
#[derive(Default)]
pub(crate) struct Listing<'a> {
    /// Whose; with none, the public tables of everyone.
    pub player: Option<PlayerKey>,
    /// In a player's list, the tables by link that this reader has a seat at are shown too.
    pub reader: Option<PlayerKey>,
    pub status: Option<Status>,
    pub game: Option<&'a str>,
    pub to_move: bool,
    /// Everyone's that are not over, with the tables by link.
    pub all_live: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Paging {
    pub cursor: Option<i64>,
    pub limit: u8,
}

impl Paging {
    /// A page of rows that go by their `key`, of which one more than the limit was asked for.
    pub(super) fn page<T>(self, mut rows: Vec<Row>, read: impl Fn(&Row) -> Result<T>) -> Result<Page<T>> {
        let more = rows.len() > usize::from(self.limit);
        rows.truncate(self.limit.into());
        let next = rows.last().filter(|_| more).map(|row| row.get::<i64>("key")).transpose()?;
        Ok(Page { items: rows.iter().map(read).collect::<Result<_>>()?, next: next.map(|key| key.to_string()) })
    }
}

impl Store {
    /// Every match of a player's, newest first, read a page at a time.
    pub fn history(self: Arc<Self>, player: PlayerKey) -> impl Stream<Item = Result<Summary>> {
        let pages = stream::try_unfold((self, Some(i64::MAX)), move |(store, cursor)| async move {
            let Some(cursor) = cursor else { return Result::<_>::Ok(None) };
            let listing = Listing { player: Some(player), reader: Some(player), ..Listing::default() };
            let Page { items, next } = store.list(&listing, Paging { cursor: Some(cursor), limit: PAGE_ITEMS }).await?;
            Ok(Some((stream::iter(items).map(Ok), (store, next.and_then(|next| next.parse().ok())))))
        });
        pages.try_flatten()
    }

    /// The public matches in play, best first: those with a move since `lately`, between people, highly rated.
    pub async fn best_live(&self, game: Option<&str>, lately: Millis, most: u8) -> Result<Vec<Summary>> {
        let last_entry = trailing::last_entry("l");
        let sql = format!(
            "SELECT l.key FROM matches l {last_entry} JOIN seats s ON s.match_key = l.key
             WHERE l.visibility = 'public' AND l.status = 'playing' AND (l.game = $1 OR $1 = '')
             GROUP BY l.key
             ORDER BY l.sealed, coalesce(max(e.at), l.updated_at) < $2, count(*) - count(s.bot) < 2,
                      count(s.player_key) = 0, coalesce(avg(s.rating), 0) DESC, l.key DESC
             LIMIT $3"
        );
        let mut db = self.reader().await?;
        let rows = db.composed(sql).bind(game.unwrap_or_default()).bind(lately).bind(i64::from(most)).all().await?;
        let keys = rows.iter().map(|row| row.get("key")).collect::<Result<Vec<i64>>>()?;
        let places: Vec<String> = (1..=most).map(|place| format!("${place}")).collect();
        let mut query = db.composed(select(&format!("m.key IN ({})", places.join(", "))));
        for place in 0..usize::from(most) {
            query = query.bind(keys.get(place).copied());
        }
        let mut best: Vec<Summary> = stored(&query.all().await?).flatten().map(|stored| stored.summary).collect();
        best.sort_by_key(|summary| keys.iter().position(|&key| key == summary.key.0));
        Ok(best)
    }

    pub async fn list(&self, listing: &Listing<'_>, paging: Paging) -> Result<Page<Summary>> {
        let is_open = listing.to_move || listing.status.is_some_and(|status| !status.is_over());
        let conditions = [
            (listing.player.is_none() && !listing.all_live, "l.visibility = 'public'"),
            (listing.all_live, "l.ended_at IS NULL"),
            (
                listing.player.is_some(),
                "(l.visibility = 'public' OR EXISTS (SELECT 1 FROM seats WHERE match_key = l.key AND player_key = $6))",
            ),
            (listing.status.is_some(), "l.status = $3"),
            (listing.game.is_some(), "l.game = $4"),
            (listing.player.is_some(), "own.player_key = $5"),
            (listing.player.is_some() && is_open, "own.live"),
            (listing.player.is_some() && listing.to_move, "coalesce(e.turn, l.turn) = own.seat"),
            // A table with every seat spoken for is not open.
            (
                listing.player.is_none() && listing.status == Some(Status::Waiting),
                "l.seats > (SELECT count(*) FROM seats WHERE match_key = l.key)",
            ),
        ];
        let conditions: String = conditions.iter().filter(|(on, _)| *on).flat_map(|(_, sql)| [" AND ", sql]).collect();
        let (key, source) = match listing.player {
            Some(_) => {
                let last_entry = if listing.to_move { trailing::last_entry("l") } else { String::new() };
                (
                    "own.match_key",
                    format!("seats own CROSS JOIN matches l {last_entry} WHERE l.key = own.match_key AND"),
                )
            }
            None => ("l.key", "matches l WHERE".into()),
        };
        let keys = format!("m.key IN (SELECT {key} FROM {source} {key} < $1{conditions} ORDER BY {key} DESC LIMIT $2)");
        let mut db = self.reader().await?;
        let query =
            db.composed(select(&keys)).bind(paging.cursor.unwrap_or(i64::MAX)).bind(i64::from(paging.limit) + 1);
        let rows = query
            .bind(word(listing.status))
            .bind(listing.game)
            .bind(listing.player.map(|key| key.0))
            .bind(listing.reader.map(|key| key.0))
            .all()
            .await?;

        let mut found: Vec<_> = stored(&rows).collect();
        let more = found.len() > usize::from(paging.limit);
        found.truncate(paging.limit.into());
        // A damaged match is left out, and does not take the list with it.
        let items: Vec<Summary> = found.into_iter().flatten().map(|stored| stored.summary).collect();
        let next = items.last().filter(|_| more).map(|summary| summary.key.0.to_string());
        Ok(Page { items, next })
    }
}
