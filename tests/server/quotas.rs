//! Quotas, which every other test lifts.

use futures_util::future::{join_all, select_all};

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

#[tokio::test]
async fn every_way_to_a_table_meets_that_limit() {
    let server = with_quotas().await;
    let (ann, bob) = (server.account("Ann").await, server.account("Bob").await);
    let mut over = Table::between(&[&ann, &bob], chess()).await;
    over.resign(0).await;
    over[0].offer("rematch").await;
    let mut against_a_bot = ann.watch(&ann.create(json!({ "game": "chess", "bots": ["easy"] })).await).await;
    against_a_bot.resign().await;
    let (open, challenge) =
        (bob.create(chess()).await, bob.create(json!({ "game": "chess", "challenge": "Ann" })).await);

    let made = join_all((0..110).map(|_| ann.post("/api/matches", chess()))).await;

    assert_eq!(made.iter().filter(|reply| reply.status == 200).count(), 100);
    against_a_bot.offer("rematch").await;
    against_a_bot.socket.refused("too_many").await;
    over[1].offer("rematch").await;
    for id in [over[1].socket.notice("rematch").await, open, challenge] {
        ann.ask(&id, "join").await.refused("too_many");
    }
    ann.post("/api/pairings", chess()).await.refused("too_many");
}

#[tokio::test]
async fn what_is_written_or_told_to_a_whole_table_has_a_rate_and_moves_have_none() {
    let server = with_quotas().await;
    let mut table = Table::of(&server, chess()).await;
    let ann = table[0].client.clone();

    let renames = join_all((0..15).map(|name| ann.call("PATCH", "/api/me", json!({ "name": name.to_string() })))).await;
    for _ in 0..400 {
        table[0].offer("draw").await;
    }

    assert!(renames.iter().any(|reply| reply.status == 429));
    table[0].socket.refused("rate_limited").await;
    table.reconnect().await;
    table.play("e2e4").await;
}

#[tokio::test]
async fn spectators_together_cannot_flood_a_table_with_chat() {
    let server = with_quotas().await;
    let mut table = Table::of(&server, chess()).await;
    let mut crowd = join_all((0..5).map(async |_| server.guest("Fan").await.watch(&table.id).await)).await;

    for fan in &mut crowd {
        for _ in 0..9 {
            fan.send(json!({ "type": "chat", "text": "Go!" })).await;
        }
    }

    let refusals = crowd.iter_mut().map(|fan| Box::pin(fan.socket.refused("rate_limited")));
    assert!(text(&select_all(refusals).await.0["message"]).contains("at this table"));
    table[0].say("Quiet, please").await;
}

#[tokio::test]
async fn an_account_with_no_room_for_a_guests_table_still_signs_in() {
    let server = with_quotas().await;
    let (ann, guest) = (server.account("Ann").await, server.guest("Sam").await);
    for _ in 0..100 {
        ann.create(chess()).await;
    }
    let table = guest.create(chess()).await;

    let sign_in = json!({ "name": "Ann", "password": PASSWORD, "guest_token": guest.token });
    server.anyone().post("/api/sessions", sign_in).await.ok();

    assert_eq!(guest.listed("/api/me/matches").await, [table]);
}
