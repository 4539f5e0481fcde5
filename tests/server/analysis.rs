//! The analysis board, playing on from it, and reviews.

use crate::support::*;

async fn analyse(client: &Client, position: Value) -> Reply {
    client.post("/api/analysis", position).await
}

async fn review(client: &Client, id: &str) -> Value {
    let done = async || client.ask(id, "review").await.ok().get("review").cloned();
    eventually("the review", done).await
}

#[tokio::test]
async fn a_new_deal_shows_every_face_and_goes_on_from_its_seed() {
    let server = Server::start_with(&Database::sqlite(), &["--insecure-seed", "7"]).await;
    let anyone = server.anyone();

    let start = analyse(&anyone, json!({ "game": "cards-92", "evaluate": true })).await.ok();

    let stacks = start["view"]["cells"].as_object().unwrap().values();
    assert!(stacks.map(|stack| &stack[0]).all(|card| card["face"].is_string()));
    let chances: Vec<f64> = items(&start["best"]).iter().map(|it| it["chance"].as_f64().unwrap()).collect();
    assert!(
        chances.len() == 3 && chances.is_sorted_by(|a, b| a >= b) && chances.iter().all(|it| (0.0..=1.0).contains(it))
    );
    let (best, seed) = (&start["best"][0]["action"], &start["seed"]);
    assert!(items(&start["legal"]).contains(best));
    let next = analyse(&anyone, json!({ "game": "cards-92", "seed": seed, "actions": [best] })).await.ok();
    assert_has(&next, json!({ "seed": seed, "best": null, "played": [{ "by": 0, "action": best }] }));
    assert_ne!(next["view"], start["view"]);
    // A number is the deal that a server with that insecure seed gives.
    let table = Table::of(&server, json!({ "game": "cards-82" })).await;
    assert_eq!(analyse(&anyone, json!({ "game": "cards-82", "seed": 7 })).await.ok()["view"], table[0].view);
}

#[tokio::test]
async fn a_bad_position_is_refused_with_its_cause() {
    let server = Server::on_sqlite().await;
    for (position, code, cause) in [
        (json!({}), "bad_request", "either match"),
        (json!({ "game": "chess", "match": NO_SUCH_ID }), "bad_request", "either match"),
        (json!({ "match": NO_SUCH_ID }), "not_found", "match"),
        (json!({ "game": "go" }), "unknown_game", "go"),
        (json!({ "game": "chess", "actions": ["e2e4", "e2e4"] }), "illegal_action", "action 2: "),
        (json!({ "game": "chess", "actions": ["resign"] }), "illegal_action", "action 1: "),
        (json!({ "game": "chess", "actions": vec!["pass"; 2001] }), "too_large", "2000 actions"),
    ] {
        assert!(analyse(&server.anyone(), position).await.refused(code).contains(cause), "{cause}");
    }
}

#[tokio::test]
async fn no_live_match_or_sealed_deal_can_be_analysed_reviewed_or_played_on() {
    let server = Server::on_sqlite().await;
    let event = Event::started(&server, json!({ "game": "cards-92", "deals": "duplicate", "rounds": 1 }), 4).await;
    let mut tables = event.sit_all(1).await;
    tables[0].let_all_move().await;
    tables[0].resign(0).await;
    let player = tables[0][0].client.clone();

    for table in &tables {
        let from = json!({ "match": table.id, "seq": 0 });
        analyse(&player, from.clone()).await.refused("not_now");
        player.ask(&table.id, "review").await.refused("not_now");
        player
            .post("/api/matches", json!({ "game": "cards-92", "bots": ["easy"], "from": from }))
            .await
            .refused("not_now");
    }

    tables[1].resign(0).await;
    event.podium().await;
    analyse(&player, json!({ "match": tables[0].id, "seq": 1 })).await.ok();
}

