//! The operator's commands, run beside a server and without one.

use crate::support::*;

const DAY: u64 = 24 * 60 * 60 * 1000;

fn on<'a>(database: &'a Database, arguments: &[&'a str]) -> Vec<&'a str> {
    [arguments, &["--database", &database.url]].concat()
}

async fn sign_in(server: &Server, password: &str) -> u16 {
    server.anyone().post("/api/sessions", json!({ "name": "Ann", "password": password })).await.status
}

#[apply(on_both!)]
async fn watchers_hear_that_a_match_is_closed_and_it_stays_readable(database: Database) {
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, timed_chess(600_000, 0)).await;
    table.play("e2e4 e7e5").await;
    let mut spectator = server.anyone().watch(&table.id).await;
    let close = on(&database, &["close-match", &table.id]);

    igroteka(&close).await.ok();

    for tab in table.seats.iter_mut().chain([&mut spectator]) {
        tab.wait("the end", Sight::is_over).await;
        assert_has(&tab.state, json!({ "status": "aborted", "aborted": "operator", "seq": 2 }));
        assert_eq!(tab.view["cells"]["e5"][0]["face"], "P");
    }
    table.seats[0].send_action("g1f3").await;
    table.seats[0].socket.refused("not_your_turn").await;
    assert_eq!(server.anyone().read(&table.id, "verification").await.ok()["verdict"], "verified");
    assert!(igroteka(&close).await.failed().contains("already over"));
}

#[apply(on_both!)]
async fn a_ban_closes_sockets_and_leaves_tables_and_can_be_lifted(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.account("Ann").await, server.guest("Bob").await);
    let mut table = Table::between(&[&ann, &bob], chess()).await;
    ann.create(chess()).await;

    assert!(igroteka(&on(&database, &["ban", "ann"])).await.ok().ends_with("resigned or left: 2\n"));

    table[0].socket.closed().await;
    assert_has(&table[1].result().await, json!({ "winners": [1], "reason": "resignation" }));
    assert!(bob.listed("/api/matches").await.is_empty());
    ann.get("/api/me").await.refused("bad_token");
    assert_eq!(sign_in(&server, PASSWORD).await, 403);

    igroteka(&on(&database, &["unban", &ann.id])).await.ok();

    ann.connect().await.ping().await;
    assert_eq!(sign_in(&server, PASSWORD).await, 200);
}

#[apply(on_both!)]
async fn with_no_server_running_a_ban_charges_the_others_no_time(database: Database) {
    let mut server = Server::start(&database).await;
    let mut landing = common_landing(3);
    landing["clock"] = json!({ "initial_ms": 600_000 });
    let table = Table::of(&server, landing).await;
    server.stop().await;
    let an_hour_passes = "UPDATE matches SET deadline = deadline - 3600000, updated_at = updated_at - 3600000;
                          UPDATE service SET left_at = left_at - 3600000";
    database.execute(an_hour_passes).await;

    igroteka(&on(&database, &["ban", &table[2].client.id])).await.ok();

    server.start_again().await;
    let tab = table[0].client.watch(&table.id).await;
    assert_has(&tab.state, json!({ "status": "playing", "view": { "turn": 0, "retired": [2] } }));
    assert!(tab.remaining_ms(0) > 500_000, "{}", tab.clocks);
}

#[apply(on_both!)]
async fn a_reset_password_signs_the_account_out(database: Database) {
    let server = Server::start(&database).await;
    let ann = server.account("Ann").await;
    let mut socket = ann.connect().await;

    let generated = igroteka(&on(&database, &["reset-password", "Ann"])).await.ok();

    socket.closed().await;
    ann.get("/api/me").await.refused("bad_token");
    assert_eq!([sign_in(&server, PASSWORD).await, sign_in(&server, generated.trim()).await], [401, 200]);

    let from_input = on(&database, &["reset-password", "Ann", "--stdin"]);
    assert!(igroteka_reading(&from_input, "short\n").await.failed().contains("8 to 256"));
    assert!(!igroteka_reading(&from_input, " новый пароль\r\n").await.ok().contains("пароль"));
    assert_eq!(sign_in(&server, " новый пароль").await, 200);
}

#[apply(on_both!)]
async fn pruning_takes_only_guests_who_are_long_gone_and_in_no_open_match(database: Database) {
    let mut server = Server::start(&database).await;
    let account = server.account("Ann").await;
    let [idle, veteran, host, regular] = [
        server.guest("Idle").await,
        server.guest("Veteran").await,
        server.guest("Host").await,
        server.guest("Regular").await,
    ];
    let mut table = Table::between(&[&account, &veteran], chess()).await;
    table.play(FOOLS_MATE).await;
    host.create(chess()).await;
    // A deleted account that a tournament still names is in nobody's way.
    Event::of(&server, json!({}), 0).await.organiser.delete("/api/me").await.ok();
    let ago = 100 * DAY;
    let age = format!(
        "UPDATE players SET created_at = created_at - {ago}; UPDATE tokens SET expires_at = expires_at - {ago}"
    );
    database.execute(&age).await;
    server.restart().await;
    regular.get("/api/me").await.ok();
    let prune = async |flags: &[&str]| igroteka(&on(&database, &[&["prune-guests"], flags].concat())).await.ok();

    assert_eq!(prune(&["--older-than", "120d"]).await, "guests pruned: 0\n");
    assert_eq!(prune(&["--dry-run"]).await, "guests to prune: 2\n");
    assert_eq!(prune(&[]).await, "guests pruned: 2\n");

    for gone in [&idle, &veteran] {
        gone.get("/api/me").await.refused("bad_token");
    }
    for kept in [&account, &host, &regular] {
        kept.get("/api/me").await.ok();
    }
    account.get(&format!("/api/players/{}", idle.id)).await.refused("not_found");
    assert_has(&account.info(&table.id).await["players"][1]["player"], json!({ "name": "", "kind": "deleted" }));
}

#[tokio::test]
async fn a_mistake_in_a_command_is_named() {
    let database = Database::sqlite();
    assert!(igroteka(&on(&database, &["ban", "Ann"])).await.failed().contains("there is no database"));
    let server = Server::start(&database).await;
    let guest = server.guest("Ann").await;
    let cases: [(&[&str], &str); 5] = [
        (&["ban", "Ann"], "no account the name, \"Ann\""),
        (&["close-match", NO_SUCH_ID], "there is no match"),
        (&["reset-password", &guest.id], "a guest has no password"),
        (&["reset-password", "Ann", "secret"], "unexpected argument"),
        (&["prune-guests", "--older-than", "1h"], "at least a day"),
    ];
    for (arguments, cause) in cases {
        let complaint = igroteka(&on(&database, arguments)).await.failed();
        assert!(complaint.contains(cause), "{arguments:?} gave {complaint:?}, which does not name {cause:?}");
    }
}
