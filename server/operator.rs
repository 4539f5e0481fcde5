//! The operator's changes to matches and players. Each is committed here, whether or not a server is
//! running, and a bulletin then tells those that are.

use anyhow::{Context, Result, bail};
use igroteka_protocol::{AbortReason, MatchId, PlayerKind};

use crate::cluster::Broadcast;
use crate::identity::Identity;
use crate::store::{Packed, Store, StoreError};
use crate::table::{self, Change, Command, Decision, Moment, Table};
use crate::{passwords, time};

/// How often to seize a match again that its node has claimed back in between.
const TRIES: usize = 20;

/// A player by their id, or by an account's name.
pub(crate) async fn find(store: &Store, named: &str) -> Result<Identity> {
    if let Ok(id) = named.parse()
        && let Some((key, profile)) = store.profile(id).await?
        && profile.player.kind != PlayerKind::Deleted
    {
        return Ok(Identity { key, player: profile.player });
    }
    let account = store.account(named).await?;
    Ok(account.with_context(|| format!("no player has the id, and no account the name, {named:?}"))?.who)
}

pub(crate) async fn close_match(store: &Store, id: MatchId) -> Result<()> {
    let close = |table: &Table, moment: &Moment| Some(table.aborted(AbortReason::Operator, moment));
    if !intervene(store, id, close).await? {
        bail!("match {id} is already over");
    }
    Ok(())
}

/// Shuts a player out and withdraws them from their open matches, giving how many those were.
pub(crate) async fn ban(store: &Store, who: &Identity) -> Result<usize> {
    let tokens = store.set_banned(who.key, true).await?;
    store.post_bulletin(&Broadcast::Revoked { player: who.key, tokens }).await?;
    let withdraw = |table: &Table, moment: &Moment| match table.decide(Some(who), &Command::Withdraw, moment) {
        Ok(Decision::Change(change)) => Some(*change),
        _ => None,
    };
    let mut left = 0;
    for id in store.open_matches(who.key).await? {
        left += usize::from(intervene(store, id, withdraw).await?);
    }
    Ok(left)
}

/// Sets an account's password, and signs it out everywhere.
pub(crate) async fn reset_password(store: &Store, who: &Identity, password: &str) -> Result<()> {
    if !who.has_account() {
        bail!("a guest has no password");
    }
    let tokens = store.set_password(who.key, &passwords::hash(password).await?, None).await?;
    Ok(store.post_bulletin(&Broadcast::Revoked { player: who.key, tokens }).await?)
}

/// Commits a change to a match that is not over, under a fence as any owner would, and says whether
/// there was one to make. A move that the match's node has not committed by then is refused.
async fn intervene(store: &Store, id: MatchId, decide: impl Fn(&Table, &Moment) -> Option<Change>) -> Result<bool> {
    for _ in 0..TRIES {
        let seized = store.seize(id).await?.zip(store.find_match(id).await?);
        let (fence, stored) = seized.with_context(|| format!("there is no match {id}"))?;
        // With no server running, the clocks stopped when the last one did.
        let moment = Moment { now: time::now(), stopped_at: Some(store.last_served().await?), ..Moment::default() };
        let log = match store.log(&stored.sheet).await {
            Err(StoreError::Damaged(_)) => Vec::new(),
            log => log?,
        };
        let table = (!stored.sheet.progress.status.is_over()).then(|| Table::live(stored.sheet, &log));
        let change = table.as_ref().and_then(|table| Some((table, decide(table, &moment)?)));
        let changed = change.is_some();
        if let Some((table, mut change)) = change {
            let replay = replay(table, &change)?;
            match store.commit(fence, &table.sheet, &mut change, replay, None).await {
                Err(StoreError::Fenced) => continue,
                committed => committed?,
            }
        }
        // Even with no change, its node must claim it again.
        store.post_bulletin(&Broadcast::Seized { match_id: id }).await?;
        return Ok(changed);
    }
    bail!("match {id} keeps changing; try again")
}

/// The frames of a match that this change ends.
fn replay(table: &Table, change: &Change) -> Result<Option<Packed>> {
    let Some(play) = table.play().filter(|_| change.progress.status.is_over()) else { return Ok(None) };
    let mut log = play.log.clone();
    log.extend(change.entry.as_ref().map(|(_, step)| (step.by, step.deed)));
    let (replay, _) = table::replay(&play.setup, play.seed, &log).ok().context("the match cannot be replayed")?;
    Ok(Some(Packed::new(&replay)?))
}
