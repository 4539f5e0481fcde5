//! The example client in the docs.

use tokio::process::Command;

use crate::support::*;

#[tokio::test]
async fn the_example_client_plays_a_whole_game() {
    let server = Server::start_with(&Database::sqlite(), &["--insecure-seed", "1"]).await;
    let mut node = Command::new("node");
    node.args(["--experimental-websocket", "docs/example-client.mjs", &format!("http://{}/", server.address.get())]);

    let output = patiently("the example", node.kill_on_drop(true).output())
        .await
        .expect("Node is missing; scripts/test installs it");

    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let result: Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
    let finished = server.anyone().get("/api/matches?status=finished").await.ok();
    assert_has(&finished["items"], json!([{ "result": result }]));
    assert_ne!(result["reason"], "resignation");
}
