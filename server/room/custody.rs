//! Taking a match from the store, losing it, and giving it back, with no clock charged for the gaps.

use igroteka_protocol::{ErrorCode, Failure, PlayerKind};

use super::mirror::Mirror;
use super::{Role, Room};
use crate::lease::Lease;
use crate::refusal;
use crate::store::{Store, StoreError, Stored};
use crate::table::{Sheet, Table};
use crate::time::{self, Millis};

const RETRY: Millis = 250;

/// The time during which this match could not be played.
pub(super) struct Downtime {
    stalls_seen: usize,
    /// When the node lost the store, if it has.
    node_stopped_at: Option<Millis>,
    /// When this room lost the match, if it has.
    adrift_since: Option<Millis>,
    /// The two overlap, and no moment is given back twice.
    credited_until: Millis,
}

impl Downtime {
    pub fn new(lease: &Lease) -> Self {
        Self { stalls_seen: lease.stall_count(), node_stopped_at: None, adrift_since: None, credited_until: 0 }
    }

    pub fn stopped_at(&self) -> Option<Millis> {
        self.node_stopped_at.into_iter().chain(self.adrift_since).min().map(|at| at.max(self.credited_until))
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
    }

    /// Catches up with the node's lease, and takes the match again if it has been lost.
    pub(super) async fn recheck(&mut self) {
        let stopped_at = self.app.lease.stopped_at(time::now());
        let stalls = self.app.lease.stalls_after(self.downtime.stalls_seen);
        let clocks_changed = !stalls.is_empty() || stopped_at != self.downtime.node_stopped_at;
        self.downtime.node_stopped_at = stopped_at;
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
            self.downtime.adrift_since = Some(now);
            self.show_clocks();
        }
    }

    /// As `drift`, after a commit that began at `since` has failed.
    pub(super) fn drift_since(&mut self, since: Millis, error: StoreError) -> Failure {
        // Another node has the match, and its clocks are that node's to keep.
        let is_taken = matches!(error, StoreError::Fenced);
        self.downtime.adrift_since = (!is_taken).then_some(since);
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
        if self.downtime.adrift_since.is_some() && app.lease.stopped_at(time::now()).is_some() {
            return Err(refusal::unavailable());
        }
        let node = app.lease.node();
        let fence = app.store.claim(self.id, node).await?;
        let Stored { sheet, owner } = app.store.find_match(self.id).await?.ok_or_else(refusal::no_such_match)?;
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
            self.downtime.credit(self.table.as_mut(), since, time::now());
            is_news = true;
        }
        if is_new_owner {
            self.attendance.forgive(time::now());
        }
        if is_news || is_new_owner {
            self.show_all();
        }
        Ok(())
    }

    /// Brings the table to what the store has, and says whether that changed it.
    pub(super) async fn take_in(&mut self, sheet: Sheet) -> Result<bool, Failure> {
        // A deleted player's words go with their name.
        let players = sheet.occupants().filter_map(|(_, occupant)| occupant.who.as_ref());
        for deleted in players.filter(|who| who.player.kind == PlayerKind::Deleted) {
            self.chat.retain(|line| line.from.id != deleted.player.id);
        }
        if let Some(table) = self.table.as_mut().filter(|table| table.sheet.version == sheet.version) {
            table.sheet.progress.deadline = table.sheet.progress.deadline.max(sheet.progress.deadline);
            return Ok(std::mem::replace(&mut table.sheet.seats, sheet.seats) != table.sheet.seats);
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
