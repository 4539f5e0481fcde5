//! Today's deal and puzzle.

use tempfile::NamedTempFile;

use crate::support::*;
use crate::time::{fake_time, set};

async fn begin(client: &Client) -> String {
    text(&client.post("/api/daily/deal", json!({})).await.ok()["id"])
}

#[apply(on_both!)]
async fn the_deal_is_one_for_all_and_sealed_until_its_day_ends(database: Database) {
    let (mut server, time) =
        (Server::start_with(&database, &["--insecure-seed", "1"]).await, NamedTempFile::new().unwrap());
    fake_time(&mut server, &time);
    set(&time, "@2040-01-01 12:00:00");
    server.restart().await;
    let players = [server.account("Ann").await, server.account("Bob").await, server.guest("Sam").await];
    let [ann, bob, guest] = &players;
    let (first, again) = tokio::join!(begin(ann), begin(ann));
    let mut tabs =
        [ann.watch(&first).await, bob.watch(&begin(bob).await).await, guest.watch(&begin(guest).await).await];
    assert!(first == again && tabs[0].view == tabs[1].view && tabs[0].id != tabs[1].id);
    let action = tabs[0].legal[0].clone();
    tabs[0].act(&action).await;
    for verb in ["hint", "outlook", "coach", "abort"] {
        ann.ask(&first, verb).await.refused("forbidden");
    }
    tabs[0].offer("takeback").await;
    tabs[0].socket.refused("forbidden").await;
    for tab in &mut tabs {
        tab.resign().await;
    }

    tabs[0].offer("rematch").await;
    tabs[0].socket.refused("forbidden").await;
    assert_eq!(begin(ann).await, first);
    assert_eq!(bob.watch(&first).await.state["view"], Value::Null);
    bob.read(&first, "entries").await.refused("not_now");
    let from = json!({ "match": first });
    ann.read(&first, "record").await.refused("not_now");
    ann.ask(&first, "review").await.refused("not_now");
    ann.post("/api/analysis", from.clone()).await.refused("not_now");
    assert!(ann.get("/api/me/records").await.text.is_empty());
    let today = ann.get("/api/daily").await.ok();
    ann.post("/api/matches", json!({ "game": today["deal"]["game"], "from": from })).await.refused("not_now");
    assert_has(
        &today,
        json!({ "date": "2040-01-01", "streak": 1, "deal": { "match": first, "standings": { "tried": 3, "solved": 0 } } }),
    );
    let mut ranked = each(&today["deal"]["standings"]["leaders"], "/player/name");
    ranked.sort();
    assert_eq!(ranked, ["Ann", "Bob"]);

    set(&time, "@2040-01-02 12:00:00");
    server.restart().await;
    eventually("the seal to go", async || (bob.read(&first, "record").await.status == 200).then_some(())).await;
    assert_eq!(bob.read(&first, "verification").await.ok()["verdict"], "verified");
    let next = ann.get("/api/daily").await.ok();
    assert_has(&next, json!({ "streak": 1, "deal": { "match": null, "standings": { "tried": 0 } } }));
    let puzzle = format!("/api/games/{}/puzzles/{}", text(&next["puzzle"]["game"]), next["puzzle"]["number"]);
    let answer = ann.post(&puzzle, json!({})).await.ok()["answer"]["action"].clone();
    for player in &players {
        player.post(&puzzle, json!({ "action": answer })).await.ok();
    }
    let standings = json!({ "tried": 3, "solved": 2, "leaders": [{ "player": { "name": "Bob" } }] });
    assert_has(
        &ann.get("/api/daily").await.ok(),
        json!({ "streak": 2, "puzzle": { "solved": false, "standings": standings } }),
    );
    bob.delete("/api/me").await.ok();
    assert_has(&ann.get("/api/daily").await.ok()["puzzle"]["standings"], json!({ "tried": 2, "leaders": [] }));
}

#[tokio::test]
async fn signing_in_does_not_give_a_guest_another_attempt() {
    let (mut server, time) =
        (Server::unstarted(&Database::sqlite(), &["--insecure-seed", "1"]), NamedTempFile::new().unwrap());
    fake_time(&mut server, &time);
    set(&time, "@2040-01-01 12:00:00");
    server.start_again().await;
    let (_ann, guest) = (server.account("Ann").await, server.guest("Sam").await);
    let attempt = begin(&guest).await;

    let sign_in = json!({ "name": "Ann", "password": PASSWORD, "guest_token": guest.token });
    server.anyone().post("/api/sessions", sign_in).await.ok();

    assert_eq!(begin(&guest).await, attempt);
}
