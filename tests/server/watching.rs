//! The best live games, embedded boards and shared links.

use crate::support::*;

#[apply(on_both!)]
async fn the_best_live_games_are_between_people_and_rated_and_none_is_by_link_or_veiled(database: Database) {
    let server = Server::start(&database).await;
    let (ann, bob) = (server.account("Ann").await, server.account("Bob").await);
    let rated = json!({ "game": "chess", "rated": true, "clock": { "initial_ms": 600_000 } });
    let rated = Table::between(&[&ann, &bob], rated).await;
    let casual = Table::of(&server, json!({ "game": "cards-92" })).await;
    let against_a_bot = ann.create(json!({ "game": "chess", "bots": ["easy"], "seat": 0 })).await;
    ann.create(chess()).await;
    Table::of(&server, json!({ "game": "chess", "visibility": "link" })).await;
    let event = Event::started(&server, json!({ "game": "cards-101", "deals": "duplicate" }), 2).await;
    event.sit_all(1).await;

    let anyone = server.anyone();
    assert_eq!(anyone.listed("/api/featured").await, [&*rated.id, &casual.id, &against_a_bot]);
    assert_eq!(anyone.listed("/api/featured?game=chess").await, [&*rated.id, &against_a_bot]);
    assert_eq!(anyone.listed("/api/featured?limit=1").await, [&*rated.id]);
    anyone.get("/api/featured?limit=21").await.refused("bad_request");
    anyone.get("/api/featured?game=go").await.refused("not_found");
}

#[tokio::test]
async fn a_player_who_spectates_their_own_table_sees_what_a_stranger_sees() {
    let server = Server::on_sqlite().await;
    let mut table = Table::of(&server, json!({ "game": "cards-101" })).await;
    table.play("draw").await;
    let mut socket = table[0].client.connect().await;

    socket.send(json!({ "type": "spectate", "match": table.id })).await;

    let (state, stranger) = (socket.expect("state").await, server.anyone().watch(&table.id).await);
    assert_eq!([&state["seat"], &state["legal"], &state["view"]], [&Value::Null, &Value::Null, &stranger.view]);
    assert_eq!(socket.watch(&table.id).await["seat"], 0);
}

#[tokio::test]
async fn only_the_embedded_page_can_be_framed_and_only_by_the_origins_allowed() {
    let framers = async |server: &Server, path: &str| {
        let reply = server.anyone().get(path).await;
        reply.headers["content-security-policy"].to_str().unwrap().split("frame-ancestors ").nth(1).unwrap().to_owned()
    };
    let flags = ["--allow-embed", "https://club.example,https://School.example/"];
    let (closed, open) = (Server::on_sqlite().await, Server::start_with(&Database::sqlite(), &flags).await);

    assert_eq!(framers(&open, "/embed.html").await, "https://club.example https://school.example");
    for (server, path) in [(&closed, "/embed.html"), (&open, "/"), (&open, "/index.html"), (&open, "/to/rules/chess")] {
        assert_eq!(framers(server, path).await, "'none'", "{path}");
    }
    assert_eq!(closed.anyone().get("/api/embedding").await.ok()["origins"], json!([]));

    let database = Database::sqlite();
    let mut earlier = Server::start(&database).await;
    let member = earlier.account("Ann").await;
    earlier.stop().await;
    let private = Server::start_with(&database, &[flags[0], flags[1], "--private"]).await;
    assert_eq!(member.on(&private).get("/api/embedding").await.ok()["origins"], json!([]));
}

#[tokio::test]
async fn a_shared_link_has_a_title_and_a_description_in_which_names_stay_text() {
    let server = Server::on_sqlite().await;
    let (ann, bob) = (server.guest("\"><script>Ann").await, server.guest("Bob").await);
    let table = Table::between(&[&ann, &bob], timed_chess(90_000, 2000)).await;
    let event = Event::of(&server, json!({ "name": "Cup & Saucer" }), 0).await;
    let page = async |path: String| server.anyone().get(&path).await.text;

    let replay = page(format!("/to/replay/{}?at=3&lang=ru", table.id)).await;
    assert!(replay.contains(r#"og:title" content="Шахматы: &quot;&gt;&lt;script&gt;Ann – Bob""#), "{replay}");
    assert!(replay.contains(r#"og:description" content="1.5+2 · Без рейтинга""#), "{replay}");
    assert!(replay.contains(&format!(r#"href="../../#/replay/{}?at=3""#, table.id)), "{replay}");
    let cup = page(format!("/to/tournament/{}", event.id)).await;
    assert!(cup.contains("<title>Cup &amp; Saucer</title>") && cup.contains("A Swiss tournament · Chess"), "{cup}");
    let unknown = page("/to/%22%3E%3Cscript%3E/x".into()).await;
    assert!(unknown.contains("<title>igroteka</title>") && !unknown.contains("<script>"), "{unknown}");
}
