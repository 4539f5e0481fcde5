//! Talk at the table.

use crate::support::*;

#[apply(on_both!)]
async fn players_do_not_see_the_spectators_chat_until_the_end(database: Database) {
    let server = Server::start(&database).await;
    let mut table = Table::of(&server, chess()).await;
    let mut sam = server.guest("Sam").await.watch(&table.id).await;
    let mut passer_by = server.anyone().watch(&table.id).await;

    assert_has(&sam.say("Play e4!").await, json!({ "from": { "name": "Sam" }, "seat": null, "aside": true }));
    table[0].say("<b>Удачи</b>").await;

    passer_by.hear("Play e4!").await;
    for tab in [&mut table[1], &mut sam, &mut passer_by] {
        assert_has(&tab.hear("<b>Удачи</b>").await, json!({ "from": { "name": "Seat 0" }, "seat": 0, "aside": null }));
    }
    for tab in &table.seats {
        assert_eq!(each(&tab.socket.all("chat"), "/text"), ["<b>Удачи</b>"]);
        assert_eq!(each(&tab.client.watch(&table.id).await.state["chat"], "/text"), ["<b>Удачи</b>"]);
    }

    table.resign(1).await;
    sam.say("Well played").await;
    table[0].hear("Well played").await;
    let lines = each(&table[0].client.watch(&table.id).await.state["chat"], "/text");
    assert_eq!(lines, ["Play e4!", "<b>Удачи</b>", "Well played"]);
}

#[tokio::test]
async fn a_socket_can_mute_one_player_or_everyone() {
    let server = Server::on_sqlite().await;
    let mut table = Table::of(&server, common_landing(3)).await;
    let loud = table[1].client.id.clone();
    let settings = [
        ("a", json!({ "type": "mute", "player": loud })),
        ("b", json!({ "type": "mute", "player": loud, "muted": false })),
        ("c", json!({ "type": "mute" })),
        ("d", json!({ "type": "mute", "muted": false })),
    ];

    for (round, setting) in settings {
        table[0].send(setting).await;
        table[0].socket.ping().await;
        table[1].say(&format!("1{round}")).await;
        table[2].say(&format!("2{round}")).await;
        table.play_first(|action| action == "draw" || action.starts_with('@')).await;
    }

    assert_eq!(each(&table[0].socket.all("chat"), "/text"), ["2a", "1b", "2b", "1d", "2d"]);
}

#[tokio::test]
async fn a_line_needs_a_token_and_one_to_five_hundred_characters() {
    let server = Server::on_sqlite().await;
    let mut table = Table::of(&server, chess()).await;
    let mut nameless = server.anyone().watch(&table.id).await;

    nameless.send(json!({ "type": "chat", "text": "Hello" })).await;
    nameless.socket.refused("bad_token").await;
    for line in [String::new(), "  ".into(), "я".repeat(501)] {
        table[0].send(json!({ "type": "chat", "text": line })).await;
        table[0].socket.refused("bad_message").await;
    }

    table[0].say(&"я".repeat(500)).await;
}
