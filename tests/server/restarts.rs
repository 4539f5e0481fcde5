//! What outlives the process.

use crate::support::*;

#[apply(on_both!)]
async fn chess_goes_on_after_a_sigkill_and_its_record_is_read_back(database: Database) {
    let mut server = Server::start(&database).await;
    let mut table = Table::of(&server, chess()).await;
    table.play("e2e4 e7e5 f1c4 b8c6").await;
    let before = Sight::clone(&table[0]);

    server.kill().await;
    server.start_again().await;
    table.reconnect().await;

    assert_eq!((table[0].seq, &table[0].view, &table[0].legal), (4, &before.view, &before.legal));
    table[1].send(json!({ "type": "act", "seq": 3, "action": "b8c6" })).await;
    table[1].socket.refused("stale_seq").await;
    table.play("d1h5 g8f6 h5f7").await;
    let mate = json!({ "winners": [0], "reason": "checkmate" });
    assert_eq!(table[1].result().await, mate);

    server.restart().await;
    let record = server.anyone().read(&table.id, "record").await.ok();
    assert_has(&record, json!({ "game": "chess", "status": "finished", "result": mate }));
    assert_eq!(each(&record["actions"], "/action").join(" "), "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7");
}

#[apply(on_both!)]
async fn sigterm_closes_the_sockets_and_loses_nothing(database: Database) {
    let mut server = Server::start(&database).await;
    let mut table = Table::of(&server, json!({ "game": "cards-101" })).await;
    table.play("draw").await;
    let before = Sight::clone(&table[0]);
    let (ann, bob) = (table[0].client.clone(), table[1].client.clone());
    let waiting = ann.create(chess()).await;

    tokio::join!(server.stop(), table[1].socket.closed());
    server.start_again().await;
    table.reconnect().await;

    assert!(before.view["hand"]["face"].is_string());
    assert_eq!((&table[0].view, &table[0].legal), (&before.view, &before.legal));
    table.play_first(|_| true).await;
    assert_eq!(bob.join(&waiting).await, 1);
}

#[apply(on_both!)]
async fn a_second_server_on_one_database_is_refused(database: Database) {
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, chess()).await;

    let complaint = igroteka(&["serve", "--listen", "127.0.0.1:0", "--database", &database.url]).await.failed();

    assert!(complaint.to_lowercase().contains("another"), "{complaint}");
    table.play("e2e4").await;
}

#[apply(on_both!)]
async fn an_action_that_the_store_refused_is_sent_again_and_plays_once(database: Database) {
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, chess()).await;
    table.play("e2e4").await;
    // Another entry lies where the next one must go.
    database.execute("INSERT INTO entries (match_key, seq, seat, action, at) VALUES (1, 2, 0, 'in the way', 0)").await;

    table[1].send_action("e7e5").await;
    assert_eq!(table[1].socket.refused("unavailable").await["seq"], 1);

    database.execute("DELETE FROM entries WHERE seq = 2").await;
    let accepted = async || {
        table[1].send(json!({ "type": "act", "seq": 1, "action": "e7e5" })).await;
        let is_answer = |message: &Value| message["type"] == "error" || message["action"] == "e7e5";
        let answer = table[1].socket.take("the answer", is_answer).await;
        (answer["code"] != "unavailable").then_some(answer)
    };
    assert_has(&eventually("play to go on", accepted).await, json!({ "type": "diff", "seq": 2 }));
    table.catch_up().await;
    assert_eq!(each(&table[0].socket.all("diff"), "/action"), ["e2e4", "e7e5"]);
}

#[apply(on_both!)]
async fn a_damaged_record_is_an_internal_error_of_that_match_alone(database: Database) {
    let server = Server::start(&database).await;
    let mut damaged = Table::of(&server, chess()).await;
    damaged.resign(0).await;
    database.execute("UPDATE replays SET data = (SELECT server_seed FROM matches)").await;
    let mut whole = Table::of(&server, chess()).await;
    whole.resign(0).await;

    server.anyone().read(&damaged.id, "record").await.refused("internal");
    server.anyone().read(&whole.id, "record").await.ok();
}
