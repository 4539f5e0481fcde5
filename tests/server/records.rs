//! Records of finished matches, their seeds, and PGN.

use igroteka_engine::apply_patch;
use sha2::{Digest, Sha256};

use crate::support::*;

/// The last view of a list of frames.
fn last_view(frames: &Value) -> Value {
    let mut view = Value::Null;
    items(frames).iter().for_each(|frame| apply_patch(&mut view, frame));
    view
}

#[apply(on_both!)]
async fn the_record_comes_at_the_end_with_the_deal_the_seed_and_the_frames(database: Database) {
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, json!({ "game": "cards-101" })).await;
    let (south, id) = (table[0].client.clone(), table.id.clone());
    table.play("draw").await;
    let drawn = table[0].view["hand"]["face"].clone();
    table.play("@e4").await;
    south.read(&id, "record").await.refused("not_now");
    table.resign(1).await;

    let record = server.anyone().read(&id, "record").await.ok();

    assert_has(&record, json!({ "game": "cards-101", "result": { "winners": [0] }, "insecure": null }));
    assert_eq!(record["options"], table[0].state["options"]);
    assert_eq!(record["deal"]["stocks"][0][0], drawn);
    let seed = hex::decode(text(&record["server_seed"])).unwrap();
    assert_eq!(hex::encode(Sha256::digest(seed)), table[0].state["seed_hash"]);
    assert_eq!(
        [&record["actions"], &record["times"], &record["frames"]["all"]].map(|list| items(list).len()),
        [3, 3, 4]
    );
    assert_eq!(last_view(&record["frames"]["all"]), table[0].view);
    south.read(&id, "pgn").await.refused("not_found");
}

#[tokio::test]
async fn the_deal_depends_on_the_servers_seed_and_on_each_seats_entropy() {
    let server = Server::start_with(&Database::sqlite(), &["--insecure-seed", "7"]).await;
    let players = [server.guest("Ann").await, server.guest("Bob").await];
    let deal = async |entropy: [&str; 2]| {
        let id = players[0].create(json!({ "game": "cards-92", "sit": false })).await;
        for (player, entropy) in players.iter().zip(entropy) {
            player.post(&format!("/api/matches/{id}/join"), json!({ "entropy": entropy })).await.ok();
        }
        players[0].watch(&id).await.resign().await;
        let mut record = players[0].read(&id, "record").await.ok();
        assert_has(&record, json!({ "entropy": entropy, "insecure": true }));
        record["deal"].take()
    };

    let first = deal(["ab", "c"]).await;

    assert_eq!(deal(["ab", "c"]).await, first);
    for other in [["ab", "d"], ["ad", "c"], ["a", "bc"]] {
        assert_ne!(deal(other).await, first);
    }
}

#[apply(on_both!)]
async fn entropy_is_kept_exactly_as_it_was_given(database: Database) {
    let server = Server::start(&database).await;
    let ann = server.guest("Ann").await;
    let id = ann.create(json!({ "game": "chess", "sit": false, "bots": ["easy"] })).await;
    let path = format!("/api/matches/{id}/join");
    for entropy in ["я".repeat(257), "\0".into()] {
        ann.post(&path, json!({ "entropy": entropy })).await.refused("bad_request");
    }

    ann.post(&path, json!({ "entropy": " \n'\"\\я" })).await.ok();

    ann.watch(&id).await.resign().await;
    assert_eq!(ann.read(&id, "record").await.ok()["entropy"][0], " \n'\"\\я");
}

#[tokio::test]
async fn a_name_cannot_break_out_of_its_pgn_tag() {
    let server = Server::on_sqlite().await;
    let (white, black) = (server.guest(r#"x"] [Result "1-0"] {\"#).await, server.guest("Вера").await);
    let mut table = Table::between(&[&white, &black], chess()).await;
    white.read(&table.id, "pgn").await.refused("not_now");
    table.play(FOOLS_MATE).await;

    let pgn = server.anyone().read(&table.id, "pgn").await;

    assert!(pgn.headers["content-type"].to_str().unwrap().starts_with("application/x-chess-pgn"));
    let lines: Vec<&str> = pgn.text.trim_end().lines().collect();
    for tag in [r#"[White "x\"] [Result \"1-0\"] {\\"]"#, r#"[Black "Вера"]"#, r#"[Result "0-1"]"#] {
        assert!(lines.contains(&tag), "{tag} is not in\n{}", pgn.text);
    }
    assert_eq!(lines.last(), Some(&"1. f3 e5 2. g4 Qh4# 0-1"));
}
