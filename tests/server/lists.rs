//! Lists of matches, and their pages.

use crate::support::*;

#[apply(on_both!)]
async fn open_live_and_finished_matches_are_listed_apart(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob, anyone) = (server.guest("Ann").await, server.guest("Bob").await, server.anyone());
    let open_chess = ann.create(chess()).await;
    let open_landing = ann.create(common_landing(3)).await;
    let mut live = Table::between(&[&ann, &bob], chess()).await;
    live.play("e2e4").await;
    let mut over = Table::between(&[&ann, &bob], chess()).await;
    over.play(FOOLS_MATE).await;

    assert_eq!(anyone.listed("/api/matches").await, [open_landing.as_str(), &open_chess]);
    assert_eq!(anyone.listed("/api/matches?status=waiting&game=chess").await, [open_chess.as_str()]);
    for (status, id) in [("playing", &live.id), ("finished", &over.id)] {
        let page = anyone.get(&format!("/api/matches?status={status}")).await.ok();
        assert_eq!(page, json!({ "items": [anyone.info(id).await] }));
    }
    assert_eq!(ann.listed("/api/me/matches").await, [over.id.as_str(), &live.id, &open_landing, &open_chess]);
    assert_eq!(bob.listed("/api/me/matches?status=finished").await, [over.id.as_str()]);
    assert_eq!(bob.listed("/api/me/matches?to_move=true").await, [live.id.as_str()]);
    assert!(ann.listed("/api/me/matches?to_move=true").await.is_empty());
}

#[apply(on_both!)]
async fn pages_neither_skip_nor_repeat_while_tables_are_being_made(database: Database) {
    let server = Server::start(&database).await;
    let ann = server.guest("Ann").await;
    let mut made = Vec::new();
    for _ in 0..6 {
        made.insert(0, ann.create(chess()).await);
    }

    for list in ["/api/matches", "/api/me/matches", &format!("/api/players/{}/matches", ann.id)] {
        let expected = made.clone();
        let mut page = ann.get(&format!("{list}?limit=3")).await.ok();
        let mut found = each(&page["items"], "/id");
        while let Some(next) = page["next"].as_str() {
            made.insert(0, ann.create(chess()).await);
            page = ann.get(&format!("{list}?limit=3&cursor={next}")).await.ok();
            assert!((1..=3).contains(&items(&page["items"]).len()), "{page}");
            found.extend(each(&page["items"], "/id"));
        }
        assert_eq!(found, expected, "{list}");
    }
}

#[apply(on_both!)]
async fn a_table_by_link_is_in_no_list_but_its_players_own(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob, sam) = (server.guest("Ann").await, server.guest("Bob").await, server.guest("Sam").await);
    let by_link = json!({ "game": "chess", "visibility": "link" });
    let waiting = ann.create(by_link.clone()).await;
    let live = Table::between(&[&ann, &bob], by_link.clone()).await;
    let mut over = Table::between(&[&ann, &bob], by_link).await;
    over.resign(0).await;
    let history = format!("/api/players/{}/matches", ann.id);

    for stranger in [&sam, &server.anyone()] {
        for status in ["waiting", "playing", "finished"] {
            assert!(stranger.listed(&format!("/api/matches?status={status}")).await.is_empty());
        }
        assert!(stranger.listed(&history).await.is_empty());
    }
    assert_eq!(ann.listed(&history).await, [over.id.as_str(), &live.id, &waiting]);
    assert_eq!(bob.listed("/api/me/matches").await, [over.id.as_str(), &live.id]);
    assert_eq!(sam.join(&waiting).await, 1);
}

#[apply(on_both!)]
async fn a_bad_query_is_refused(database: Database) {
    let server = Server::start(&database).await;
    for query in ["status=lost", "limit=0", "limit=101", "limit=many", "cursor=nonsense", "cursor=%00"] {
        server.anyone().get(&format!("/api/matches?{query}")).await.refused("bad_request");
    }
    server.anyone().get("/api/matches?game=%00").await.refused("not_found");
    server.anyone().get("/api/games/chess/leaderboard?cursor=nonsense").await.refused("bad_request");
}
