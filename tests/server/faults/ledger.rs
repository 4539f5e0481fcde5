//! All that the clients sent and heard, to be held against the stored records at the end.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use igroteka_engine::apply_patch;

use crate::support::*;

#[derive(Default)]
pub struct Ledger(HashMap<String, Account>);

/// One match, by `seq`.
#[derive(Default)]
pub struct Account {
    /// Each action that was sent, with the `seq` that it would get.
    sent: BTreeSet<(u64, String)>,
    diffs: BTreeMap<u64, Value>,
    /// By `seq` and seat, whether a `state` gave it or patches built it.
    views: BTreeMap<(u64, Option<u64>), Value>,
}

impl Account {
    pub fn note_action(&mut self, seq: u64, action: &str) {
        self.sent.insert((seq + 1, action.into()));
    }

    pub fn note_diff(&mut self, diff: &Value) {
        let entry = json!({ "seq": diff["seq"], "by": diff["by"], "action": diff["action"] });
        let first = self.diffs.entry(number(&diff["seq"])).or_insert_with(|| entry.clone());
        assert_eq!(*first, entry, "{} has two histories", diff["match"]);
    }

    pub fn note_view(&mut self, seq: u64, seat: Option<u64>, view: &Value) {
        assert_eq!(self.views.entry((seq, seat)).or_insert_with(|| view.clone()), view, "two views of seq {seq}");
    }

    fn check(&self, record: &Value) {
        let (id, actions, frames) = (&record["id"], items(&record["actions"]), &record["frames"]);
        for (&seq, heard) in &self.diffs {
            assert_eq!(actions.get(seq as usize - 1), Some(heard), "{id} lost an entry");
        }
        for (seq, entry) in (1..).zip(actions) {
            let action = text(&entry["action"]);
            assert_eq!(entry["seq"], seq);
            assert!(action == "resign" || self.sent.contains(&(seq, action)), "nobody sent {entry} in {id}");
        }
        for (&(seq, seat), heard) in &self.views {
            let own = seat.and_then(|seat| frames["seats"].get(seat as usize));
            let track = items(own.or(frames.get("spectators")).unwrap_or(&frames["all"]));
            let mut stored = Value::Null;
            track[..=seq as usize].iter().for_each(|patch| apply_patch(&mut stored, patch));
            assert_eq!(*heard, stored, "seat {seat:?} saw something else at seq {seq} of {id}");
        }
    }
}

impl Ledger {
    pub fn of(&mut self, id: &str) -> &mut Account {
        self.0.entry(id.into()).or_default()
    }

    /// Finds every diff and view in the records, once and in order, and tells how many there were.
    pub async fn audit(&self, reader: &Client) -> String {
        for (id, account) in &self.0 {
            account.check(&reader.read(id, "record").await.ok());
            assert_eq!(reader.read(id, "verification").await.ok()["verdict"], "verified");
        }
        let diffs: usize = self.0.values().map(|account| account.diffs.len()).sum();
        assert!(diffs > 0, "nothing was played");
        format!("{} matches, {diffs} entries heard, none lost", self.0.len())
    }
}
