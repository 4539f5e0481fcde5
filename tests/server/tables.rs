//! Tables before the start: making, joining, leaving, and what the host may do.

use futures_util::future::join_all;

use crate::support::*;

#[apply(on_both!)]
async fn play_starts_when_the_last_seat_is_filled(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.guest("Ann").await, server.guest("Bob").await);
    let created = ann.post("/api/matches", chess()).await.ok();
    let id = text(&created["id"]);
    let mut tab = ann.watch(&id).await;
    let waiting = json!({ "status": "waiting", "seq": 0, "view": null, "seat": 0, "seed_hash": created["seed_hash"] });
    assert_has(&tab.state, waiting);
    assert_has(&tab.state, json!({ "host": ann.id, "visibility": "public", "rated": false, "insecure": null }));
    tab.send_action("e2e4").await;
    tab.socket.refused("not_your_turn").await;
    let mut early_tab = bob.watch(&id).await;

    assert_eq!([ann.join(&id).await, bob.join(&id).await, bob.join(&id).await], [0, 1, 1]);

    tab.wait("the start", |sight| sight.status == "playing").await;
    assert_eq!(each(&tab.state["players"], "/player/name"), ["Ann", "Bob"]);
    tab.act("e2e4").await;
    early_tab.wait("the seat's own turn", |sight| !sight.legal.is_empty()).await;
    server.guest("Late").await.ask(&id, "join").await.refused("table_full");
}

#[apply(on_both!)]
async fn of_many_who_ask_for_the_last_seat_at_once_exactly_one_gets_it(database: Database) {
    let server = Server::start(&database).await;
    let id = server.guest("Host").await.create(chess()).await;
    let rivals = join_all((0..8).map(|_| server.guest("Rival"))).await;

    let replies = join_all(rivals.iter().map(|rival| rival.ask(&id, "join"))).await;

    let (seated, refused): (Vec<_>, Vec<_>) = rivals.iter().zip(replies).partition(|(_, reply)| reply.status == 200);
    assert_eq!(seated.len(), 1);
    assert_eq!(server.anyone().info(&id).await["players"][1]["player"]["id"], seated[0].0.id);
    for (_, reply) in refused {
        reply.refused("table_full");
    }
}

#[apply(on_both!)]
async fn the_creator_chooses_a_seat_a_random_one_or_none(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.guest("Ann").await, server.guest("Bob").await);

    let chosen = ann.create(json!({ "game": "chess", "seat": 1 })).await;
    assert_eq!([bob.join(&chosen).await, ann.join(&chosen).await], [0, 1]);

    let for_others = ann.create(json!({ "game": "chess", "sit": false })).await;
    assert_eq!(ann.info(&for_others).await["players"], json!([null, null]));
    assert_eq!(bob.post(&format!("/api/matches/{for_others}/join"), json!({ "seat": 1 })).await.ok()["seat"], 1);

    let reserved = ann.create(json!({ "game": "chess", "sit": false, "seat": 0 })).await;
    assert_eq!(bob.join(&reserved).await, 1);
    assert_has(&ann.info(&reserved).await, json!({ "status": "waiting", "players": [{ "reserved": true }, {}] }));
    assert_eq!(ann.join(&reserved).await, 0);

    for seat in [0, 1] {
        let lands_there = async || {
            let id = ann.create(json!({ "game": "chess", "seat": "random" })).await;
            (ann.join(&id).await == seat).then_some(())
        };
        eventually("each seat to come up at random", lands_there).await;
    }
}

#[tokio::test]
async fn an_option_may_be_written_as_text() {
    let server = Server::on_sqlite().await;
    let ann = server.guest("Ann").await;
    let typed = ann.create(json!({ "game": "cards-92", "options": { "equal_turns": false, "quiet_limit": 80 } })).await;
    let written = json!({ "game": "cards-92", "options": { "equal_turns": "false", "quiet_limit": "80" } });

    let options = ann.info(&ann.create(written).await).await["options"].take();

    assert_has(&options, json!({ "equal_turns": false, "quiet_limit": 80 }));
    assert_eq!(options, ann.info(&typed).await["options"]);
}

