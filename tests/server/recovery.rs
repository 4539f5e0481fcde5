//! Getting back into an account by its recovery code.

use futures_util::future::join_all;

use crate::support::*;

const NEW: &str = "a new password";

async fn sign_up(server: &Server) -> (Client, String) {
    let session = server.anyone().post("/api/accounts", json!({ "name": "Ann", "password": PASSWORD })).await.ok();
    (server.anyone().with_session(&session), text(&session["recovery_code"]))
}

async fn recover(server: &Server, code: &str, password: &str) -> Reply {
    server.anyone().post("/api/recovery", json!({ "name": "ann", "code": code, "password": password })).await
}

#[apply(on_both!)]
async fn a_code_works_once_signs_the_others_out_and_gives_the_next(database: Database) {
    let mut server = Server::start(&database).await;
    let (ann, code) = sign_up(&server).await;
    server.restart().await;
    let mut socket = ann.connect().await;
    recover(&server, "", NEW).await.refused("bad_credentials");
    recover(&server, &code, "short").await.refused("bad_request");

    let copied = code.to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l");
    let mut replies = join_all([&code, &copied, &code].map(|code| recover(&server, code, NEW))).await;

    replies.sort_by_key(|reply| reply.status);
    assert_eq!(replies.iter().map(|reply| reply.status).collect::<Vec<_>>(), [200, 401, 401]);
    socket.closed().await;
    ann.get("/api/me").await.refused("bad_token");
    let back = ann.with_session(&replies[0].body);
    assert_eq!(back.get("/api/me").await.ok()["id"], ann.id);
    back.post("/api/sessions", json!({ "name": "Ann", "password": PASSWORD })).await.refused("bad_credentials");
    back.post("/api/sessions", json!({ "name": "Ann", "password": NEW })).await.ok();
    let next = text(&replies[0].body["recovery_code"]);
    let export = back.get("/api/me/export").await;
    assert!(export.body["recovery_code"]["created_at"].is_u64() && !export.text.contains(&next));
    recover(&server, &next.to_lowercase().replace('-', "").replace('0', "o"), NEW).await.ok();
    assert!(!server.log().contains(&code));
}

#[apply(on_both!)]
async fn a_code_is_renewed_by_the_password_and_goes_with_a_reset_or_the_account(database: Database) {
    let server = Server::start(&database).await;
    let (ann, first) = sign_up(&server).await;
    let renew = async |who: &Client, password| who.post("/api/me/recovery-code", json!({ "password": password })).await;
    renew(&ann, "not the password").await.refused("bad_credentials");
    renew(&server.guest("Sam").await, PASSWORD).await.refused("forbidden");

    let second = renew(&ann, PASSWORD).await.ok();

    assert_eq!(ann.get("/api/me/recovery-code").await.ok(), json!({ "created_at": second["created_at"] }));
    recover(&server, &first, NEW).await.refused("bad_credentials");
    igroteka(&["ban", "Ann", "--database", &database.url]).await.ok();
    recover(&server, &text(&second["code"]), NEW).await.refused("forbidden");
    igroteka(&["unban", "Ann", "--database", &database.url]).await.ok();
    igroteka_reading(&["reset-password", "Ann", "--stdin", "--database", &database.url], NEW).await.ok();
    recover(&server, &text(&second["code"]), NEW).await.refused("bad_credentials");

    let ann = ann.with_session(&ann.post("/api/sessions", json!({ "name": "Ann", "password": NEW })).await.ok());
    assert_eq!(ann.get("/api/me/recovery-code").await.ok(), json!({}));
    renew(&ann, NEW).await.ok();
    ann.delete("/api/me").await.ok();
    let kept = "UPDATE players SET name = name WHERE recovery_hash IS NOT NULL OR look IS NOT NULL";
    assert_eq!(database.execute(kept).await, 0);
}

#[tokio::test]
async fn guesses_at_a_code_are_limited() {
    let server = Server::start_with(&Database::sqlite(), &["--rate-limit", "on"]).await;
    let (_, code) = sign_up(&server).await;

    for _ in 0..10 {
        recover(&server, "0000-0000-0000-0000-0000", NEW).await.refused("bad_credentials");
    }

    recover(&server, &code, NEW).await.refused("rate_limited");
}

#[tokio::test]
async fn guesses_run_out_just_the_same_for_a_name_that_nobody_has() {
    let server = Server::start_with(&Database::sqlite(), &["--rate-limit", "on"]).await;

    for _ in 0..10 {
        recover(&server, "0000-0000-0000-0000-0000", NEW).await.refused("bad_credentials");
    }

    recover(&server, "0000-0000-0000-0000-0000", NEW).await.refused("rate_limited");
}
