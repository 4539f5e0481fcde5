//! What earlier releases left behind, which every later one must open. `scripts/make-fixtures.mjs` makes
//! a release's folder in `tests/fixtures/`: a database of each kind, what the server said of it, and a record.
//! `$FIXTURES` names another place to look, for folders too large to keep.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use tempfile::NamedTempFile;

use crate::support::*;
use crate::time::{fake_time, set};

fn releases() -> Vec<PathBuf> {
    let kept = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let folders = fs::read_dir(std::env::var_os("FIXTURES").map_or_else(kept, PathBuf::from)).unwrap();
    let releases: Vec<PathBuf> = folders.map(|folder| folder.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    releases
}

#[tokio::test]
async fn an_old_sqlite_file_opens_and_its_matches_go_on() {
    for release in releases() {
        let database = Database::sqlite();
        fs::copy(release.join("sqlite.db"), database.url.strip_prefix("sqlite://").unwrap()).unwrap();
        check(&database, &release.join("sqlite.json")).await;
    }
}

#[tokio::test]
async fn an_old_postgres_database_opens_and_its_matches_go_on() {
    for release in releases() {
        let database = Database::postgres().await;
        database.execute(&fs::read_to_string(release.join("postgres.sql")).unwrap()).await;
        check(&database, &release.join("postgres.json")).await;
    }
}

#[tokio::test]
async fn an_old_record_verifies() {
    for release in releases() {
        igroteka(&["verify", release.join("record.json").to_str().unwrap()]).await.ok();
    }
}

async fn check(database: &Database, said: &Path) {
    let said: Value = serde_json::from_slice(&fs::read(said).unwrap()).unwrap();
    // Tokens, tables and chat would expire as the fixture ages, so the server starts twelve minutes after it was made:
    // longer than its blitz clocks have left, which are the server's to mend, and less than an open table waits.
    let age = UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 - number(&said["made_at"]) as i64 / 1000;
    let (mut server, offset) = (Server::unstarted(database, &[]), NamedTempFile::new().unwrap());
    fake_time(&mut server, &offset);
    set(&offset, &format!("{:+}", 720 - age));
    server.start_again().await;

    for read in said["reads"].as_array().into_iter().flatten() {
        let reply = holder(&server, &read["token"]).get(&text(&read["path"])).await.ok();
        assert_has(&as_javascript_writes(reply), read["reply"].clone());
    }
    for account in items(&said["accounts"]) {
        let credentials = json!({ "name": account["player"]["name"], "password": PASSWORD });
        let client = server.anyone().with_session(&server.anyone().post("/api/sessions", credentials).await.ok());
        let profile = client.get(&format!("/api/players/{}", client.id)).await.ok();
        assert_has(&profile, json!({ "player": account["player"], "ratings": account["ratings"] }));
    }
    for kept in items(&said["matches"]) {
        go_on(&server, kept).await;
    }
    if let Some(id) = said["tournament"].as_str() {
        let event = Event { id: id.into(), organiser: server.anyone(), players: Vec::new() };
        assert_eq!(items(&event.round(2).await["tables"]).len(), 1);
    }
}

/// The fixtures' script writes 1.0 as 1.
fn as_javascript_writes(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(as_javascript_writes).collect(),
        Value::Object(members) => members.into_iter().map(|(key, it)| (key, as_javascript_writes(it))).collect(),
        _ => value.as_f64().filter(|it| value.is_f64() && it.fract() == 0.0).map_or(value, |it| json!(it as i64)),
    }
}

fn holder(server: &Server, token: &Value) -> Client {
    let mut client = server.anyone();
    client.token = Some(text(token));
    client
}

/// Finds a match as it was left, takes it to its end, and verifies its record.
async fn go_on(server: &Server, kept: &Value) {
    let mut table = Table { id: text(&kept["id"]), seats: Vec::new() };
    for token in items(&kept["tokens"]) {
        table.seats.push(holder(server, token).watch(&table.id).await);
    }
    assert_has(&table[0].state, kept["state"].clone());

    if table[0].status == "waiting" {
        let newcomer = server.guest("Newcomer").await;
        newcomer.join(&table.id).await;
        table.seats.push(newcomer.watch(&table.id).await);
        table.reconnect().await;
    }
    if !table[0].is_over() {
        table.play_first(|_| true).await;
        for seat in (0..table.seats.len()).rev() {
            if !table[0].is_over() {
                table.resign(seat).await;
            }
        }
    }
    assert_eq!(table[0].status, "finished");
    assert_eq!(server.anyone().read(&table.id, "verification").await.ok()["verdict"], "verified");
    if table[0].state["game"] == "chess" {
        assert!(server.anyone().read(&table.id, "pgn").await.text.contains("\n1. "));
    }
}
