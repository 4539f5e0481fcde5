//! `igroteka load`, aimed at a server that the test has started.

use std::time::Duration;

use crate::support::*;

/// Chess that is drawn by the fifty-move rule after two moves, neither of which can take.
const SHORT_CHESS: &str = "chess:fen=7k/8/8/8/8/8/R7/K7 w - - 98 1";

fn url(server: &Server) -> String {
    format!("http://{}/", server.address.get())
}

#[tokio::test]
async fn every_move_is_made_and_heard_and_matches_that_end_are_replaced() {
    let database = Database::sqlite();
    let server = Server::start(&database).await;
    let games = ["--game", SHORT_CHESS, "--game", "cards-101:mode=common,players=3", "--timed"];
    let size = ["--matches=2", "--spectators=2", "--rate=12", "--duration=1s", "--json"];

    let report = igroteka(&[&["load", &url(&server)], &games[..], &size].concat()).await.ok();

    let report: Value = serde_json::from_str(&report).unwrap();
    assert_has(&report, json!({ "sockets": 9, "moves_due": 12, "moves": 12, "players": { "heard": 6 * 2 + 6 * 3 } }));
    assert_has(&report["spectators"], json!({ "heard": 12 * 2, "unheard": 0 }));
    assert!(number(&report["matches_replaced"]) >= 1, "{report}");
    assert_eq!(database.execute("UPDATE entries SET at = at WHERE action <> 'resign'").await, 12);
    let left = "UPDATE matches SET seq = seq WHERE status <> 'finished' OR visibility = 'public'";
    assert_eq!(database.execute(left).await, 0);
}

#[tokio::test]
async fn a_stall_counts_against_every_move_that_it_held_up() {
    let database = Database::sqlite();
    let server = Server::start(&database).await;
    let url = url(&server);
    let arguments = ["load", &url, "--matches=1", "--rate=20", "--duration=3s", "--game=cards-92", "--json"];
    let stall = async {
        let is_under_way = async || database.execute("UPDATE entries SET at = at").await > 0;
        eventually("the first move", async || is_under_way().await.then_some(())).await;
        server.signal("STOP").await;
        tokio::time::sleep(Duration::from_millis(1500)).await;
        server.signal("CONT").await;
    };

    let (run, ()) = tokio::join!(igroteka(&arguments), stall);

    // Only one move was sent during the stall, but a third of them all were half a second late or more.
    let report: Value = serde_json::from_str(&run.ok()).unwrap();
    assert!(report["players"]["p90_ms"].as_f64().unwrap() > 500.0, "{report}");
}

#[tokio::test]
async fn a_load_that_cannot_be_set_up_says_why() {
    let server = Server::start_with(&Database::sqlite(), &["--rate-limit", "on"]).await;
    let (url, elsewhere) = (url(&server), url(&server) + "elsewhere");
    let cases: [(&[&str], &str); 7] = [
        (&["load"], "<URL>"),
        (&["load", &server.address.get()], "http://"),
        (&["load", &url, "--game=go"], "go"),
        (&["load", &url, "--rate=NaN"], "--rate"),
        (&["load", &url, "--duration=0s"], "--duration"),
        (&["load", &elsewhere, "--matches=1"], "no such route"),
        (&["load", &url, "--matches=150"], "--rate-limit off"),
    ];
    for (arguments, cause) in cases {
        let complaint = igroteka(arguments).await.failed();
        assert!(complaint.contains(cause), "{arguments:?} gave {complaint:?}, which does not name {cause:?}");
    }
}

#[tokio::test]
async fn an_arena_is_played_and_ended() {
    let server = Server::on_sqlite().await;
    let url = format!("http://{}/", server.address.get());

    let report = igroteka(&["load", &url, "--arena", "6", "--rate", "60", "--duration", "3s", "--json"]).await.ok();

    let report: Value = serde_json::from_str(&report).unwrap();
    assert!(number(&report["moves"]) > 0 && report["errors"] == json!({}), "{report}");
}
