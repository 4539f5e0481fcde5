//! Talk between nodes, over core NATS. It may lose any message: Postgres holds the truth, and a node
//! that finds itself behind reads the log.

mod messages;

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, ServerAddr, Subject, Subscriber};
use futures_util::StreamExt;
use igroteka_protocol::MatchId;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use messages::{Beacon, Broadcast, Forward, News, Response};

use crate::app::App;
use crate::room::{Mail, Reply};
use crate::store::NodeKey;

/// How long to wait for another node's answer.
const PATIENCE: Duration = Duration::from_millis(1200);

pub(crate) struct Cluster {
    client: Client,
    prefix: String,
}

impl Cluster {
    /// Connects to any of a comma-separated list of servers. No message here quotes a URL's password.
    pub async fn connect(urls: &str, name: &str) -> anyhow::Result<Self> {
        let servers: Vec<ServerAddr> = urls
            .split(',')
            .map(|url| url.trim().parse())
            .collect::<Result<_, _>>()
            .map_err(|error| anyhow!("the NATS URL is malformed: {error}"))?;
        let first = servers.first().ok_or_else(|| anyhow!("the NATS URL is empty"))?;
        let options = match (first.username(), first.password()) {
            (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user.into(), password.into()),
            (Some(token), None) => ConnectOptions::with_token(token.into()),
            _ => ConnectOptions::new(),
        };
        let place = format!("{}:{}", first.host(), first.port());
        let options = options
            .name("igroteka")
            .no_echo()
            .request_timeout(Some(PATIENCE))
            .ping_interval(Duration::from_secs(5))
            .subscription_capacity(4096)
            .reconnect_delay_callback(|tries| Duration::from_millis(100 * tries.min(5) as u64));
        let client =
            options.connect(servers).await.map_err(|error| anyhow!("cannot reach NATS at {place}: {error}"))?;
        Ok(Self { client, prefix: format!("igroteka.{name}") })
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Asks a match's owner, and gives its answer if one comes.
    pub async fn ask(&self, owner: NodeKey, forward: &Forward) -> Option<Response> {
        let payload = serde_json::to_vec(forward).ok().filter(|_| self.is_connected())?;
        let request = self.client.request(format!("{}.node.{}", self.prefix, owner.0), payload.into());
        read(&tokio::time::timeout(PATIENCE, request).await.ok()?.ok()?)
    }

    pub async fn answer(&self, to: Subject, response: &Response) {
        self.publish(to, response).await;
    }

    /// Tells every node that mirrors a match.
    pub async fn tell(&self, id: MatchId, news: &News) {
        self.publish(format!("{}.match.{id}", self.prefix).into(), news).await;
    }

    pub async fn follow(&self, id: MatchId) -> Option<Subscriber> {
        self.subscribe(format!("match.{id}")).await
    }

    pub async fn broadcast(&self, broadcast: &Broadcast) {
        self.publish(format!("{}.all", self.prefix).into(), broadcast).await;
    }

    /// Waits a moment for all that has been published to leave.
    pub async fn flush(&self) {
        let _ = tokio::time::timeout(PATIENCE, self.client.flush()).await;
    }

    async fn subscribe(&self, topic: String) -> Option<Subscriber> {
        tokio::time::timeout(PATIENCE, self.client.subscribe(format!("{}.{topic}", self.prefix))).await.ok()?.ok()
    }

    /// A message that cannot go now is dropped, so that no match waits for NATS.
    async fn publish(&self, subject: Subject, message: &(impl Serialize + Sync)) {
        if let Some(payload) = serde_json::to_vec(message).ok().filter(|_| self.is_connected()) {
            let _ =
                tokio::time::timeout(Duration::from_millis(100), self.client.publish(subject, payload.into())).await;
        }
    }
}

/// A message's content. One from a release that this one does not understand counts as lost.
pub(crate) fn read<T: DeserializeOwned>(message: &async_nats::Message) -> Option<T> {
    serde_json::from_slice(&message.payload).ok()
}

/// Hears what is sent to this node and to all.
pub(crate) async fn listen(app: Arc<App>) {
    let Some(cluster) = &app.cluster else { return };
    loop {
        let node = app.lease.node();
        let own = cluster.subscribe(format!("node.{}", node.0)).await;
        let Some((mut own, mut all)) = own.zip(cluster.subscribe("all".into()).await) else {
            tokio::time::sleep(PATIENCE).await;
            continue;
        };
        let mut check = tokio::time::interval(Duration::from_millis(100));
        while app.lease.node() == node {
            tokio::select! {
                Some(message) = own.next() => deliver(&app, cluster, message).await,
                Some(message) = all.next() => read(&message).into_iter().for_each(|broadcast| app.hear(broadcast)),
                _ = check.tick() => {}
            }
        }
    }
}

async fn deliver(app: &Arc<App>, cluster: &Cluster, message: async_nats::Message) {
    let Some((Forward { match_id, who, request }, to)) = read(&message).zip(message.reply) else { return };
    let mail = Mail::Ask { who: who.map(Arc::new), request, reply: Reply::Node(to.clone()) };
    if app.hub.door(app, match_id).is_none_or(|door| door.try_send(mail).is_err()) {
        cluster.answer(to, &Response::NotOwner).await;
    }
}
