//! A face goes only to those who may see it.

use igroteka_protocol::routes;

use crate::support::*;

/// All that a viewer can get about a match and its players, from the socket and from every route.
async fn everything_open_to(tab: &Tab, player: &str) -> String {
    let mut all = vec![json!(tab.socket.heard).to_string(), tab.client.watch(&tab.id).await.state.to_string()];
    for route in routes() {
        // The catalogue's pages have sample deals, whose faces are no secret.
        if route.method == "GET"
            && ["/api/matches", "/api/me", "/api/players"].iter().any(|it| route.path.starts_with(it))
        {
            let path = route.path.replace("{id}", &tab.id).replace("{player}", player);
            all.push(tab.client.get(&path).await.text);
        }
    }
    all.push(tab.client.get("/api/matches?status=playing").await.text);
    all.push(tab.client.ask(&tab.id, "hint").await.text);
    all.join("\n")
}

#[apply(on_both!)]
async fn a_face_opened_in_light_and_shade_reaches_its_owner_alone(database: Database) {
    let server = Server::start_with(&database, &["--insecure-seed", "1"]).await;
    let mut table = Table::of(&server, json!({ "game": "cards-90" })).await;
    let owner = table[0].client.id.clone();
    let mut spectators = [server.anyone().watch(&table.id).await, server.guest("Sam").await.watch(&table.id).await];
    assert_eq!(table[0].view["cells"]["d2"], json!([{ "owner": 0 }]));

    table.play("open:d2").await;
    let face = table[0].view["cells"]["d2"][0]["face"].clone();
    assert!(everything_open_to(&table[0], &owner).await.contains(&face.to_string()) && face.is_string());

    // First while the card is open, and again when it has moved to another dark cell.
    for (cell, next) in [("d2", Some("d2e3")), ("e3", None)] {
        let seq = table[0].seq;
        for tab in spectators.iter_mut().chain([&mut table[1]]) {
            tab.reach(seq).await;
            assert_eq!(tab.view["cells"][cell], json!([{ "owner": 0 }]));
            let all = everything_open_to(tab, &owner).await;
            assert!(!all.contains(&face.to_string()) && !all.contains("server_seed"), "{face} leaked:\n{all}");
        }
        if let Some(action) = next {
            table.play(action).await;
        }
    }
    assert_eq!(table[0].view["cells"]["e3"], json!([{ "owner": 0 }]));

    table.resign(0).await;
    let record = server.anyone().read(&table.id, "record").await.ok();
    assert_eq!(record["deal"]["cells"]["d2"], json!([{ "owner": 0, "face": face, "down": true }]));
}

#[tokio::test]
async fn tokens_and_passwords_reach_neither_the_database_nor_the_log() {
    let database = Database::sqlite();
    let mut server = Server::start(&database).await;
    let (ann, bob) = (server.account("Annabel").await, server.guest("Bob").await);
    Table::between(&[&ann, &bob], chess()).await.play(FOOLS_MATE).await;
    server.stop().await;

    let folder = std::path::Path::new(database.url.strip_prefix("sqlite://").unwrap()).parent().unwrap();
    let files = std::fs::read_dir(folder).unwrap().flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let kept = server.log() + &String::from_utf8_lossy(&files.collect::<Vec<u8>>());

    assert!(kept.contains("Annabel") && kept.contains("$argon2id$"));
    for secret in [PASSWORD, &ann.token.unwrap(), &bob.token.unwrap()] {
        assert!(!kept.contains(secret), "{secret} is kept as it is");
    }
}
