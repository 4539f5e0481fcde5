//! Several nodes behave as one server.

use std::time::{Duration, Instant};

use crate::outages::{assert_spared, insist};
use crate::support::*;

/// Chess with White on the first node, which owns the match, and Black on the second.
async fn across(nodes: &[Server], table: Value) -> Table {
    let (white, black) = (nodes[0].guest("White").await, nodes[0].guest("Black").await);
    let id = white.create(table).await;
    black.join(&id).await;
    let mut table = Table { seats: vec![white.watch(&id).await, black.on(&nodes[1]).watch(&id).await], id };
    table[0].wait("Black to be seen", |sight| sight.presence["seats"] == json!([0, 1])).await;
    table
}

#[tokio::test]
async fn play_presence_chat_and_offers_cross_nodes() {
    let cluster = Cluster::of(3).await;
    let mut table = across(&cluster.nodes, chess()).await;
    table.play("e2e4").await;
    table[1].say("Hello").await;
    table[0].hear("Hello").await;

    let mut spectator = cluster.nodes[2].anyone().watch(&table.id).await;
    assert_eq!((spectator.seq, each(&spectator.state["chat"], "/text")), (1, vec!["Hello".to_owned()]));
    table[1].wait("the spectator", |sight| sight.presence["spectators"] == 1).await;
    table[1].send_action("e7e4").await;
    table[1].socket.refused("illegal_action").await;
    table.play("e7e5").await;
    table[1].offer("draw").await;
    table[0].wait("the offer", |sight| sight.offers[0]["by"] == 1).await;
    table[0].offer("draw").await;
    assert_eq!(spectator.result().await["winners"], json!([]));
    spectator.assert_in_step().await;

    table[1].result().await;
    table[0].offer("rematch").await;
    table[1].offer("rematch").await;
    assert_eq!(table[0].socket.notice("rematch").await, table[1].socket.notice("rematch").await);
    table.seats.pop();
    table[0].wait("Black to leave", |sight| sight.presence["seats"] == json!([0])).await;
}

#[tokio::test]
async fn the_lobby_pairing_bots_and_signing_out_cross_nodes() {
    let cluster = Cluster::of(2).await;
    let (ann, bob) = (cluster.nodes[0].guest("Ann").await, cluster.nodes[1].guest("Bob").await);
    let open = ann.create(chess()).await;
    assert_eq!(bob.listed("/api/matches").await, [open]);

    let mut lobby = ann.connect().await;
    ann.post("/api/pairings", chess()).await.ok();
    let paired = text(&bob.post("/api/pairings", chess()).await.ok()["match"]);
    assert_eq!(lobby.notice("paired").await, paired);
    assert_eq!(ann.join(&paired).await + bob.join(&paired).await, 1);

    let against_a_bot = ann.create(json!({ "game": "chess", "bots": ["easy"] })).await;
    let mut elsewhere = ann.on(&cluster.nodes[1]).watch(&against_a_bot).await;
    insist(&mut elsewhere, "e2e4").await;
    elsewhere.reach(2).await;

    ann.delete("/api/sessions/current").await.ok();
    elsewhere.socket.refused("bad_token").await;
}

#[tokio::test]
async fn a_last_message_that_nats_loses_is_mended_from_the_log() {
    let mut cluster = Cluster::of(1).await;
    let link = Link::to(&cluster.nats.url).await;
    cluster.nodes.push(Server::start_with(&cluster.database, &["--nats", &link.url]).await);
    let mut table = across(&cluster.nodes, chess()).await;
    link.set_at(Trap::ReplyWith("e2e4"), Flow::Open);

    table[0].act("e2e4").await;

    link.sprung().await;
    table[1].reach(1).await;
    assert_eq!(table[1].socket.all("diff"), json!([]));
    assert_eq!(table[1].view, table[0].view);
    insist(&mut table[1], "e7e5").await;
}

#[tokio::test]
async fn when_a_node_dies_a_flag_falls_with_nobody_connected_and_a_bot_plays_on() {
    let mut cluster = Cluster::of(2).await;
    let mut table = Table::of(&cluster.nodes[0], timed_chess(600_000, 0)).await;
    table.play("e2e4 e7e5").await;
    let bots = json!({ "game": "ludo", "sit": false, "bots": ["easy", "easy"] });
    let (unwatched, reader) = (table[0].client.create(bots).await, cluster.nodes[1].anyone());

    cluster.nodes[0].kill().await;
    let seq = number(&reader.info(&unwatched).await["seq"]);
    let soon = "UPDATE entries SET deadline = extract(epoch FROM now()) * 1000 WHERE action = 'e7e5'";
    cluster.database.execute(soon).await;

    eventually("the flag", async || (reader.actions(&table.id).await == "e2e4 e7e5 flag").then_some(())).await;
    let goes_on = |info: Value| number(&info["seq"]) > seq + 1 || info["status"] == "finished";
    eventually("the bots", async || goes_on(reader.info(&unwatched).await).then_some(())).await;
}

#[tokio::test]
async fn clocks_stand_still_while_nats_is_down_and_while_a_match_has_no_owner() {
    let (mut cluster, began) = (Cluster::of(2).await, Instant::now());
    let mut table = across(&cluster.nodes, timed_chess(600_000, 0)).await;

    cluster.nats.crash().await;
    let down_at = Instant::now();
    table[0].wait("the clocks to stop", |sight| sight.clocks["running"].is_null()).await;
    assert!(cluster.nodes[0].anyone().get("/readyz").await.refused("unavailable").contains("NATS"));
    let outage = down_at.elapsed();
    cluster.nats.start_again().await;
    table[0].wait("the clocks to run", |sight| sight.clocks["running"] == 0).await;
    assert_spared(&table[0], began, outage);

    cluster.nodes[0].kill().await;
    table[0] = table[0].client.on(&cluster.nodes[1]).watch(&table.id).await;
    insist(&mut table[0], "e2e4").await;
    assert_spared(&table[0], began, outage + Duration::from_secs(2));
}
