//! Playing one match, on a socket and with a process of its own.

use std::sync::Arc;

use igroteka_engine::apply_patch;
use igroteka_protocol::{ClientMessage, Entries, MatchId, OfferKind};
use serde_json::{Value, json};

use super::brain::Brain;
use super::{Account, PAUSE, next};
use crate::cli::say;
use crate::cli::target::{Trouble, send};

/// A program that fails so often in one match resigns it.
const FAULTS: u32 = 3;

struct Seat {
    account: Arc<Account>,
    id: MatchId,
    brain: Option<Brain>,
    faults: u32,
}

pub(super) async fn play(account: Arc<Account>, id: MatchId) {
    let mut seat = Seat { account, id, brain: None, faults: 0 };
    while let Err(trouble) = seat.follow().await {
        eprintln!("igroteka: {id}: {trouble}");
        if !["disconnected", "unreachable", "timeout", "unavailable", "rate_limited"].contains(&trouble.kind.as_str())
            && !trouble.kind.starts_with("http_5")
        {
            return;
        }
        tokio::time::sleep(PAUSE).await;
    }
}

impl Seat {
    /// Until the match is over, or the connection fails.
    async fn follow(&mut self) -> Result<(), Trouble> {
        let (account, match_id) = (self.account.clone(), self.id);
        account.post(&format!("matches/{match_id}/join")).await?;
        let mut socket = account.target.socket(Some(&account.token), Some(match_id)).await?;
        send(&mut socket, &ClientMessage::Watch { match_id }).await?;
        let (mut state, mut answered) = (Value::Null, Value::Null);
        loop {
            let message = next(&mut socket).await?;
            match message["type"].as_str().unwrap_or_default() {
                "state" => state = message,
                "diff" => {
                    apply_patch(&mut state["view"], &message["patch"]);
                    ["seq", "status", "legal", "clocks"].into_iter().for_each(|key| state[key] = message[key].clone());
                }
                "offers" => {
                    let asked = message["offers"].as_array().into_iter().flatten();
                    for kind in asked.flat_map(|offer| serde_json::from_value::<OfferKind>(offer["kind"].clone())) {
                        send(&mut socket, &ClientMessage::Decline { match_id, kind }).await?;
                    }
                }
                "error" if ["unavailable", "bad_token"].iter().any(|code| message["code"] == *code) => {
                    return Err(Trouble::new(message["code"].as_str().unwrap_or_default(), &message["message"]));
                }
                _ => {}
            }
            if state["status"] == "finished" || state["status"] == "aborted" {
                let _ = say(format_args!("{match_id}: over, {}", state["view"]["result"]));
                return Ok(());
            }
            let Some(seq) = state["seq"].as_u64().filter(|_| state["legal"].is_array() && answered != state["seq"])
            else {
                continue;
            };
            answered = state["seq"].clone();
            let message = match self.choose(&state).await? {
                Some(action) => ClientMessage::Act { match_id, seq: seq as u32, action },
                None => ClientMessage::Resign { match_id },
            };
            send(&mut socket, &message).await?;
        }
    }

    /// A legal action, from a program that is started afresh after each fault; none once it has had too many.
    async fn choose(&mut self, state: &Value) -> Result<Option<String>, Trouble> {
        let Account { target, token, brain: maker } = &*self.account;
        let keys = ["match", "game", "options", "seat", "seq", "view", "legal", "clock", "clocks"];
        let mut turn: Value = keys.into_iter().map(|key| (key, state[key].clone())).collect();
        let entries: Entries = target.get(&format!("matches/{}/entries", self.id), token).await?;
        turn["entries"] = json!(entries.actions);
        while self.faults < FAULTS {
            let choose = async {
                let mut brain = match self.brain.take() {
                    Some(brain) => brain,
                    None => maker.start().await?,
                };
                let action = maker.choose(&mut brain, &turn).await?;
                let is_legal = state["legal"].as_array().is_some_and(|legal| legal.contains(&json!(action)));
                anyhow::ensure!(is_legal, "the program chose {action:?}, which is not legal");
                self.brain = Some(brain);
                Ok(action)
            };
            match choose.await {
                Ok(action) => return Ok(Some(action)),
                Err(fault) => eprintln!("igroteka: {}: {fault:#}", self.id),
            }
            self.faults += 1;
        }
        Ok(None)
    }
}