#[apply(on_both!)]
async fn a_match_is_played_on_from_any_position_and_its_record_verifies(database: Database) {
    let mut server = Server::start(&database).await;
    let (ann, bob) = (server.guest("Ann").await, server.guest("Bob").await);
    let id = ann.create(json!({ "game": "cards-101" })).await;
    bob.post(&format!("/api/matches/{id}/join"), json!({ "entropy": "Bob's" })).await.ok();
    let mut table = Table::at(id, &[&ann, &bob]).await;
    for _ in 0..70 {
        table.play_first(|action| action.starts_with(['d', '@'])).await;
    }
    table.resign(0).await;
    let mut from = json!({ "match": table.id, "seq": 67 });
    from["actions"] = json!([analyse(&ann, from.clone()).await.ok()["legal"][0]]);
    let there = analyse(&ann, from.clone()).await.ok();
    let asked = json!({ "game": "cards-101", "from": from, "seat": there["view"]["turn"], "steps": [1] });
    for wrong in
        [json!({ "steps": [] }), json!({ "game": "chess" }), json!({ "sit": false }), json!({ "solvable": true })]
    {
        let mut asked = asked.clone();
        igroteka_engine::apply_patch(&mut asked, &wrong);
        ann.post("/api/matches", asked).await.refused("bad_request");
    }

    let id = ann.create(asked).await;
    server.kill().await;
    server.start_again().await;

    let mut tab = ann.watch(&id).await;
    assert_has(
        &tab.state,
        json!({ "seq": 68, "begun_at": 68, "rated": false, "shared_deal": true, "legal": there["legal"] }),
    );
    assert_eq!(tab.view["cells"], there["view"]["cells"]);
    tab.resign().await;
    assert_eq!(ann.read(&id, "verification").await.ok()["verdict"], "verified");
    assert!(analyse(&ann, json!({ "match": id, "seq": 70 })).await.refused("bad_request").contains("0 to 69"));
}

#[apply(on_both!)]
async fn a_review_finds_the_turning_point_and_is_made_once(database: Database) {
    let mut server = Server::start(&database).await;
    let mut table =
        Table::of(&server, json!({ "game": "chess", "options": { "fen": "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w" } })).await;
    table.play("b1a1 a8a1").await;
    let (anyone, id) = (server.anyone(), &table.id);
    assert_has(&anyone.ask(id, "review").await.ok(), json!({ "done": 0, "total": 2, "review": null }));

    let made = review(&anyone, id).await;

    let (blunder, mate) = (
        json!({ "notation": "Ra1", "drawback": { "en": "loses at once to Rxa1#" } }),
        json!({ "chance": 1.0, "loss": 0.0, "better": null }),
    );
    assert_has(
        &made,
        json!({ "moves": [blunder, mate], "seats": [{ "accuracy": 0.0, "luck": null }, { "accuracy": 100.0 }] }),
    );
    assert!(made["moves"][0]["loss"].as_f64() > Some(0.3) && made["moves"][0]["better"]["action"] != "b1a1");
    server.restart().await;
    assert_eq!(server.anyone().ask(id, "review").await.ok()["review"], made);
}

#[tokio::test]
async fn a_game_of_dice_alone_is_all_luck_and_no_skill() {
    let server = Server::start_with(&Database::sqlite(), &["--insecure-seed", "1"]).await;
    let mut table = Table::of(&server, json!({ "game": "snakes" })).await;
    for _ in 0..4 {
        table.play("roll").await;
    }
    table.resign(0).await;

    let made = review(&server.anyone(), &table.id).await;

    let luck = [0, 1].map(|seat| made["seats"][seat]["luck"].as_f64().unwrap());
    assert!(luck[0] != 0.0 && luck[0] == -luck[1], "{made}");
    assert_has(&made, json!({ "seats": [{ "accuracy": null, "lost": 0.0 }, { "accuracy": null, "lost": 0.0 }] }));
}

#[tokio::test]
async fn a_position_cannot_bring_a_patience_into_a_rated_match() {
    let server = Server::on_sqlite().await;
    let from = json!({ "game": "cards-106", "options": { "mode": "patience" } });
    let asked = json!({ "game": "cards-106", "rated": true, "from": from });
    assert!(server.account("Ann").await.post("/api/matches", asked).await.refused("bad_request").contains("rated"));
}
