//! Quick pairing.

use futures_util::future::join_all;

use crate::support::*;

/// Asks for an opponent, and gives the table if there is one.
async fn seek(player: &Client, wish: Value) -> Option<String> {
    player.post("/api/pairings", wish).await.ok().get("match").map(text)
}

async fn paired(player: &Client, wish: Value) -> String {
    eventually("an opponent", async || seek(player, wish.clone()).await).await
}

#[apply(on_both!)]
async fn asking_twice_for_a_pairing_starts_one_match(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.guest("Ann").await, server.guest("Bob").await);
    let mut lobby = ann.connect().await;
    let wish = timed_chess(300_000, 3_000);
    assert_eq!([seek(&ann, wish.clone()).await, seek(&ann, wish.clone()).await], [None, None]);

    let tables = join_all([&bob, &bob, &ann, &bob, &ann].map(|player| paired(player, wish.clone()))).await;

    let id = lobby.notice("paired").await;
    assert_eq!(tables, [id.as_str(); 5]);
    let reserved = json!([{ "reserved": true }, { "reserved": true }]);
    assert_has(&ann.info(&id).await, json!({ "status": "waiting", "players": reserved, "clock": wish["clock"] }));
    server.guest("Sam").await.ask(&id, "join").await.refused("table_full");
    assert_eq!(ann.join(&id).await + bob.join(&id).await, 1);
    assert_has(&bob.get("/api/me/matches").await.ok()["items"], json!([{ "id": id, "status": "playing" }]));

    ann.watch(&id).await.resign().await;
    assert_eq!(seek(&ann, wish).await, None, "a new wish is not answered with the old table");
}

#[apply(on_both!)]
async fn a_crowd_is_paired_off_with_each_player_at_one_table(database: Database) {
    let server = Server::start(&database).await;
    let crowd = join_all((0..10).map(|_| server.guest("Guest"))).await;

    let tables = join_all(crowd.iter().map(|player| paired(player, chess()))).await;

    for (player, id) in crowd.iter().zip(&tables) {
        assert_eq!(player.listed("/api/me/matches").await, [id.as_str()]);
        assert_eq!(tables.iter().filter(|other| *other == id).count(), 2);
    }
}

#[apply(on_both!)]
async fn only_like_wishes_that_still_stand_are_paired(database: Database) {
    let server = Server::start(&database).await;
    let withdrawn = server.guest("Withdrawn").await;
    seek(&withdrawn, chess()).await;
    withdrawn.delete("/api/pairings").await.ok();
    let sentinels = |options: Value| json!({ "game": "cards-92", "options": options });

    let wishes = [chess(), timed_chess(60_000, 0), sentinels(json!({})), sentinels(json!({ "goal": "most" }))];
    for wish in wishes {
        assert_eq!(seek(&server.guest("Guest").await, wish).await, None);
    }
    let rated = json!({ "game": "chess", "rated": true });
    assert_eq!(seek(&server.account("Ann").await, rated.clone()).await, None);
    withdrawn.post("/api/pairings", rated).await.refused("forbidden");
    withdrawn.post("/api/pairings", json!({ "game": "go" })).await.refused("unknown_game");

    // An option at its default is the same wish as no option.
    paired(&withdrawn, sentinels(json!({ "equal_turns": "true" }))).await;
}

#[apply(on_both!)]
async fn the_nearer_rating_is_preferred(database: Database) {
    let server = Server::start(&database).await;
    let players = join_all(["Weak", "Strong", "Also weak", "Also strong"].map(|name| server.account(name))).await;
    let rated = json!({ "game": "chess", "rated": true });
    for pair in players.chunks(2) {
        for _ in 0..3 {
            Table::between(&[&pair[0], &pair[1]], rated.clone()).await.play(FOOLS_MATE).await;
        }
    }
    assert_eq!([seek(&players[0], rated.clone()).await, seek(&players[1], rated.clone()).await], [None, None]);

    let id = paired(&players[3], rated).await;

    let mut names = each(&players[3].info(&id).await["players"], "/player/name");
    names.sort();
    assert_eq!(names, ["Also strong", "Strong"]);
}
