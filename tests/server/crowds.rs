//! One client, or a crowd, must not cost the others. These count work and memory, never time.

use std::cell::Cell;

use futures_util::future::join_all;

use crate::support::*;

const METRICS: [&str; 2] = ["--metrics-listen", "127.0.0.1:0"];
const WRITES: [&str; 2] = ["store_turns", "write"];

#[apply(on_both!)]
async fn asking_after_what_does_not_exist_writes_nothing_and_opens_no_room(database: Database) {
    let server = Server::start_with(&database, &METRICS).await;
    let ann = server.guest("Ann").await;
    let (mut socket, writes) = (ann.connect().await, server.count(&WRITES).await);

    for kind in ["watch", "resign", "offer", "decline"] {
        socket.send(json!({ "type": kind, "match": uuid::Uuid::new_v4(), "kind": "draw" })).await;
        socket.refused("not_found").await;
    }
    for verb in ["join", "leave", "start", "abort", "claim", "hint"] {
        ann.ask(NO_SUCH_ID, verb).await.refused("not_found");
    }

    assert_eq!((server.count(&WRITES).await, server.count(&["igroteka_rooms"]).await), (writes, 0));
}

#[tokio::test]
async fn a_socket_that_keeps_asking_after_nothing_is_soon_refused_without_a_read() {
    let server = Server::start_with(&Database::sqlite(), &[&METRICS[..], &["--rate-limit", "on"]].concat()).await;
    let mut socket = server.anyone().connect().await;

    for _ in 0..1000 {
        socket.send(json!({ "type": "watch", "match": uuid::Uuid::new_v4() })).await;
    }
    for _ in 0..1000 {
        socket.receive().await;
    }

    assert!((100..500).contains(&server.count(&["store_turns", "requests", "read"]).await));
}

