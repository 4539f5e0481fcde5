//! A client of the WebSocket.

use std::collections::HashMap;

use futures_util::{SinkExt, StreamExt};
use igroteka_engine::apply_patch;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::server::Address;
use super::{PATIENCE, Value, each, json, number, patiently, schema, text};

/// A socket that keeps all that it hears, and follows its matches as a client should.
pub struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Every message so far.
    pub heard: Vec<Value>,
    /// Those that no test has asked for yet.
    unread: Vec<Value>,
    /// By match.
    pub sights: HashMap<String, Sight>,
}

/// What a client holds of one match.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The last `state`, as it came.
    pub state: Value,
    pub seq: u64,
    pub status: String,
    pub view: Value,
    pub legal: Vec<String>,
    pub clocks: Value,
    pub presence: Value,
    pub offers: Value,
}

impl Socket {
    /// Connects, and says nothing.
    pub async fn open(address: &Address) -> Self {
        Self::open_at(address, "/ws").await
    }

    pub async fn open_at(address: &Address, path: &str) -> Self {
        let connect = tokio_tungstenite::connect_async_with_config(format!("ws://{}{path}", address.get()), None, true);
        let (stream, _) = patiently("a socket", connect).await.unwrap();
        Self { stream, heard: Vec::new(), unread: Vec::new(), sights: HashMap::new() }
    }

    pub async fn send(&mut self, message: Value) {
        self.send_frame(message.to_string().into()).await;
    }

    pub async fn send_frame(&mut self, frame: Message) {
        self.stream.send(frame).await.unwrap();
    }

    /// Follows a match, and gives its `state`.
    pub async fn watch(&mut self, id: &str) -> Value {
        self.unread.retain(|message| message["type"] != "state" || message["match"] != id);
        self.send(json!({ "type": "watch", "match": id })).await;
        self.take(&format!("the state of {id}"), |message| message["type"] == "state" && message["match"] == id).await
    }

    /// Waits until the server has read all that was sent.
    pub async fn ping(&mut self) {
        self.send(json!({ "type": "ping" })).await;
        self.expect("pong").await;
    }

    /// The first unread message of a type.
    pub async fn expect(&mut self, kind: &str) -> Value {
        self.take(kind, |message| message["type"] == kind).await
    }

    /// The match that the first unread notice of a kind is about.
    pub async fn notice(&mut self, kind: &str) -> String {
        text(&self.take(kind, |message| message["type"] == "notice" && message["kind"] == kind).await["match"])
    }

    /// The first unread error, which must have this code and both languages.
    pub async fn refused(&mut self, code: &str) -> Value {
        let error = self.expect("error").await;
        assert_eq!(error["code"], code, "{error}");
        assert!(!text(&error["message"]).is_empty() && !text(&error["message_ru"]).is_empty(), "{error}");
        error
    }

    /// The first unread message that fits.
    pub async fn take(&mut self, what: &str, fits: impl Fn(&Value) -> bool) -> Value {
        self.wait(what, |socket| socket.unread.iter().any(&fits)).await;
        self.unread.remove(self.unread.iter().position(fits).unwrap())
    }

    /// Reads until something holds. An error that nobody asked for fails the test.
    pub async fn wait(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            let trouble = if self.unread.iter().any(|message| message["type"] == "error") {
                "an error came"
            } else {
                match timeout_at(deadline, self.receive()).await {
                    Ok(Some(_)) => continue,
                    Ok(None) => "the socket closed",
                    Err(_) => "time ran out",
                }
            };
            let last: Vec<String> = self.heard.iter().rev().take(5).map(Value::to_string).collect();
            panic!("{trouble} while waiting for {what}; the last heard, newest first:\n{}", last.join("\n"));
        }
    }

    /// Reads until the server closes the socket.
    pub async fn closed(&mut self) {
        patiently("the socket to close", async { while self.receive().await.is_some() {} }).await;
    }

    /// The next message from the wire, or none once the socket has closed.
    pub async fn receive(&mut self) -> Option<&Value> {
        let message: Value = loop {
            match self.stream.next().await?.ok()? {
                Message::Text(frame) => break serde_json::from_str(&frame).unwrap(),
                Message::Close(_) => return None,
                _ => {}
            }
        };
        schema::check_message(&message);
        if let Some(id) = message["match"].as_str() {
            self.sights.entry(id.into()).or_default().follow(&message);
        }
        self.unread.push(message.clone());
        self.heard.push(message);
        self.heard.last()
    }

    /// All the messages of a type so far, as a list.
    pub fn all(&self, kind: &str) -> Value {
        self.heard.iter().filter(|message| message["type"] == kind).cloned().collect()
    }
}

impl Sight {
    fn follow(&mut self, message: &Value) {
        match text(&message["type"]).as_str() {
            "state" => {
                assert!(number(&message["seq"]) >= self.seq, "seq went down from {}: {message}", self.seq);
                self.state = message.clone();
                self.view = message["view"].clone();
                self.presence = message["presence"].clone();
                self.offers = message["offers"].clone();
                self.advance(message);
            }
            "diff" => {
                assert_eq!(number(&message["seq"]), self.seq + 1, "a diff is out of order: {message}");
                apply_patch(&mut self.view, &message["patch"]);
                self.offers = json!([]);
                self.advance(message);
            }
            "presence" => self.presence = message["presence"].clone(),
            "offers" => self.offers = message["offers"].clone(),
            _ => {}
        }
    }

    fn advance(&mut self, message: &Value) {
        self.seq = number(&message["seq"]);
        self.status = text(&message["status"]);
        self.clocks = message["clocks"].clone();
        self.legal = message.get("legal").map(|legal| each(legal, "")).unwrap_or_default();
        let to_act = self.state["seat"].is_number() && self.state["seat"] == self.view["turn"];
        assert!(self.legal.is_empty() || to_act, "`legal` went to a viewer who is not to act: {message}");
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status.as_str(), "finished" | "aborted")
    }

    pub fn remaining_ms(&self, seat: usize) -> u64 {
        number(&self.clocks["remaining_ms"][seat])
    }
}
