//! One viewer of one match.

use std::ops::Deref;

use super::{Client, Sight, Socket, Value, json};

/// Like a browser's tab: a client with a socket that follows one match.
pub struct Tab {
    pub client: Client,
    pub socket: Socket,
    pub id: String,
}

impl Deref for Tab {
    type Target = Sight;

    fn deref(&self) -> &Sight {
        &self.socket.sights[&self.id]
    }
}

impl Tab {
    /// Sends a message about this match.
    pub async fn send(&mut self, mut message: Value) {
        message["match"] = json!(self.id);
        self.socket.send(message).await;
    }

    /// Sends an action, and does not wait for the answer.
    pub async fn send_action(&mut self, action: &str) {
        self.send(json!({ "type": "act", "seq": self.seq, "action": action })).await;
    }

    /// Plays an action, and gives its `diff`.
    pub async fn act(&mut self, action: &str) -> Value {
        let seq = self.seq + 1;
        self.send_action(action).await;
        let diff = self.socket.take(action, |message| message["type"] == "diff" && message["seq"] == seq).await;
        assert_eq!((&diff["action"], &diff["by"]), (&json!(action), &self.state["seat"]));
        diff
    }

    /// Resigns, and gives the `diff`.
    pub async fn resign(&mut self) -> Value {
        let seat = self.state["seat"].clone();
        self.send(json!({ "type": "resign" })).await;
        self.socket.take("the resignation", |message| message["action"] == "resign" && message["by"] == seat).await
    }

    /// Makes an offer or agrees to one, and does not wait for the answer.
    pub async fn offer(&mut self, kind: &str) {
        self.send(json!({ "type": "offer", "kind": kind })).await;
    }

    /// Says something, and gives the line as it came back.
    pub async fn say(&mut self, line: &str) -> Value {
        self.send(json!({ "type": "chat", "text": line })).await;
        self.hear(line).await
    }

    pub async fn hear(&mut self, line: &str) -> Value {
        self.socket.take(line, |message| message["type"] == "chat" && message["text"] == line).await
    }

    pub async fn wait(&mut self, what: &str, holds: impl Fn(&Sight) -> bool) {
        self.socket.wait(what, |socket| holds(&socket.sights[&self.id])).await;
    }

    pub async fn reach(&mut self, seq: u64) {
        self.wait(&format!("seq {seq}"), |sight| sight.seq >= seq).await;
    }

    /// Waits for the end, and gives the result.
    pub async fn result(&mut self) -> Value {
        self.wait("the end", Sight::is_over).await;
        self.view["result"].clone()
    }

    /// Checks that the diffs have built just what a new socket is given.
    pub async fn assert_in_step(&self) {
        let fresh = self.client.watch(&self.id).await;
        assert_eq!((self.seq, &self.status, &self.legal), (fresh.seq, &fresh.status, &fresh.legal));
        assert_eq!(self.view, fresh.view);
    }
}
