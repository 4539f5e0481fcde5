//! A client of the HTTP API.

use igroteka_protocol::ErrorCode;
use reqwest::header::HeaderMap;
use reqwest::{Method, RequestBuilder};

use super::server::Address;
use super::{PATIENCE, Socket, Tab, Value, each, json, number, schema, text};

/// The password of every account that `Server::account` makes.
pub const PASSWORD: &str = "correct horse battery";

/// A player, or with no token a stranger.
#[derive(Clone)]
pub struct Client {
    pub address: Address,
    pub token: Option<String>,
    /// The player's id, or empty.
    pub id: String,
    http: reqwest::Client,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null unless it is JSON.
    pub body: Value,
}

impl Client {
    pub fn new(address: Address) -> Self {
        let http = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        Self { address, token: None, id: String::new(), http }
    }

    /// A client of the same server with the token from a reply of `{"token", "player"}`.
    pub fn with_session(&self, session: &Value) -> Self {
        Self { token: Some(text(&session["token"])), id: text(&session["player"]["id"]), ..self.clone() }
    }

    /// The beginning of an unusual request, for [`Client::send`].
    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let url = format!("http://{}{path}", self.address.get());
        let request = self.http.request(Method::from_bytes(method.as_bytes()).unwrap(), url);
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    pub async fn send(&self, request: RequestBuilder) -> Reply {
        let request = request.build().unwrap();
        let (method, path) = (request.method().clone(), request.url().path().to_owned());
        let response = self.http.execute(request).await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await.unwrap();
        let body = serde_json::from_str(&text).unwrap_or_default();
        schema::check_reply(method.as_str(), &path, status, &body);
        Reply { status, headers, text, body }
    }

    pub async fn call(&self, method: &str, path: &str, body: Value) -> Reply {
        self.send(self.request(method, path).json(&body)).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(self.request("GET", path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.call("POST", path, body).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send(self.request("DELETE", path)).await
    }

    /// Makes a table, and gives its id.
    pub async fn create(&self, table: Value) -> String {
        text(&self.post("/api/matches", table).await.ok()["id"])
    }

    /// Takes a seat, and tells which.
    pub async fn join(&self, id: &str) -> u64 {
        number(&self.ask(id, "join").await.ok()["seat"])
    }

    /// Posts to one of a match's routes, such as `abort`.
    pub async fn ask(&self, id: &str, verb: &str) -> Reply {
        self.post(&format!("/api/matches/{id}/{verb}"), json!({})).await
    }

    /// Gets one of a match's routes, such as `record`.
    pub async fn read(&self, id: &str, part: &str) -> Reply {
        self.get(&format!("/api/matches/{id}/{part}")).await
    }

    pub async fn seat_bot(&self, id: &str, seat: usize) -> Reply {
        self.call("PUT", &format!("/api/matches/{id}/seats/{seat}"), json!({ "level": "easy" })).await
    }

    pub async fn info(&self, id: &str) -> Value {
        self.get(&format!("/api/matches/{id}")).await.ok()
    }

    /// The move list, with spaces between.
    pub async fn actions(&self, id: &str) -> String {
        each(&self.read(id, "entries").await.ok()["actions"], "/action").join(" ")
    }

    /// The ids on the first page of a list of matches.
    pub async fn listed(&self, path: &str) -> Vec<String> {
        each(&self.get(path).await.ok()["items"], "/id")
    }

    /// A socket that has been welcomed.
    pub async fn connect(&self) -> Socket {
        let mut socket = Socket::open(&self.address).await;
        socket
            .send(self.token.as_ref().map_or(json!({ "type": "hello" }), |it| json!({ "type": "hello", "token": it })))
            .await;
        socket.expect("welcome").await;
        socket
    }

    /// A new socket that follows one match.
    pub async fn watch(&self, id: &str) -> Tab {
        let mut socket = self.connect().await;
        socket.watch(id).await;
        Tab { client: self.clone(), socket, id: id.into() }
    }
}

impl Reply {
    /// The body of a success.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(self.status < 300, "refused with {}: {}", self.status, self.text);
        self.body
    }

    /// The message of a refusal with this code, which must have its status and both languages.
    #[track_caller]
    pub fn refused(self, code: &str) -> String {
        let error = &self.body["error"];
        assert_eq!(error["code"], code, "got {}: {}", self.status, self.text);
        assert_eq!(self.status, serde_json::from_value::<ErrorCode>(json!(code)).unwrap().status());
        assert!(!text(&error["message"]).is_empty() && !text(&error["message_ru"]).is_empty(), "{error}");
        text(&error["message"])
    }
}
