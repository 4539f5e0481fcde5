//! Metrics and logs.

use crate::support::*;

#[tokio::test]
async fn metrics_have_an_address_of_their_own_and_count_what_happened() {
    let server = Server::start_with(&Database::sqlite(), &["--metrics-listen", "127.0.0.1:0"]).await;
    let mut table = Table::of(&server, chess()).await;
    table[1].send_action("e7e5").await;
    table[1].socket.refused("not_your_turn").await;
    table.play(FOOLS_MATE).await;
    server.anyone().get("/metrics").await.refused("not_found");

    let metrics = server.metrics().await;

    for expected in [
        "sockets 2",
        "rooms 1",
        "bot_queue 0",
        "entries_total 4",
        "commit_entries_count 4",
        // The second player's seat was a commit too.
        "commit_seconds_count 5",
        "matches_ended_total{game=\"chess\"} 1",
        "refusals_total{code=\"not_your_turn\"} 1",
        "refusals_total{code=\"not_found\"} 1",
        "store_failures_total 0",
        "store_up 1",
    ] {
        assert!(metrics.contains(&format!("\nigroteka_{expected}\n")), "{expected} is not in\n{metrics}");
    }
    assert!(!metrics.contains(&table.id) && !metrics.contains("Seat"), "{metrics}");
}

#[tokio::test]
async fn every_line_of_a_json_log_is_json_and_a_match_is_named_by_one_key() {
    let mut server = Server::start_with(&Database::sqlite(), &["--log-format", "json"]).await;
    let mut table = Table::of(&server, chess()).await;
    table.play(FOOLS_MATE).await;
    server.stop().await;

    let lines: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();

    let over = lines.iter().find(|line| line["message"] == "over").expect("the end is logged");
    let span = json!({ "match_id": table.id });
    assert_has(over, json!({ "level": "INFO", "game": "chess", "seq": 4, "reason": "checkmate", "span": span }));
}

#[tokio::test]
async fn losing_nats_is_not_told_as_losing_the_database() {
    let mut cluster = Cluster::of(1).await;
    let mut table = Table::of(&cluster.nodes[0], timed_chess(600_000, 0)).await;
    cluster.nats.crash().await;
    table[0].wait("the clocks to stand", |sight| sight.clocks["running"].is_null()).await;

    let is_told_apart = |page: String| page.contains("store_up 1") && page.contains("nats_up 0");
    eventually("the gauges", async || is_told_apart(cluster.nodes[0].metrics().await).then_some(())).await;
}
