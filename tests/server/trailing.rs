//! A match's row trails its log, and nobody can tell.

use crate::support::*;

/// How many matches' rows meet a condition.
async fn rows(database: &Database, condition: &str) -> u64 {
    database.execute(&format!("UPDATE matches SET seq = seq WHERE {condition}")).await
}

async fn assert_blacks_second_turn(table: &Table) {
    let (white, black) = (&table[0].client, &table[1].client);
    assert_has(&white.info(&table.id).await, json!({ "seq": 3, "turn": 1 }));
    assert_has(&white.get("/api/matches?status=playing").await.ok()["items"][0], json!({ "seq": 3, "turn": 1 }));
    assert_eq!(black.listed("/api/me/matches?to_move=true").await, [table.id.as_str()]);
    assert!(white.listed("/api/me/matches?to_move=true").await.is_empty());
}

#[apply(on_both!)]
async fn moves_leave_the_row_alone_until_its_owner_lets_go(database: Database) {
    let mut server = Server::start(&database).await;
    for (terms, is_killed) in [(timed_chess(600_000, 60_000), true), (chess(), true), (chess(), false)] {
        let mut table = Table::of(&server, terms).await;
        table.play("e2e4 e7e5 g1f3").await;
        assert_eq!(rows(&database, "status = 'playing' AND seq = 0").await, 1);
        assert_blacks_second_turn(&table).await;

        if is_killed {
            server.kill().await;
        } else {
            server.stop().await;
        }
        server.start_again().await;

        assert_eq!(rows(&database, "status = 'playing' AND seq = 3 AND turn = 1 AND version = 4").await, 1);
        assert_blacks_second_turn(&table).await;
        table.reconnect().await;
        // The row's early deadline is not what Black is left with.
        assert!(table[1].clocks.is_null() || table[1].remaining_ms(1) > 630_000);
        table.play("b8c6").await;
        table.resign(0).await;
    }
    assert_eq!(rows(&database, "seq = 5 AND version = 6").await, 3);
}

#[apply(on_both!)]
async fn the_rows_deadline_is_never_late_and_is_renewed_once_it_has_passed(database: Database) {
    let server = Server::start(&database).await;
    let terms = json!({ "game": "chess", "clock": { "initial_ms": 600_000 }, "odds_ms": [600_000, 300_000] });
    let mut table = Table::of(&server, terms).await;
    let is_the_last_entrys = "deadline = (SELECT deadline FROM entries ORDER BY seq DESC LIMIT 1)";

    table.play("e2e4").await;
    assert_eq!(rows(&database, is_the_last_entrys).await, 1);
    table.play("e7e5").await;
    assert_eq!(rows(&database, is_the_last_entrys).await, 0);

    database.execute("UPDATE matches SET deadline = 1").await;
    table.play("g1f3").await;
    assert_eq!(rows(&database, &format!("{is_the_last_entrys} AND seq = 3 AND version = 4")).await, 1);
}

#[apply(on_both!)]
async fn while_the_first_release_may_read_the_row_every_move_writes_it(database: Database) {
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, chess()).await;
    database.execute("UPDATE service SET format_needed = 1").await;

    for (seq, action) in [(1, "e2e4"), (2, "e7e5")] {
        table.play(action).await;
        assert_eq!(rows(&database, &format!("seq = {seq} AND turn = {seq} % 2")).await, 1);
    }
}
