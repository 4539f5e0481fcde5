//! This node's standing with the store, which rooms read to know whether clocks may run.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI64, AtomicUsize};

use parking_lot::Mutex;

use crate::store::{NodeKey, STALL};
use crate::time::{self, Millis};

pub(crate) struct Lease {
    node: AtomicI64,
    renewed_at: AtomicI64,
    /// From when until when the store was out of reach, each time that it was.
    stalls: Mutex<Vec<(Millis, Millis)>>,
    stall_count: AtomicUsize,
}

impl Lease {
    pub fn new(node: NodeKey) -> Self {
        let renewed_at = time::now().into();
        Self { node: node.0.into(), renewed_at, stalls: Mutex::default(), stall_count: 0.into() }
    }

    pub fn node(&self) -> NodeKey {
        NodeKey(self.node.load(SeqCst))
    }

    /// When the store was last reached, if that is so long ago that clocks stand still.
    pub fn stopped_at(&self, now: Millis) -> Option<Millis> {
        Some(self.renewed_at.load(SeqCst)).filter(|renewed_at| now - renewed_at > STALL)
    }

    /// Notes a renewal, and says whether it ends a stall or changes the node's key.
    pub fn renewed(&self, node: NodeKey) -> bool {
        let now = time::now();
        let stall = self.stopped_at(now);
        // The stall is listed first, so that a room which sees clocks running has seen it too.
        if let Some(since) = stall {
            let mut stalls = self.stalls.lock();
            stalls.push((since, now));
            self.stall_count.store(stalls.len(), SeqCst);
        }
        let was = self.node.swap(node.0, SeqCst);
        self.renewed_at.store(now, SeqCst);
        stall.is_some() || was != node.0
    }

    pub fn stall_count(&self) -> usize {
        self.stall_count.load(SeqCst)
    }

    /// The stalls after the first `seen`.
    pub fn stalls_after(&self, seen: usize) -> Vec<(Millis, Millis)> {
        if self.stall_count() == seen { Vec::new() } else { self.stalls.lock().iter().skip(seen).copied().collect() }
    }
}
