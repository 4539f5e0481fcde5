//! Bots at the table, and hints.

use crate::support::*;

/// Plays the first legal action, and waits for the bots to answer.
async fn play_a_turn(tab: &mut Tab) {
    tab.wait("the turn", |sight| !sight.legal.is_empty()).await;
    let action = tab.legal[0].clone();
    tab.act(&action).await;
    tab.wait("the bots", |sight| !sight.legal.is_empty() || sight.is_over()).await;
}

#[apply(on_both!)]
async fn a_bot_that_thinks_finds_a_mate_in_one(database: Database) {
    let server = Server::start(&database).await;
    let ann = server.guest("Ann").await;
    for level in ["medium", "hard"] {
        let options = json!({ "fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1" });
        let id = ann.create(json!({ "game": "chess", "options": options, "seat": 1, "bots": [level] })).await;

        let mut tab = ann.watch(&id).await;

        assert_has(&tab.state["players"][0], json!({ "bot": level, "player": null }));
        assert_eq!(tab.result().await, json!({ "winners": [0], "reason": "checkmate" }), "{level}");
    }
}

#[apply(on_both!)]
async fn the_host_seats_and_removes_bots(database: Database) {
    let server = Server::start(&database).await;
    let host = server.guest("Host").await;
    let id = host.create(common_landing(3)).await;
    server.guest("Sam").await.seat_bot(&id, 1).await.refused("forbidden");
    host.seat_bot(&id, 0).await.refused("table_full");
    host.seat_bot(&id, 3).await.refused("bad_request");

    host.seat_bot(&id, 1).await.ok();
    host.delete(&format!("/api/matches/{id}/seats/1")).await.ok();
    host.seat_bot(&id, 2).await.ok();
    assert_has(&host.info(&id).await, json!({ "status": "waiting", "players": [{}, null, { "bot": "easy" }] }));
    host.seat_bot(&id, 1).await.ok();

    let mut tab = host.watch(&id).await;
    tab.act("draw").await;
    play_a_turn(&mut tab).await;
    assert_eq!(items(&tab.socket.all("diff")).last().unwrap()["by"], 2);
    assert_eq!(tab.presence["seats"], json!([0, 1, 2]));
}

#[apply(on_both!)]
async fn bots_go_on_after_a_restart_with_nobody_watching(database: Database) {
    let mut server = Server::start(&database).await;
    let ann = server.guest("Ann").await;
    let id = ann.create(json!({ "game": "chess", "sit": false, "bots": ["medium", "medium"] })).await;
    ann.watch(&id).await.reach(1).await;

    server.restart().await;

    // The list is read from the store, so asking for it does not wake the match.
    let stored_seq = async || number(&ann.get("/api/matches?status=playing").await.ok()["items"][0]["seq"]);
    let resumed_at = stored_seq().await;
    eventually("the bots to go on", async || (stored_seq().await > resumed_at).then_some(())).await;
}

#[tokio::test]
async fn people_play_on_while_a_hundred_bots_think() {
    let server = Server::on_sqlite().await;
    let organiser = server.guest("Organiser").await;
    let bots = json!({ "game": "cards-92", "sit": false, "bots": ["hard", "hard"] });
    for _ in 0..100 {
        organiser.create(bots.clone()).await;
    }

    Table::of(&server, chess()).await.play(FOOLS_MATE).await;

    // Had the people's actions queued behind the bots, every bot would have moved first.
    let page = organiser.get("/api/matches?status=playing&limit=100").await.ok();
    assert!(items(&page["items"]).iter().any(|info| info["seq"] == 0));
}

#[tokio::test]
async fn a_bot_agrees_to_a_takeback_and_a_rematch() {
    let server = Server::on_sqlite().await;
    let ann = server.guest("Ann").await;
    let mut tab = ann.watch(&ann.create(json!({ "game": "chess", "bots": ["easy"] })).await).await;
    let start = tab.view.clone();
    play_a_turn(&mut tab).await;

    tab.offer("takeback").await;
    tab.reach(3).await;
    assert_eq!(tab.view, start);

    tab.resign().await;
    tab.offer("rematch").await;
    let next = tab.socket.notice("rematch").await;
    assert_eq!(ann.join(&next).await, 1);
    ann.watch(&next).await.reach(1).await;
}

#[tokio::test]
async fn a_hint_is_a_legal_action_for_the_seat_to_act_and_is_not_played() {
    let server = Server::on_sqlite().await;
    let table = Table::of(&server, json!({ "game": "cards-92" })).await;
    let solver = server.guest("Solver").await;
    let patience =
        solver.watch(&solver.create(json!({ "game": "cards-99", "options": { "mode": "patience" } })).await).await;

    for tab in [&table[0], &patience] {
        let hint = tab.client.ask(&tab.id, "hint").await.ok();
        assert!(hint["seq"] == 0 && tab.legal.contains(&text(&hint["action"])), "{hint}");
        tab.assert_in_step().await;
    }
    table[1].client.ask(&table.id, "hint").await.refused("not_your_turn");
    solver.ask(&table.id, "hint").await.refused("not_seated");
}

#[tokio::test]
async fn every_game_can_be_played_against_a_bot() {
    let server = Server::start_with(&Database::sqlite(), &["--insecure-seed", "1"]).await;
    let ann = server.guest("Ann").await;
    for game in items(&ann.get("/api/games").await.ok()) {
        let bots = vec!["easy"; number(&game["default_seats"]["min"]) as usize - 1];
        let mut tab = ann.watch(&ann.create(json!({ "game": game["id"], "bots": bots })).await).await;
        play_a_turn(&mut tab).await;
        while !bots.is_empty() && !tab.is_over() && items(&tab.socket.all("diff")).iter().all(|diff| diff["by"] == 0) {
            play_a_turn(&mut tab).await;
        }
        tab.assert_in_step().await;
    }
}
