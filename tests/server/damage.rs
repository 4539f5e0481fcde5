//! What is wrong with one match stays with it, and a database can be brought back from a backup.

use std::time::Duration;

use tokio::process::Command;

use crate::support::*;

/// Has a stopped server's only match changed by SQL, and gives that match once another has been played beside it.
async fn after_tampering(database: &Database, sql: &str) -> (Server, Table) {
    let mut server = Server::start(database).await;
    let mut table = Table::of(&server, chess()).await;
    table.play("e2e4 e7e5 g1f3").await;
    server.stop().await;
    assert!(database.execute(sql).await > 0);
    server.start_again().await;
    Table::of(&server, chess()).await.play(FOOLS_MATE).await;
    (server, table)
}

#[apply(on_both!)]
async fn a_match_with_a_damaged_log_is_aborted(database: Database) {
    let (server, mut table) = after_tampering(&database, "UPDATE entries SET action = 'e7e4' WHERE seq = 2").await;

    table.reconnect().await;

    assert_has(&table[1].state, json!({ "status": "aborted", "aborted": "damaged", "legal": null }));
    assert_eq!(server.anyone().actions(&table.id).await, "e2e4 e7e4 g1f3");
}

#[tokio::test]
async fn a_match_with_a_gap_in_its_log_is_aborted() {
    let (_server, mut table) = after_tampering(&Database::sqlite(), "DELETE FROM entries WHERE seq = 3").await;

    table.reconnect().await;

    assert_has(&table[0].state, json!({ "status": "aborted", "aborted": "damaged" }));
}

#[apply(on_both!)]
async fn a_row_that_cannot_be_read_is_reported_once_and_plays_on_when_mended(database: Database) {
    let (server, mut table) =
        after_tampering(&database, "UPDATE matches SET options = '!' || options, deadline = 1").await;
    let reports = || server.log().matches("the store is damaged").count();
    eventually("the report", async || (reports() > 0).then_some(())).await;
    tokio::time::sleep(Duration::from_millis(1500)).await;
    assert_eq!(reports(), 1);

    table[0].client.get(&format!("/api/matches/{}", table.id)).await.refused("internal");
    assert!(table[0].client.listed("/api/me/matches").await.is_empty());
    database.execute("UPDATE matches SET options = substr(options, 2) WHERE options LIKE '!%'").await;
    table.reconnect().await;
    table.play("b8c6").await;
}

/// Only a build with overflow checks can be made to panic.
#[cfg(debug_assertions)]
#[tokio::test]
async fn a_panic_costs_one_match_a_reconnection() {
    let database = Database::sqlite();
    let server = Server::start(&database).await;
    let (mut other, mut table) = (Table::of(&server, chess()).await, Table::of(&server, timed_chess(600_000, 0)).await);
    table.play("e2e4").await;
    database.execute(&format!("UPDATE entries SET deadline = {}", i64::MAX)).await;

    // A new name has the match read again.
    table[0].client.call("PATCH", "/api/me", json!({ "name": "Ann" })).await.ok();

    table[1].socket.closed().await;
    other.play("e2e4").await;
    database.execute("UPDATE entries SET deadline = at + 600000").await;
    table.reconnect().await;
    table.play("e7e5").await;
    assert!(server.take_log().contains("panicked"));
}

#[apply(on_both!)]
async fn a_database_that_needs_a_newer_release_is_refused(database: Database) {
    Server::start(&database).await.stop().await;
    database.execute("UPDATE service SET format_needed = 9999").await;

    let complaint = igroteka(&["serve", "--listen", "127.0.0.1:0", "--database", &database.url]).await.failed();

    assert!(complaint.contains("needs a newer release") && complaint.lines().count() == 1, "{complaint}");
}

#[apply(on_both!)]
async fn a_backup_made_during_play_is_restored_and_play_goes_on(database: Database) {
    let server = Server::start(&database).await;
    let (mut over, mut live) = (Table::of(&server, chess()).await, Table::of(&server, timed_chess(600_000, 0)).await);
    over.play(FOOLS_MATE).await;
    live.play("e2e4").await;

    let copy = if database.url.starts_with("sqlite") { Database::sqlite() } else { Database::postgres().await };
    if let Some(path) = copy.url.strip_prefix("sqlite://") {
        database.execute(&format!("VACUUM INTO '{path}'")).await;
    } else {
        let script = r#"pg_dump --format custom "$0" | pg_restore --exit-on-error --no-owner --dbname "$1""#;
        assert!(Command::new("sh").args(["-c", script, &database.url, &copy.url]).status().await.unwrap().success());
    }
    live.play("e7e5").await;

    let restored = Server::start(&copy).await;
    let record = async |server: &Server| server.anyone().read(&over.id, "record").await.ok();
    assert_eq!(record(&restored).await, record(&server).await);
    live[1].client.on(&restored).watch(&live.id).await.act("c7c5").await;
    assert_eq!(restored.anyone().actions(&live.id).await, "e2e4 c7c5");
    Table::of(&restored, chess()).await.play("d2d4").await;
}
