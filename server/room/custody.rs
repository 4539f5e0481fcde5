//! Taking a match from the store, losing it, and giving it back, with no clock charged for the gaps.

use igroteka_protocol::{ErrorCode, Failure, PlayerKind};

use super::mirror::Mirror;
use super::{Role, Room};
use crate::lease::Lease;
use crate::refusal;
use crate::store::{Fence, Store, StoreError, Stored};
use crate::table::{Sheet, Table};
use crate::time::{self, Millis};

const RETRY: Millis = 250;
/// How long a clock waits for an action that the store refused to be sent again.
const HOLD: Millis = 5000;

/// The time during which this match could not be played.
pub(super) struct Downtime {
    stalls_seen: usize,
    /// When the node lost the store or the other nodes, if it has.
    node_stopped_at: Option<Millis>,
    /// When this room lost the match, if it has.
    adrift_since: Option<Millis>,
    /// After a commit that failed: until when the clock waits for the next try, and at which `seq`.
    hold: Option<(Millis, u32)>,
    /// These overlap, and no moment is given back twice.
    credited_until: Millis,
}

impl Downtime {
    pub fn new(lease: &Lease) -> Self {
        let stalls_seen = lease.stall_count();
        Self { stalls_seen, node_stopped_at: None, adrift_since: None, hold: None, credited_until: 0 }
    }

    pub fn stopped_at(&self) -> Option<Millis> {
        let since = self.node_stopped_at.into_iter().chain(self.adrift_since).min();
        since.map(|at| at.max(self.credited_until)).or(self.hold.map(|_| self.credited_until))
    }

    pub fn end_hold(&mut self) {
        self.hold = None;
    }

    fn hold_has_lapsed(&self) -> bool {
        self.adrift_since.is_none() && self.hold.is_some_and(|(until, _)| until <= time::now())
    }

    /// Notes that the match was lost at `since`, or earlier if its clock has not run in between.
    fn lose(&mut self, since: Millis) {
        self.adrift_since = Some(if self.hold.is_some() { since.min(self.credited_until) } else { since });
    }

    fn credit(&mut self, table: Option<&mut Table>, since: Millis, until: Millis) {
        if let Some(table) = table {
            table.credit(since.max(self.credited_until), until);
        }
        self.credited_until = self.credited_until.max(until);
    }
}

impl Room {
    /// Whether `recheck` would find nothing to do.
    pub(super) fn is_settled(&self) -> bool {
        let lease = &self.app.lease;
        let holds = match self.role {
            Role::Owner { node, .. } => node == lease.node(),
            Role::Mirror(_) | Role::Void(_) => true,
            Role::Adrift { .. } => false,
        };
        holds
            && lease.stopped_at(time::now()) == self.downtime.node_stopped_at
            && lease.stall_count() == self.downtime.stalls_seen
            && !self.downtime.hold_has_lapsed()
    }

    /// Catches up with the node's lease, and takes the match again if it has been lost.
    pub(super) async fn recheck(&mut self) {
        let stopped_at = self.app.lease.stopped_at(time::now());
        let stalls = self.app.lease.stalls_after(self.downtime.stalls_seen);
        let hold_has_lapsed = self.downtime.hold_has_lapsed();
        let clocks_changed = hold_has_lapsed || !stalls.is_empty() || stopped_at != self.downtime.node_stopped_at;
        self.downtime.node_stopped_at = stopped_at;
        if hold_has_lapsed {
            self.downtime.credit(self.table.as_mut(), 0, time::now());
            self.downtime.end_hold();
        }
        self.downtime.stalls_seen += stalls.len();
        for (since, until) in stalls {
            self.downtime.credit(self.table.as_mut(), since, until);
            self.attendance.forgive(until);
        }
        match self.role {
            Role::Owner { node, .. } if node != self.app.lease.node() => self.acquire().await,
            Role::Adrift { retry_at, .. } if retry_at <= time::now() => self.acquire().await,
            _ if clocks_changed => self.show_clocks(),
            _ => {}
        }
    }

    /// Claims the match, or follows the node that has it, and brings the watchers up to date.
    pub(super) async fn acquire(&mut self) {
        match self.try_acquire().await {
            Ok(()) => self.move_on().await,
            Err(why) if why.code == ErrorCode::Unavailable => self.drift(why),
            Err(why) => {
                self.audience.turn_all_away(self.id, &why);
                self.role = Role::Void(why);
            }
        }
    }

    /// Lets go of a match whose state in the store is not known.
    pub(super) fn drift(&mut self, why: Failure) {
        let now = time::now();
        self.role = Role::Adrift { why, retry_at: now + RETRY };
        self.thinking = None;
        if self.downtime.adrift_since.is_none() {
            self.downtime.lose(now);
            self.show_clocks();
        }
    }