#[tokio::test]
async fn a_bad_table_is_refused_with_its_cause() {
    let server = Server::on_sqlite().await;
    let ann = server.guest("Ann").await;
    let cases = [
        (json!({}), "bad_request", "game"),
        (json!({ "game": "go" }), "unknown_game", "go"),
        (json!({ "game": "chess", "colour": "white" }), "bad_request", "colour"),
        (json!({ "game": "chess", "options": { "speed": 1 } }), "bad_option", "speed"),
        (json!({ "game": "cards-101", "options": { "mode": "solo" } }), "bad_option", "mode"),
        (json!({ "game": "chess", "options": { "fen": "8/8/8/8/8/8/8/8 w" } }), "bad_option", "king"),
        (json!({ "game": "chess", "seats": 3 }), "bad_request", "2"),
        (json!({ "game": "chess", "seat": 2 }), "bad_request", "seat"),
        (json!({ "game": "chess", "clock": { "minutes": 5 } }), "bad_request", "clock"),
        (timed_chess(0, 0), "bad_request", "initial_ms"),
        (json!({ "game": "chess", "clock": { "days": 0 } }), "bad_request", "days"),
        (json!({ "game": "chess", "visibility": "secret" }), "bad_request", "visibility"),
        (json!({ "game": "chess", "bots": ["easy", "easy", "easy"] }), "bad_request", "too few seats"),
        (json!({ "game": "chess", "challenge": "Nobody" }), "not_found", "account"),
    ];
    for (table, code, cause) in cases {
        let message = ann.post("/api/matches", table.clone()).await.refused(code);
        assert!(message.contains(cause), "{table} was refused with {message:?}, which does not name {cause:?}");
    }
    assert!(ann.listed("/api/me/matches").await.is_empty());
}

#[apply(on_both!)]
async fn one_idempotency_key_makes_one_table(database: Database) {
    let mut server = Server::start(&database).await;
    let (ann, bob) = (server.guest("Ann").await, server.guest("Bob").await);
    let create = async |player: &Client, table: Value| {
        player.send(player.request("POST", "/api/matches").header("Idempotency-Key", "one").json(&table)).await
    };

    let mut replies = join_all((0..4).map(|_| create(&ann, chess()))).await;
    server.restart().await;
    replies.push(create(&ann, chess()).await);

    let mut tables: Vec<Value> = replies.into_iter().map(|reply| reply.ok()).collect();
    tables.dedup();
    assert_eq!(ann.listed("/api/me/matches").await, each(&json!(tables), "/id"));
    assert_eq!(tables.len(), 1);
    create(&ann, timed_chess(60_000, 0)).await.refused("key_reused");
    assert_ne!(create(&bob, chess()).await.ok(), tables[0]);
}

#[apply(on_both!)]
async fn a_player_can_leave_and_the_host_can_remove_one_or_cancel(database: Database) {
    let server = Server::start(&database).await;
    let (host, bob, cat) = (server.guest("Host").await, server.guest("Bob").await, server.guest("Cat").await);
    let id = host.create(common_landing(4)).await;
    assert_eq!([bob.join(&id).await, cat.join(&id).await], [1, 2]);
    let mut removed = cat.watch(&id).await;
    let third_seat = format!("/api/matches/{id}/seats/2");

    bob.delete(&third_seat).await.refused("forbidden");
    bob.ask(&id, "abort").await.refused("forbidden");
    bob.ask(&id, "leave").await.ok();
    host.delete(&third_seat).await.ok();

    removed.wait("the loss of the seat", |sight| sight.state["seat"].is_null()).await;
    assert_has(&removed.state, json!({ "status": "waiting", "players": [{}, null, null, null] }));
    assert!(bob.listed("/api/me/matches").await.is_empty());

    host.ask(&id, "abort").await.ok();
    removed.wait("the cancellation", Sight::is_over).await;
    assert_has(&removed.state, json!({ "status": "aborted", "aborted": "cancelled" }));
    bob.ask(&id, "join").await.refused("not_now");
    assert!(bob.listed("/api/matches").await.is_empty());
}

