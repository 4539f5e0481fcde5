//! What the tests share. They write JSON by hand, as another client's author would, and every reply
//! and message that passes through here is checked against the published schemas.

mod client;
mod club;
mod cluster;
mod command;
mod database;
mod link;
mod push;
mod replicas;
mod schema;
mod server;
mod service;
mod socket;
mod tab;
mod table;
mod tournament;

use std::time::Duration;

pub use client::{Client, PASSWORD, Reply};
pub use club::Club;
pub use cluster::Cluster;
pub use command::{Run, command, igroteka, igroteka_reading};
pub use database::Database;
pub use link::{Flow, Link, Trap};
pub use macro_rules_attribute::apply;
pub use push::PushService;
pub use replicas::Replicas;
pub use serde_json::{Value, json};
pub use server::Server;
pub use service::Service;
pub use socket::{Sight, Socket};
pub use tab::Tab;
pub use table::Table;
pub use tournament::Event;

/// With `#[apply(on_both!)]`, runs `async fn name(database: Database)` on SQLite and on PostgreSQL.
macro_rules! on_both {
    ($(#[$about:meta])* async fn $name:ident $($rest:tt)*) => {
        $(#[$about])* async fn $name $($rest)*

        mod $name {
            #[tokio::test]
            async fn sqlite() {
                super::$name($crate::support::Database::sqlite()).await;
            }

            #[tokio::test]
            async fn postgres() {
                super::$name($crate::support::Database::postgres().await).await;
            }
        }
    };
}

/// How long anything may take on a loaded machine. Only a failing test waits so long.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// The shortest game of chess. Black, seat 1, mates.
pub const FOOLS_MATE: &str = "f2f3 e7e5 g2g4 d8h4";

/// A well-formed id of nothing.
pub const NO_SUCH_ID: &str = "00000000-0000-4000-8000-000000000000";

pub fn chess() -> Value {
    json!({ "game": "chess" })
}

pub fn timed_chess(initial_ms: u64, increment_ms: u64) -> Value {
    json!({ "game": "chess", "clock": { "initial_ms": initial_ms, "increment_ms": increment_ms } })
}

/// Landing from one common stock, which takes 2 to 8 players.
pub fn common_landing(seats: u8) -> Value {
    json!({ "game": "cards-101", "options": { "mode": "common" }, "seats": seats })
}

/// Awaits something that must happen.
pub async fn patiently<T>(what: &str, future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// Asks again and again until there is an answer.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let poll = async {
        loop {
            match probe().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    };
    patiently(what, poll).await
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("expected a string, not {value}")).to_owned()
}

#[track_caller]
pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("expected a whole number, not {value}"))
}

#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("expected a list, not {value}"))
}

/// One string from each item of a list, found by a JSON pointer.
#[track_caller]
pub fn each(list: &Value, pointer: &str) -> Vec<String> {
    items(list).iter().map(|item| text(item.pointer(pointer).unwrap_or(&Value::Null))).collect()
}

/// Asserts that `actual` has all the members of `expected`, at any depth. A null stands for a missing one.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    fn has(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (Value::Object(_), Value::Object(members)) => members.iter().all(|(key, it)| has(&actual[key], it)),
            (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| has(a, b)),
            _ => actual == expected,
        }
    }
    assert!(has(actual, &expected), "expected to find\n  {expected}\nin\n  {actual}");
}
