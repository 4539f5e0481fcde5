//! While the store is down, actions are refused and clocks stand still; then play goes on by itself.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::support::*;

const CLOCK_MS: u64 = 600_000;

/// Sends an action until it is no longer refused as `unavailable`.
pub async fn insist(tab: &mut Tab, action: &str) {
    let seq = tab.seq;
    while tab.seq == seq {
        tab.send(json!({ "type": "act", "seq": seq, "action": action })).await;
        let is_answer = |message: &Value| message["type"] == "error" || message["seq"] == seq + 1;
        let answer = tab.socket.take("the answer", is_answer).await;
        assert!(answer["code"] == "unavailable" || tab.seq > seq, "{answer}");
        sleep(Duration::from_millis(100)).await;
    }
}

/// Checks that White, whose clock started after `began`, was not charged for most of an outage.
pub fn assert_spared(white: &Tab, began: Instant, outage: Duration) {
    let charged = Duration::from_millis(CLOCK_MS - white.remaining_ms(0));
    let (passed, spared) = (began.elapsed(), outage.mul_f32(0.8));
    assert!(charged + spared < passed, "{charged:?} of {passed:?} were charged, with an outage of {outage:?}");
}

#[tokio::test]
async fn without_postgres_actions_are_refused_and_clocks_stand_still() {
    let (database, link) = Database::behind_a_link().await;
    let (server, began) = (Server::start(&database).await, Instant::now());
    let mut table = Table::of(&server, timed_chess(CLOCK_MS, 0)).await;

    link.set(Flow::Cut);
    let cut_at = Instant::now();
    table[1].wait("the clocks to stop", |sight| sight.clocks["running"].is_null()).await;
    table[0].send_action("e2e4").await;
    assert!(text(&table[0].socket.refused("unavailable").await["message"]).contains("try again"));
    server.anyone().get("/readyz").await.refused("unavailable");
    server.anyone().get("/healthz").await.ok();
    let outage = cut_at.elapsed();
    link.set(Flow::Open);

    table[1].wait("the clocks to run", |sight| sight.clocks["running"] == 0).await;
    insist(&mut table[0], "e2e4").await;
    assert_spared(&table[0], began, outage);
}

#[tokio::test]
async fn an_action_whose_commit_was_never_answered_is_played_once() {
    let (database, link) = Database::behind_a_link().await;
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, chess()).await;
    link.set_at(Trap::ReplyTo("e2e4"), Flow::Cut);

    table[0].send_action("e2e4").await;
    table[0].socket.refused("unavailable").await;
    link.set(Flow::Open);

    table[1].reach(1).await;
    table[0].send(json!({ "type": "act", "seq": 0, "action": "e2e4" })).await;
    table[0].socket.refused("stale_seq").await;
    table[1].act("e7e5").await;
    assert_eq!(server.anyone().actions(&table.id).await, "e2e4 e7e5");
}

#[tokio::test]
async fn a_clock_waits_between_the_tries_of_an_action_that_the_store_refuses() {
    let database = Database::sqlite();
    let (server, began) = (Server::start(&database).await, Instant::now());
    let mut table = Table::of(&server, timed_chess(CLOCK_MS, 0)).await;
    database.execute("INSERT INTO entries (match_key, seq, seat, action, at) VALUES (1, 1, 0, 'in the way', 0)").await;

    let mut outage = Duration::ZERO;
    for _ in 0..2 {
        table[0].send_action("e2e4").await;
        table[0].socket.refused("unavailable").await;
        sleep(Duration::from_millis(1500)).await;
        outage += Duration::from_millis(1500);
    }
    database.execute("DELETE FROM entries").await;

    insist(&mut table[0], "e2e4").await;
    assert_spared(&table[0], began, outage);
    assert_eq!(table[0].clocks["running"], 1);
}

#[tokio::test]
async fn a_flag_does_not_fall_for_an_outage_in_a_match_that_was_not_in_memory() {
    let (database, link) = Database::behind_a_link().await;
    let mut server = Server::start(&database).await;
    let table = Table::of(&server, timed_chess(CLOCK_MS, 0)).await;
    server.restart().await;

    link.set(Flow::Stalled);
    sleep(Duration::from_secs(4)).await;
    // White's time ran out a moment ago, and so in the outage.
    database.execute("UPDATE matches SET deadline = extract(epoch FROM now()) * 1000 - 300").await;
    let mut early = server.anyone().connect().await;
    early.send(json!({ "type": "watch", "match": table.id })).await;
    early.ping().await;
    link.set(Flow::Open);

    eventually("the match", async || (early.receive().await?["type"] == "state").then_some(())).await;
    let first = &early.sights[&table.id];
    assert!(first.status == "playing" && first.remaining_ms(0) > 0, "{first:?}");
}

#[apply(on_both!)]
async fn the_time_that_the_server_was_dead_is_not_charged(database: Database) {
    let (mut server, began) = (Server::start(&database).await, Instant::now());
    let mut table = Table::of(&server, timed_chess(CLOCK_MS, 0)).await;

    server.kill().await;
    sleep(Duration::from_secs(2)).await;
    server.start_again().await;
    table.reconnect().await;

    assert_spared(&table[0], began, Duration::from_secs(2));
}

#[tokio::test]
async fn a_crowd_of_slow_requests_does_not_make_the_lease_lapse() {
    let database = Database::postgres().await;
    let server = Server::start(&database).await;
    let visitor = server.anyone();

    // It holds up every new guest for longer than a lease, and then counts the nodes that still have theirs.
    let blockage = database.execute(
        "BEGIN; LOCK TABLE tokens; DO 'BEGIN PERFORM pg_sleep(4); END';
         UPDATE service SET left_at = left_at FROM nodes WHERE seen_at > extract(epoch FROM clock_timestamp()) * 1000 - 2000;
         COMMIT",
    );
    let crowd = async {
        sleep(Duration::from_millis(500)).await;
        join_all((0..40).map(|_| visitor.post("/api/guests", json!({ "name": "Ann" })))).await
    };

    assert_eq!(tokio::join!(blockage, crowd).0, 1);
}
