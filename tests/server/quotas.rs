//! Quotas, which every other test lifts.

use crate::support::*;

async fn with_quotas() -> Server {
    Server::start_with(&Database::sqlite(), &["--rate-limit", "on"]).await
}

#[tokio::test]
async fn a_flood_of_chat_is_refused_and_play_goes_on() {
    let server = with_quotas().await;
    let mut table = Table::of(&server, chess()).await;

    for _ in 0..50 {
        table[0].send(json!({ "type": "chat", "text": "Hurry up" })).await;
    }

    table[0].socket.refused("rate_limited").await;
    table[1].say("Hush").await;
    table.reconnect().await;
    table.play("e2e4").await;
}

#[tokio::test]
async fn a_player_has_at_most_a_hundred_tables_until_one_ends() {
    let server = with_quotas().await;
    let ann = server.guest("Ann").await;
    let first = ann.create(chess()).await;
    for _ in 1..100 {
        ann.create(chess()).await;
    }

    ann.post("/api/matches", chess()).await.refused("too_many");

    server.guest("Bob").await.create(chess()).await;
    ann.ask(&first, "abort").await.ok();
    ann.create(chess()).await;
}
