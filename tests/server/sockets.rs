//! The socket itself: greetings, bad messages, and following several matches.

use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

#[tokio::test]
async fn a_client_need_not_wait_for_the_welcome() {
    let server = Server::on_sqlite().await;
    let table = Table::of(&server, chess()).await;
    let white = &table[0].client;
    let mut socket = Socket::open(&server.address).await;

    socket.send(json!({ "type": "hello", "token": white.token, "from_a_later_release": true })).await;
    socket.send(json!({ "type": "watch", "match": table.id })).await;
    socket.send(json!({ "type": "act", "match": table.id, "seq": 0, "action": "e2e4" })).await;

    assert_eq!(socket.expect("diff").await["action"], "e2e4");
    assert_has(&socket.heard[0], json!({ "type": "welcome", "protocol": 1, "player": { "id": white.id } }));
    assert_has(&socket.heard[1], json!({ "type": "state", "seat": 0, "seq": 0 }));
}

#[tokio::test]
async fn the_first_message_is_a_hello_with_a_good_token_or_none() {
    let server = Server::on_sqlite().await;

    let mut hasty = Socket::open(&server.address).await;
    hasty.send(json!({ "type": "watch", "match": NO_SUCH_ID })).await;
    hasty.refused("bad_message").await;

    let mut mistaken = Socket::open(&server.address).await;
    mistaken.send(json!({ "type": "hello", "token": "made up" })).await;
    mistaken.refused("bad_token").await;

    assert_eq!(server.anyone().connect().await.heard, [json!({ "type": "welcome", "protocol": 1 })]);
}

#[tokio::test]
async fn a_bad_message_is_refused_and_the_socket_stays_open() {
    let server = Server::on_sqlite().await;
    let table = Table::of(&server, chess()).await;
    let mut socket = table[0].client.connect().await;
    let malformed = [
        json!([]),
        json!({}),
        json!({ "type": "dance" }),
        json!({ "type": "hello" }),
        json!({ "type": "watch" }),
        json!({ "type": "watch", "match": "not an id" }),
        json!({ "type": "act", "match": table.id, "action": "e2e4" }),
        json!({ "type": "act", "match": table.id, "seq": -1, "action": "e2e4" }),
        json!({ "type": "act", "match": table.id, "seq": 0, "action": 5 }),
        json!({ "type": "offer", "match": table.id, "kind": "tea" }),
        // Well formed, but before `watch`.
        json!({ "type": "act", "match": table.id, "seq": 0, "action": "e2e4" }),
    ];
    let frames = malformed.map(|message| Message::text(message.to_string()));

    for frame in frames.into_iter().chain([Message::text("{"), Message::text(""), Message::binary(vec![0, 159])]) {
        socket.send_frame(frame).await;
        socket.refused("bad_message").await;
    }
    socket.send(json!({ "type": "watch", "match": NO_SUCH_ID })).await;
    assert_eq!(socket.refused("not_found").await["match"], NO_SUCH_ID);

    assert_eq!(socket.watch(&table.id).await["seq"], 0);
}

#[tokio::test]
async fn one_socket_follows_many_matches_until_it_unwatches() {
    let server = Server::on_sqlite().await;
    let (mut first, mut second) = (Table::of(&server, chess()).await, Table::of(&server, chess()).await);
    let mut socket = server.anyone().connect().await;
    for id in [&first.id, &second.id, &second.id] {
        socket.watch(id).await;
    }

    first.play("e2e4").await;
    assert_eq!(socket.expect("diff").await["match"], first.id);
    socket.send(json!({ "type": "unwatch", "match": first.id })).await;
    socket.ping().await;
    first.play("e7e5").await;
    second.play("d2d4 d7d5").await;

    socket.take("the last diff", |message| message["action"] == "d7d5").await;
    assert_eq!(each(&socket.all("diff"), "/action"), ["e2e4", "d2d4", "d7d5"]);
}

#[apply(on_both!)]
async fn a_player_who_is_elsewhere_is_told_of_their_turn(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.guest("Ann").await, server.guest("Bob").await);
    let id = ann.create(chess()).await;
    bob.join(&id).await;
    let mut lobby = bob.connect().await;

    ann.watch(&id).await.act("e2e4").await;

    assert_eq!(lobby.notice("your_turn").await, id);
}