    /// As `drift`, after a commit that began at `since` has failed.
    pub(super) fn drift_since(&mut self, since: Millis, error: StoreError) -> Failure {
        // Another node has the match, and its clocks are that node's to keep.
        let is_taken = matches!(error, StoreError::Fenced);
        if is_taken {
            (self.downtime.adrift_since, self.downtime.hold) = (None, None);
        } else {
            self.downtime.lose(since);
            self.downtime.hold = self.table.as_ref().map(|table| (Millis::MAX, table.sheet.progress.seq));
        }
        let why = Failure::from(error);
        self.role = Role::Adrift { why: why.clone(), retry_at: if is_taken { 0 } else { time::now() + RETRY } };
        self.thinking = None;
        if !is_taken {
            self.show_clocks();
        }
        why
    }

    async fn try_acquire(&mut self) -> Result<(), Failure> {
        let app = self.app.clone();
        // One wait for a store that is down is enough. The lease will tell when it is back.
        if self.downtime.adrift_since.is_some() && app.lease.has_lost_the_store(time::now()) {
            return Err(refusal::unavailable());
        }
        let node = app.lease.node();
        let fence = app.store.claim(self.id, node).await?;
        let found = app.store.find_match(self.id).await;
        if let (Err(StoreError::Damaged(_)), Some(fence)) = (&found, fence) {
            app.store.set_aside(fence).await?;
        }
        let Stored { sheet, owner } = found?.ok_or_else(refusal::no_such_match)?;
        if sheet.is_from_the_future() && !sheet.progress.status.is_over() {
            if let Some(fence) = fence {
                app.store.release(fence, sheet.progress.deadline).await?;
            }
            refuse!(
                Unavailable,
                "this match needs a newer release of the server",
                "для этой партии нужен сервер поновее"
            );
        }
        let role = match (fence, owner, &app.cluster) {
            (Some(fence), ..) => Role::Owner { node, fence },
            (None, Some(owner), Some(cluster)) if owner != node => Role::Mirror(
                Mirror::of(owner, &mut self.role, cluster, self.id).await.ok_or_else(refusal::unavailable)?,
            ),
            _ => return Err(refusal::unavailable()),
        };
        let is_new_owner = fence.is_some() && !matches!(self.role, Role::Owner { .. });
        let mut is_news = self.take_in(sheet).await?;
        self.role = role;
        if let Some(since) = self.downtime.adrift_since.take() {
            self.come_back(since, fence).await;
            is_news = true;
        }
        if fence.is_none() {
            self.downtime.end_hold();
        }
        if is_new_owner {
            self.attendance.forgive(time::now());
        }
        if is_news || is_new_owner {
            self.show_all();
        }
        Ok(())
    }

    /// Gives back the time since the match was lost. If the commit that failed proves not to have
    /// been made, the clock waits a little longer, for the player to send it again.
    async fn come_back(&mut self, since: Millis, fence: Option<Fence>) {
        let now = time::now();
        self.downtime.credit(self.table.as_mut(), since, now);
        let Some(sheet) = self.table.as_ref().map(|table| &table.sheet) else { return };
        let hold = self.downtime.hold.filter(|&(_, seq)| seq == sheet.progress.seq && sheet.is_ticking());
        self.downtime.hold = hold.map(|(_, seq)| (now + HOLD, seq));
        if let Some(fence) = fence.filter(|_| sheet.is_ticking()) {
            // Only a node that takes over needs this, and the next entry would tell it too.
            let _ = self.app.store.put_off(fence, sheet.progress.deadline).await;
        }
    }

    /// Brings the table to what the store has, and says whether that changed it.
    pub(super) async fn take_in(&mut self, sheet: Sheet) -> Result<bool, Failure> {
        // A deleted player's words go with their name.
        let players = sheet.occupants().filter_map(|(_, occupant)| occupant.who.as_ref());
        for deleted in players.filter(|who| who.player.kind == PlayerKind::Deleted) {
            self.chat.retain(|line| line.from.id != deleted.player.id);
        }
        if let Some(table) = self.table.as_mut().filter(|table| table.sheet.version == sheet.version) {
            let is_put_off = sheet.progress.deadline > table.sheet.progress.deadline;
            table.sheet.progress.deadline = table.sheet.progress.deadline.max(sheet.progress.deadline);
            return Ok(std::mem::replace(&mut table.sheet.seats, sheet.seats) != table.sheet.seats || is_put_off);
        }
        self.table = Some(load(&self.app.store, sheet).await?);
        Ok(true)
    }

    /// Gives the match up as the room closes. Should that fail, this node can still claim it again.
    pub(super) async fn release(&mut self) {
        if let (Role::Owner { fence, .. }, Some(table)) = (&self.role, &self.table)
            && let Err(error) = self.app.store.release(*fence, table.sheet.progress.deadline).await
        {
            tracing::debug!(%error, "the match could not be released");
        }
    }
}

async fn load(store: &Store, sheet: Sheet) -> Result<Table, Failure> {
    let log = match store.log(&sheet).await {
        // A log that falls short of its match's `seq` is found out, and the match aborted as damaged.
        Err(StoreError::Damaged(_)) => Vec::new(),
        log => log?,
    };
    if sheet.progress.status.is_over() {
        let replay = store.replay(sheet.key).await?.unwrap_or_default();
        return Ok(Table::over(sheet, &log, &replay));
    }
    Ok(Table::live(sheet, &log))
}