#[apply(on_both!)]
async fn the_host_can_start_a_common_deck_table_early(database: Database) {
    let mut server = Server::start(&database).await;
    let (host, bob) = (server.guest("Host").await, server.guest("Bob").await);
    let id = host.create(common_landing(6)).await;
    host.ask(&id, "start").await.refused("not_now");
    bob.post(&format!("/api/matches/{id}/join"), json!({ "seat": 4 })).await.ok();
    bob.ask(&id, "start").await.refused("forbidden");

    host.ask(&id, "start").await.ok();

    server.restart().await;
    assert_has(&bob.watch(&id).await.state, json!({ "status": "playing", "seats": 2, "seat": 1 }));
    assert_eq!(bob.listed("/api/me/matches").await, [id.as_str()]);
    bob.ask(&id, "leave").await.refused("not_now");
    host.delete(&format!("/api/matches/{id}/seats/1")).await.refused("not_now");
}

#[apply(on_both!)]
async fn a_challenge_keeps_a_seat_for_the_named_player(database: Database) {
    let server = Server::start(&database).await;
    let (ann, boris) = (server.guest("Ann").await, server.account("Борис").await);
    let mut lobby = boris.connect().await;
    let challenge = json!({ "game": "chess", "challenge": "борис" });

    let accepted = ann.create(challenge.clone()).await;
    assert_eq!(lobby.notice("challenge").await, accepted);
    assert_eq!(boris.listed("/api/me/matches").await, [accepted.as_str()]);
    server.guest("Sam").await.ask(&accepted, "join").await.refused("table_full");
    assert_eq!(ann.info(&accepted).await["status"], "waiting");
    boris.join(&accepted).await;
    assert_eq!(ann.info(&accepted).await["status"], "playing");

    let declined = ann.create(challenge).await;
    boris.ask(&declined, "leave").await.ok();
    assert_has(&ann.info(&declined).await, json!({ "status": "aborted", "aborted": "cancelled" }));
}

#[apply(on_both!)]
async fn a_match_can_be_aborted_unrated_until_both_have_moved(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.account("Ann").await, server.account("Bob").await);
    let rated = json!({ "game": "chess", "rated": true });

    let mut early = Table::between(&[&ann, &bob], rated.clone()).await;
    early.play("e2e4").await;
    server.guest("Sam").await.ask(&early.id, "abort").await.refused("not_seated");
    bob.ask(&early.id, "abort").await.ok();
    assert_eq!(early[0].result().await, Value::Null);
    assert_has(&early[0].state, json!({ "status": "aborted", "aborted": "early", "result": null }));
    early[1].send_action("e7e5").await;
    early[1].socket.refused("not_your_turn").await;
    assert_eq!(ann.get(&format!("/api/players/{}", ann.id)).await.ok()["ratings"], json!([]));

    let mut late = Table::between(&[&ann, &bob], rated).await;
    late.play("e2e4 e7e5").await;
    ann.ask(&late.id, "abort").await.refused("not_now");
}

#[apply(on_both!)]
async fn abandoned_tables_are_cleared_away(database: Database) {
    let mut server = Server::start(&database).await;
    let ann = server.guest("Ann").await;
    let waiting = ann.create(chess()).await;
    let untimed = ann.create(chess()).await;
    server.guest("Bob").await.join(&untimed).await;
    let fresh = ann.create(common_landing(3)).await;
    server.stop().await;

    // Forty days pass for the two tables of chess.
    let age = "UPDATE matches SET deadline = deadline - 3456000000, updated_at = updated_at - 3456000000";
    assert_eq!(database.execute(&format!("{age} WHERE game = 'chess'")).await, 2);
    server.start_again().await;

    let cleared = async || (ann.listed("/api/matches?status=aborted").await.len() == 2).then_some(());
    eventually("the old tables to go", cleared).await;
    for id in [waiting, untimed] {
        assert_has(&ann.info(&id).await, json!({ "aborted": "expired", "result": null }));
    }
    assert_eq!(ann.listed("/api/matches").await, [fresh]);
}
