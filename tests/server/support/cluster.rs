//! Several nodes.

use super::{Client, Database, Server, Service};

/// Nodes that share a database and a NATS server.
pub struct Cluster {
    pub nodes: Vec<Server>,
    pub nats: Service,
    pub database: Database,
}

impl Cluster {
    pub async fn of(size: usize) -> Self {
        let (database, nats, mut nodes) = (Database::postgres().await, Service::nats().await, Vec::new());
        for _ in 0..size {
            nodes.push(Server::start_with(&database, &["--nats", &nats.url, "--metrics-listen", "127.0.0.1:0"]).await);
        }
        Self { nodes, nats, database }
    }
}

impl Client {
    /// The same player, on another node.
    pub fn on(&self, node: &Server) -> Self {
        let mut moved = self.clone();
        moved.address = node.address.clone();
        moved
    }
}
