//! A match's row may trail its log. An entry carries the turn and the deadline that it leads to, and the row is
//! written with it only if the sweep would otherwise miss the match: when a bot's turn begins or ends, or the row's
//! deadline has passed or would come too late. So the row's deadline can be early, and never late.
//!
//! But for the sweep, whatever reads `seq`, `turn`, `deadline`, `updated_at` or `version` joins the [`last_entry`].
//! Whatever puts a deadline off, or lets a match go, has the row [`catch_up`] first.

/// Joins the last entry of the match whose row is named `row`, as `e`, if the row trails it.
pub(super) fn last_entry(row: &str) -> String {
    format!("LEFT JOIN entries e ON e.match_key = {row}.key AND e.seq = ({})", last_seq(row))
}

/// A statement that brings rows up to their logs. It changes nothing that a reader sees. It can miss an entry
/// that is being committed, so before a match is let go its owner must have stopped, or been fenced off.
pub(super) fn catch_up(condition: &str) -> String {
    let last_seq = last_seq("matches");
    format!(
        "UPDATE matches SET (seq, turn, deadline, updated_at, version) = (
             SELECT e.seq, e.turn, e.deadline, e.at, matches.version + e.seq - matches.seq
             FROM entries e WHERE e.match_key = matches.key AND e.seq = ({last_seq})
         ) WHERE {condition} AND ({last_seq}) IS NOT NULL"
    )
}

fn last_seq(row: &str) -> String {
    format!(
        "SELECT seq FROM entries WHERE {row}.status = 'playing' AND match_key = {row}.key AND seq > {row}.seq
         AND turn IS NOT NULL ORDER BY seq DESC LIMIT 1"
    )
}
