//! Ratings and leaderboards. The figures are Glicko-2's for new players, at 1500 with a deviation of 350.

use crate::support::*;

async fn ratings(player: &Client) -> Value {
    player.get(&format!("/api/players/{}", player.id)).await.ok()["ratings"].take()
}

#[apply(on_both!)]
async fn a_result_is_rated_once_as_it_is_stored(database: Database) {
    let mut server = Server::start(&database).await;
    let (ann, bob) = (server.account("Ann").await, server.account("Bob").await);
    Table::between(&[&ann, &bob], chess()).await.play(FOOLS_MATE).await;
    assert_eq!(ratings(&bob).await, json!([]));
    let mut table = Table::between(&[&ann, &bob], json!({ "game": "chess", "rated": true })).await;

    table.play(FOOLS_MATE).await;

    let won = json!([{ "game": "chess", "rating": 1662, "deviation": 290, "matches": 1, "provisional": true }]);
    assert_eq!(ratings(&bob).await, won);
    assert_eq!(table[0].socket.expect("rated").await["changes"], json!([-162, 162]));
    server.restart().await;
    table.reconnect().await;
    table[0].send(json!({ "type": "resign" })).await;
    table[0].socket.refused("not_now").await;
    assert_eq!(ratings(&bob).await, won);
    let seats = json!([{ "rating": 1500, "rating_change": -162 }, { "rating": 1500, "rating_change": 162 }]);
    assert_has(&table[0].state["players"], seats);
}

#[apply(on_both!)]
async fn results_that_come_together_all_count(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.account("Ann").await, server.account("Bob").await);
    let mut tables = Vec::new();
    for players in [[&ann, &bob], [&bob, &ann]].repeat(3) {
        let mut table = Table::between(&players, json!({ "game": "chess", "rated": true })).await;
        table.play("e2e4 e7e5").await;
        tables.push(table);
    }

    futures_util::future::join_all(tables.iter_mut().map(|table| table.resign(0))).await;

    for player in [&ann, &bob] {
        assert_eq!(ratings(player).await[0]["matches"], 6);
    }
}

#[apply(on_both!)]
async fn a_table_of_several_counts_as_a_result_between_each_two_seats(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob, cat) = (server.account("Ann").await, server.account("Bob").await, server.account("Cat").await);
    let mut table = Table::between(&[&ann, &bob, &cat], json!({ "game": "snakes", "seats": 3, "rated": true })).await;
    table.play("roll roll roll").await;

    table.resign(0).await;
    table.resign(2).await;

    // Two wins for one, and a loss and a draw for each of the others.
    assert_eq!(table[0].result().await["places"], json!([2, 1, 2]));
    assert_eq!(table[0].socket.expect("rated").await["changes"], json!([-124, 247, -124]));
    assert_has(&ratings(&bob).await, json!([{ "game": "snakes", "rating": 1747, "matches": 1 }]));
}

#[apply(on_both!)]
async fn each_game_has_a_paged_leaderboard_best_first(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.account("Ann").await, server.account("Bob").await);
    bob.call("PATCH", "/api/me", json!({ "program": true })).await.ok();
    Table::between(&[&ann, &bob], json!({ "game": "chess", "rated": true })).await.play(FOOLS_MATE).await;

    let first = server.anyone().get("/api/games/chess/leaderboard?limit=1").await.ok();
    let second = ann.get(&format!("/api/games/chess/leaderboard?limit=1&cursor={}", text(&first["next"]))).await.ok();

    assert_has(&first["items"], json!([{ "player": { "name": "Bob", "kind": "program" }, "rating": 1662 }]));
    assert_has(&second, json!({ "items": [{ "player": { "name": "Ann" }, "rating": 1338 }], "next": null }));
    assert_eq!(ann.get("/api/games/cards-92/leaderboard").await.ok(), json!({ "items": [] }));
    bob.delete("/api/me").await.ok();
    assert_eq!(each(&ann.get("/api/games/chess/leaderboard").await.ok()["items"], "/player/name"), ["Ann"]);
}

#[tokio::test]
async fn a_rated_table_takes_no_guest_bot_start_position_or_hint() {
    let server = Server::on_sqlite().await;
    let (ann, guest) = (server.account("Ann").await, server.guest("Guest").await);
    let rated = json!({ "game": "chess", "rated": true });
    let id = ann.create(rated.clone()).await;

    guest.post("/api/matches", rated).await.refused("forbidden");
    guest.ask(&id, "join").await.refused("forbidden");
    ann.seat_bot(&id, 1).await.refused("not_now");
    for (key, value) in [("bots", json!(["easy"])), ("options", json!({ "fen": "4k3/8/8/8/8/8/8/Q3K3 w" }))] {
        ann.post("/api/matches", json!({ "game": "chess", "rated": true, key: value })).await.refused("bad_request");
    }
    server.account("Bob").await.join(&id).await;
    ann.ask(&id, "hint").await.refused("forbidden");
}
