//! The server behind nginx, as the files in `deploy/` have it.

use std::net::TcpListener;

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use tempfile::TempDir;
use tokio::process::{Child, Command};
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;

use crate::support::*;

struct Nginx {
    /// `127.0.0.1:PORT`.
    address: String,
    _process: Child,
    _home: TempDir,
}

impl Nginx {
    async fn before(server: &Server) -> Self {
        let location = include_str!("../../deploy/sub-path.conf").replace("127.0.0.1:8080", &server.address.get());
        Self::start(|address| format!("server {{ listen {address}; location / {{ return 404; }}\n{location} }}")).await
    }

    async fn balancing(nodes: &[Server]) -> Self {
        let mut site = include_str!("../../deploy/balancer.conf").to_owned();
        for (number, node) in (1..).zip(nodes) {
            site = site.replace(&format!("node{number}:8080"), &node.address.get());
        }
        Self::start(|address| site.replace("listen 8080", &format!("listen {address}"))).await
    }

    async fn start(site: impl FnOnce(&str) -> String) -> Self {
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path {it};"));
        // nginx cannot pick a port. Should another test take this one first, it waits and tries again.
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let config = format!(
            "daemon off; master_process off; pid pid; error_log stderr crit; events {{}}
             http {{ access_log off; {}\n{} }}",
            folders.concat(),
            site(&address)
        );
        let home = TempDir::new().unwrap();
        std::fs::write(home.path().join("nginx.conf"), config).unwrap();
        let mut nginx = Command::new("nginx");
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(home.path()).kill_on_drop(true);
        let process = nginx.spawn().expect("nginx is missing; scripts/test installs it");
        eventually("nginx", async || tokio::net::TcpStream::connect(&address).await.ok()).await;
        Self { address, _process: process, _home: home }
    }
}

#[tokio::test]
async fn the_client_the_api_and_sockets_work_under_a_sub_path() {
    let server = Server::start_with(&Database::sqlite(), &["--trusted-proxy", "127.0.0.1"]).await;
    let nginx = Nginx::before(&server).await;
    let origin = format!("http://{}", nginx.address);
    let browser = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();

    let page = browser.get(format!("{origin}/games")).send().await.unwrap().error_for_status().unwrap();
    let base = page.url().clone();
    assert_eq!(base.path(), "/games/");
    let html = page.text().await.unwrap();
    let links = ["src=\"", "href=\""].map(|attribute| html.split(attribute).skip(1));
    let links: Vec<&str> = links.into_iter().flatten().filter_map(|rest| rest.split('"').next()).collect();
    assert!(links.contains(&"app/main.js"), "{links:?}");
    for link in links {
        browser.get(base.join(link).unwrap()).send().await.unwrap().error_for_status().unwrap();
    }

    // A browser names its origin, which the server must know for its own.
    let guest = browser.post(base.join("api/guests").unwrap()).header("origin", &origin);
    let session: Value = guest.json(&json!({ "name": "Ann" })).send().await.unwrap().json().await.unwrap();
    let upgrade = ClientRequestBuilder::new(format!("ws://{}/games/ws", nginx.address).parse().unwrap());
    let (mut socket, _) = tokio_tungstenite::connect_async(upgrade.with_header("origin", &origin)).await.unwrap();
    socket.send(json!({ "type": "hello", "token": session["token"] }).to_string().into()).await.unwrap();
    let mut texts = socket.map(Result::unwrap).filter(|frame| std::future::ready(frame.is_text()));
    let welcome = patiently("a welcome", texts.next()).await.unwrap().into_text().unwrap();
    assert_has(&serde_json::from_str(&welcome).unwrap(), json!({ "type": "welcome", "player": { "name": "Ann" } }));

    let played =
        igroteka(&["load", base.as_str(), "--matches=1", "--spectators=1", "--rate=10", "--duration=400ms"]).await;
    assert!(played.ok().contains("4 of 4 moves made"));
}

#[tokio::test]
async fn the_balancer_passes_over_a_node_that_is_paused_or_not_ready() {
    let mut cluster = Cluster::of(2).await;
    let link = Link::to(&cluster.database.url).await;
    cluster.nodes.push(Server::start_with(&Database::at(&link.url), &["--nats", &cluster.nats.url]).await);
    let nginx = Nginx::balancing(&cluster.nodes).await;
    let mut visitor = cluster.nodes[0].anyone();
    visitor.address = Default::default();
    visitor.address.set(&nginx.address);

    cluster.nodes[0].signal("STOP").await;
    link.set(Flow::Cut);
    let is_unready = async |node: &Server| (node.anyone().get("/readyz").await.status == 503).then_some(());
    eventually("a node to miss its database", async || is_unready(&cluster.nodes[2]).await).await;

    // Enough of each for every node to have its turn, and none is sent again.
    for _ in 0..3 {
        let guest = visitor.with_session(&visitor.post("/api/guests", json!({ "name": "Ann" })).await.ok());
        let id = guest.create(json!({ "game": "chess", "bots": ["easy"] })).await;
        assert_eq!(guest.watch(&id).await.status, "playing");
        assert_eq!(visitor.get("/api/matches?status=playing&limit=1").await.ok()["items"][0]["id"], id);
    }

    // With no node ready, the nodes still speak for themselves.
    cluster.nodes[0].kill().await;
    cluster.nats.crash().await;
    eventually("a node to miss NATS", async || is_unready(&cluster.nodes[1]).await).await;
    for _ in 0..3 {
        assert!(visitor.get("/").await.text.contains("app/main.js"));
        visitor.get("/readyz").await.refused("unavailable");
        let asked = visitor.post("/api/games/chess/preview", json!({ "seats": "two" })).await;
        assert!(asked.refused("bad_request").contains("seats"));
    }
}

#[tokio::test]
async fn the_balancer_brings_a_tables_players_to_one_node_and_to_another_when_that_dies() {
    let mut cluster = Cluster::of(3).await;
    let nginx = Nginx::balancing(&cluster.nodes).await;
    let mut players = [cluster.nodes[0].guest("Ann").await, cluster.nodes[0].guest("Bob").await];
    for player in &mut players {
        player.address = Default::default();
        player.address.set(&nginx.address);
    }
    assert_eq!(players[0].get("/api/site").await.ok()["cluster"], true);
    let id = players[0].create(chess()).await;
    players[1].join(&id).await;
    let sit = async || {
        let mut seats = Vec::new();
        for player in &players {
            let mut socket = Socket::open_at(&player.address, &format!("/ws?match={id}")).await;
            socket.send(json!({ "type": "hello", "token": player.token })).await;
            socket.watch(&id).await;
            seats.push(Tab { client: player.clone(), socket, id: id.clone() });
        }
        Table { id: id.clone(), seats }
    };
    let rooms = async |nodes: &[Server]| join_all(nodes.iter().map(|node| node.count(&["igroteka_rooms"]))).await;

    sit().await.play("e2e4 e7e5").await;
    let before = rooms(&cluster.nodes).await;
    assert_eq!(before.iter().sum::<u64>(), 1);

    cluster.nodes.remove(before.iter().position(|&rooms| rooms == 1).unwrap()).kill().await;
    let mut table = sit().await;
    crate::outages::insist(&mut table[0], "g1f3").await;
    assert_eq!(rooms(&cluster.nodes).await.iter().sum::<u64>(), 1);
}