#[apply(on_both!)]
async fn moves_do_not_wait_behind_other_writes(database: Database) {
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, chess()).await;
    let slow_guests = match database.url.starts_with("sqlite") {
        true => "CREATE TRIGGER slow AFTER INSERT ON players BEGIN SELECT length(hex(randomblob(2000000))); END",
        false => {
            "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END';
                  CREATE TRIGGER slow AFTER INSERT ON players FOR EACH ROW EXECUTE FUNCTION slow()"
        }
    };
    database.execute(slow_guests).await;
    let made = Cell::new(0);
    let crowd = join_all((0..150).map(async |_| {
        server.guest("One of many").await;
        made.set(made.get() + 1);
    }));

    let play = async {
        eventually("the queue to form", async || (made.get() > 2).then_some(())).await;
        table.play(FOOLS_MATE).await;
    };

    tokio::select! {
        () = play => assert!(made.get() < 75, "{} guests went first", made.get()),
        _ = crowd => panic!("every guest went first"),
    }
    assert!(!server.log().contains("outage"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_class_signs_up_at_once_in_the_memory_of_two_hashes() {
    let server = Server::on_sqlite().await;
    let before = server.memory("VmHWM");

    join_all((0..40).map(async |pupil| server.account(&format!("Pupil {pupil}")).await)).await;

    assert!(server.memory("VmHWM") - before < 60 * 1024, "from {before} KiB to {}", server.memory("VmHWM"));
}

#[cfg(target_os = "linux")]
#[apply(on_both!)]
async fn a_long_match_is_verified_once_and_read_by_many_in_little_memory(database: Database) {
    let mut server = Server::start_with(&database, &[&METRICS[..], &["--insecure-seed", "1"]].concat()).await;
    let ann = server.guest("Ann").await;
    let id = ann.create(json!({ "game": "ludo", "seats": 4, "sit": false, "bots": vec!["random"; 4] })).await;
    let mut tab = ann.watch(&id).await;
    while !tab.is_over() {
        tab.reach(tab.seq + 1).await;
    }
    assert!(number(&ann.info(&id).await["seq"]) > 500);
    server.restart().await;
    let before = server.memory("VmHWM");

    let verdicts = join_all((0..40).map(|_| ann.read(&id, "verification"))).await;

    assert!(verdicts.into_iter().all(|reply| reply.ok()["verdict"] == "verified"));
    // Its log and its frames.
    assert_eq!(server.count(&["store_turns", "bulk"]).await, 2);
    let record = async |_| ann.request("GET", &format!("/api/matches/{id}/record")).send().await.unwrap().bytes().await;
    assert!(join_all((0..40).map(record)).await.into_iter().all(|bytes| bytes.unwrap().ends_with(b"]}}")));
    assert!(server.memory("VmHWM") - before < 30 * 1024, "from {before} KiB to {}", server.memory("VmHWM"));
}

#[apply(on_both!)]
async fn after_a_restart_the_matches_that_come_back_together_share_their_claims(database: Database) {
    let mut server = Server::start_with(&database, &METRICS).await;
    let (ann, bob) = (server.guest("Ann").await, server.guest("Bob").await);
    let make = async |_| {
        let id = ann.create(timed_chess(600_000, 0)).await;
        bob.join(&id).await;
        id
    };
    let ids = join_all((0..100).map(make)).await;
    server.kill().await;
    server.start_again().await;
    let mut sockets = join_all(ids.iter().map(|_| ann.connect())).await;

    let states = join_all(sockets.iter_mut().zip(&ids).map(|(socket, id)| socket.watch(id))).await;

    assert!(states.iter().all(|state| state["clocks"]["running"] == 0));
    assert!(server.count(&["store_turns", "rooms", "write"]).await < 100);
    assert!(!server.log().contains("outage"));
}

#[apply(on_both!)]
async fn tables_of_bots_end_with_their_makers_ban_or_deletion(database: Database) {
    let server = Server::start_with(&database, &METRICS).await;
    let (banned, deleted, host) = (server.guest("Ann").await, server.guest("Bob").await, server.guest("Host").await);
    for maker in [&banned, &deleted] {
        maker.create(json!({ "game": "chess", "sit": false, "bots": ["hard", "hard"] })).await;
        maker.create(json!({ "game": "ludo", "seats": 3, "bots": ["hard", "hard"] })).await;
    }
    // A table that its maker only set up for people is theirs.
    let theirs = banned.create(json!({ "game": "chess", "sit": false, "bots": ["easy"] })).await;
    host.join(&theirs).await;

    igroteka(&["ban", &banned.id, "--database", &database.url]).await.ok();
    deleted.delete("/api/me").await.ok();

    assert_eq!(host.listed("/api/matches?status=playing").await, [theirs]);
    eventually("the bots to stop", async || (server.count(&["bot_queue"]).await == 0).then_some(())).await;
}

#[tokio::test]
async fn a_move_that_is_taken_back_leaves_no_job_behind() {
    let server = Server::start_with(&Database::sqlite(), &[&METRICS[..], &["--bot-threads", "1"]].concat()).await;
    let ann = server.guest("Ann").await;
    let mut tab = ann.watch(&ann.create(json!({ "game": "chess", "bots": ["hard"] })).await).await;

    for _ in 0..20 {
        tab.act("e2e4").await;
        tab.offer("takeback").await;
        tab.socket.take("the takeback", |message| message["action"] == "takeback").await;
    }

    assert_eq!(server.count(&["bot_queue"]).await, 0);
}

#[apply(on_both!)]
async fn a_bot_is_not_charged_for_waiting_even_over_a_restart(database: Database) {
    let mut server = Server::start(&database).await;
    let (ann, clock) = (server.guest("Ann").await, json!({ "initial_ms": 600_000 }));
    let mut tab = ann.watch(&ann.create(json!({ "game": "chess", "bots": ["easy"], "clock": clock })).await).await;

    assert_has(&tab.act("e2e4").await["clocks"], json!({ "running": null }));
    tab.reach(2).await;
    server.kill().await;
    // As if the bot had been waiting for a thread since long before.
    let unplayed =
        "DELETE FROM entries WHERE seq = 2; UPDATE matches SET seq = 1, turn = 1, bot_turn = TRUE, deadline = 1";
    database.execute(unplayed).await;
    server.start_again().await;

    let mut tab = ann.watch(&tab.id).await;
    tab.reach(2).await;
    assert!(tab.status == "playing" && tab.remaining_ms(1) > 500_000);
}

#[tokio::test]
async fn a_servers_own_rounds_do_not_read_through_its_history() {
    let database = Database::sqlite();
    let mut server = Server::start_with(&database, &METRICS).await;
    server.stop().await;
    // Each table is several times the size of SQLite's cache.
    let history = "WITH RECURSIVE n (key) AS (SELECT 1 UNION ALL SELECT key + 1 FROM n WHERE key < 50000)
        INSERT INTO players (key, id, name, kind, created_at) SELECT key, randomblob(16), hex(zeroblob(50)), 'guest', 0 FROM n;
        INSERT INTO matches (key, id, game, revision, options, visibility, rated, server_seed, insecure, created_at,
                             seats, status, seq, bot_turn, ended_at, updated_at)
        SELECT key, id, 'chess', 1, '{}', 'public', FALSE, zeroblob(32), FALSE, 0, 2, 'aborted', 0, FALSE, 0, 0 FROM players";
    database.execute(history).await;

    server.start_again().await;
    eventually("some rounds", async || (server.count(&["store_turns", "read"]).await > 30).then_some(())).await;

    let account = std::fs::read_to_string(format!("/proc/{}/io", server.pid().as_raw_nonzero())).unwrap();
    let bytes_read: u64 = account.split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(bytes_read < 2_000_000, "{bytes_read}");
}
