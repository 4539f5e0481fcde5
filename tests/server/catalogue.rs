//! The games, as the API describes them.

use crate::support::*;

#[tokio::test]
async fn every_game_has_its_entry_its_picture_and_its_rules_in_both_languages() {
    let server = Server::on_sqlite().await;
    let anyone = server.anyone();

    let games = anyone.get("/api/games").await.ok();

    assert_eq!(items(&games).len(), igroteka_engine::catalogue().count());
    assert_eq!(each(&anyone.get("/api/gallery").await.ok(), "/id"), each(&games, "/id"));
    for game in items(&games) {
        let id = text(&game["id"]);
        assert_eq!(&anyone.get(&format!("/api/games/{id}")).await.ok(), game);
        for (query, language, heading) in [("", "en", "Goal</h2>"), ("?lang=ru", "ru", "Цель</h2>")] {
            let page = anyone.get(&format!("/api/games/{id}/rules{query}")).await.ok();
            assert_eq!(page["title"], game["title"][language]);
            assert!(text(&page["html"]).contains(heading), "{id} in {language}: {page}");
            assert_eq!(page["terms_html"].is_string(), id.starts_with("cards-"), "{id}");
        }
    }
    anyone.get("/api/games/go").await.refused("not_found");
    anyone.get("/api/games/chess/rules?lang=tlh").await.refused("bad_request");
}

#[tokio::test]
async fn every_named_variant_has_a_preview() {
    let server = Server::on_sqlite().await;
    let anyone = server.anyone();
    for game in items(&anyone.get("/api/games").await.ok()) {
        let path = format!("/api/games/{}/preview", text(&game["id"]));
        for variant in items(&game["variants"]) {
            let preview = anyone.post(&path, json!({ "options": variant["options"] })).await.ok();
            assert_has(&preview, json!({ "options": variant["options"], "seats": variant["seats"] }));
        }
        anyone.post(&path, json!({ "options": { "speed": 1 } })).await.refused("bad_option");
    }
}
