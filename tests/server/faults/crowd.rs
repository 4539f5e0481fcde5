//! Tables that keep playing whatever happens to the servers, as stubborn clients would.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use igroteka_engine::apply_patch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::ledger::Ledger;
use super::random_below;
use crate::support::*;

const GAMES: [&str; 4] = ["snakes", "chess", "cards-101", "cards-90"];
/// A match is resigned at this `seq`, so that faults meet starts and ends too.
const LENGTH: u64 = 24;
/// How long a client thinks, and waits before it tries again.
const PACE: Duration = Duration::from_millis(150);
/// How long a client waits for a node that says nothing, before it turns to the next.
const SILENCE: Duration = Duration::from_millis(1500);

pub struct Crowd {
    hall: Arc<Hall>,
    tables: JoinSet<()>,
}

struct Hall {
    nodes: Vec<Client>,
    ledger: Mutex<Ledger>,
    /// By table, when the last action that it saw played was sent.
    played_at: Mutex<Vec<Option<Instant>>>,
    is_closing: AtomicBool,
}

impl Crowd {
    /// Starts tables of two players and a spectator, each on a different node where there are enough.
    pub async fn gather(nodes: &[&Server], tables: usize) -> Self {
        let hall = Arc::new(Hall {
            nodes: nodes.iter().map(|node| node.anyone()).collect(),
            ledger: Mutex::default(),
            played_at: Mutex::new(vec![None; tables]),
            is_closing: false.into(),
        });
        let mut crowd = Self { hall, tables: JoinSet::new() };
        for table in 0..tables {
            let tokens = [nodes[0].guest("South").await.token, nodes[0].guest("North").await.token, None];
            crowd.tables.spawn(crowd.hall.clone().keep_table(table, tokens));
        }
        crowd.plays_again(Instant::now()).await;
        crowd
    }

    /// Waits until every table has played an action sent after `since`, and tells how long that took.
    pub async fn plays_again(&mut self, since: Instant) -> Duration {
        let all_have_played = async || {
            self.tables.try_join_next().into_iter().for_each(Result::unwrap);
            self.hall.played_at.lock().unwrap().iter().all(|&at| at > Some(since)).then(|| since.elapsed())
        };
        eventually("every table to play again", all_have_played).await
    }

    /// Ends every match, and holds all that was heard against the records.
    pub async fn audit(self) -> String {
        self.hall.is_closing.store(true, Ordering::Relaxed);
        patiently("the last matches to end", self.tables.join_all()).await;
        let ledger = std::mem::take(&mut *self.hall.ledger.lock().unwrap());
        ledger.audit(&self.hall.nodes[0]).await
    }
}

impl Hall {
    async fn keep_table(self: Arc<Self>, table: usize, tokens: [Option<String>; 3]) {
        let clock = json!({ "initial_ms": 3_600_000, "increment_ms": 1000 });
        let terms = json!({ "game": GAMES[table % GAMES.len()], "clock": clock });
        while !self.is_closing.load(Ordering::Relaxed) {
            let id = text(&self.post(table, &tokens[0], "/api/matches", &terms).await["id"]);
            self.post(table, &tokens[1], &format!("/api/matches/{id}/join"), &json!({})).await;
            let (hall, id) = (&*self, id.as_str());
            join_all((table..).zip(&tokens).map(|(mut node, token)| async move {
                while hall.sit(table, &hall.nodes[node % hall.nodes.len()], token, id).await.is_none() {
                    node += 1;
                    sleep(PACE).await;
                }
            }))
            .await;
        }
    }

    /// Sends a request to one node after another until it succeeds.
    async fn post(&self, first_node: usize, token: &Option<String>, path: &str, body: &Value) -> Value {
        let key = uuid::Uuid::new_v4().to_string();
        for node in self.nodes.iter().cycle().skip(first_node) {
            let request = node.request("POST", path).bearer_auth(token.as_ref().unwrap()).json(body);
            if let Ok(reply) = request.header("idempotency-key", &key).timeout(SILENCE).send().await
                && let (status, Ok(body)) = (reply.status().as_u16(), reply.json::<Value>().await)
                && status != 503
            {
                assert_eq!(status, 200, "{path}: {body}");
                return body;
            }
            sleep(PACE).await;
        }
        unreachable!("there is no node");
    }

    /// Follows a match on one socket to its end, and plays any seat that the token has. None if the socket fails.
    async fn sit(&self, table: usize, node: &Client, token: &Option<String>, id: &str) -> Option<()> {
        let connect =
            tokio_tungstenite::connect_async_with_config(format!("ws://{}/ws", node.address.get()), None, true);
        let (mut socket, _) = timeout(SILENCE, connect).await.ok()?.ok()?;
        let mut to_send = vec![json!({ "type": "hello", "token": token }), json!({ "type": "watch", "match": id })];
        let (mut seq, mut seat, mut view, mut legal) = (0, None, Value::Null, Value::Null);
        let (mut heard_at, mut due_at, mut tries) = (Instant::now(), Instant::now() + PACE, Vec::new());
        loop {
            for message in to_send.drain(..) {
                socket.send(message.to_string().into()).await.ok()?;
            }
            let Ok(frame) = tokio::time::timeout_at(due_at.into(), socket.next()).await else {
                if heard_at.elapsed() > SILENCE {
                    return None;
                }
                due_at = Instant::now() + 4 * PACE;
                to_send.push(json!({ "type": "ping" }));
                let Some(legal) = legal.as_array() else { continue };
                if seq >= LENGTH || self.is_closing.load(Ordering::Relaxed) {
                    to_send.push(json!({ "type": "resign", "match": id }));
                    continue;
                }
                // Each try is another action, so that a second history would show.
                let action = text(&legal[random_below(legal.len() as u64) as usize]);
                self.ledger.lock().unwrap().of(id).note_action(seq, &action);
                to_send.push(json!({ "type": "act", "match": id, "seq": seq, "action": action }));
                tries.push((seq + 1, action, Instant::now()));
                continue;
            };
            heard_at = Instant::now();
            let Message::Text(frame) = frame?.ok()? else { continue };
            let message: Value = serde_json::from_str(&frame).unwrap();
            let before = seq;
            match text(&message["type"]).as_str() {
                "state" => (seat, view) = (message["seat"].as_u64(), message["view"].clone()),
                "diff" => {
                    assert_eq!(message["seq"], seq + 1, "a diff is out of order: {message}");
                    apply_patch(&mut view, &message["patch"]);
                    self.ledger.lock().unwrap().of(id).note_diff(&message);
                    let played = tries.drain(..).find(|it| message["seq"] == it.0 && message["action"] == it.1);
                    let played_at = &mut self.played_at.lock().unwrap()[table];
                    *played_at = played.map(|(.., sent_at)| sent_at).max(*played_at);
                }
                "error" => {
                    let is_late = message["code"] == "stale_seq" || message["code"] == "not_now";
                    assert!(is_late || message["code"] == "unavailable", "{message}");
                    continue;
                }
                _ => continue,
            }
            (seq, legal) = (number(&message["seq"]), message["legal"].clone());
            assert!(seq >= before, "seq went down from {before}: {message}");
            if !view.is_null() {
                self.ledger.lock().unwrap().of(id).note_view(seq, seat, &view);
            }
            if message["status"] == "finished" {
                return Some(());
            }
            assert_ne!(message["status"], "aborted", "{message}");
            due_at = due_at.min(Instant::now() + PACE);
        }
    }
}
