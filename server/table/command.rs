//! What goes into a table, and what comes out.

use igroteka_engine::{Seat, SeatSet};
use igroteka_protocol::{AlertKind, Announcement, Level, OfferKind};
use serde::{Deserialize, Serialize};

use super::play::Step;
use super::{Draft, Logged, Notes, Occupant, Play, Progress, Summary};
use crate::base::identity::{Identity, PlayerKey};
use crate::base::time::Millis;

/// What a player asks of a table. It may cross to another node.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Command {
    Join {
        entropy: String,
        seat: Option<Seat>,
        rating: Option<i32>,
    },
    Leave,
    Start,
    Unseat {
        seat: Seat,
    },
    SeatBot {
        seat: Seat,
        level: Level,
        /// Only one that has no name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        step: Option<igroteka_engine::Step>,
    },
    Abort,
    /// `lag` is the round trip of the socket that it came by.
    Act {
        seq: u32,
        action: String,
        lag: Millis,
    },
    Resign,
    Claim,
    /// Leaves, cancels or resigns, whichever fits: the player is going for good.
    Withdraw,
    Offer {
        kind: OfferKind,
        seq: Option<u32>,
    },
    Decline {
        kind: OfferKind,
    },
    // The first release knows none of those below.
    ClaimSeat {
        seat: Seat,
    },
    GiveTime {
        seat: Seat,
    },
    /// Notes that a hint is about to be shown.
    UseHint {
        seq: u32,
    },
    /// A guest's seat goes to the account that they have signed in to.
    HandOver {
        to: Box<Identity>,
    },
    /// From a tournament whose organiser has set the result.
    Close,
}

impl Command {
    /// Whether every node must be upgraded before it can be carried out.
    pub fn is_new(&self) -> bool {
        matches!(
            self,
            Self::SeatBot { step: Some(_), .. }
                | Self::ClaimSeat { .. }
                | Self::GiveTime { .. }
                | Self::UseHint { .. }
                | Self::HandOver { .. }
        )
    }

    /// The `seq` that the sender last saw.
    pub fn seq(&self) -> Option<u32> {
        match *self {
            Self::Act { seq, .. } | Self::UseHint { seq } => Some(seq),
            Self::Offer { seq, .. } => seq,
            _ => None,
        }
    }
}

/// The circumstances of a command.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    pub now: Millis,
    /// How much of the time before `now` the running clock is not charged.
    pub lag: Millis,
    /// How long the bot to act has thought. That is all that it is charged.
    pub thought: Millis,
    /// Since when clocks have stood still, if the store is out of reach.
    pub stopped_at: Option<Millis>,
    /// The seats whose players have been away long enough for a claim, or after the end, to be left out of a rematch.
    pub gone: SeatSet,
}

pub(crate) enum Decision {
    /// All is already as asked.
    Nothing,

    Change(Box<Change>),
}

impl From<Change> for Decision {
    fn from(change: Change) -> Self {
        Self::Change(Box::new(change))
    }
}

/// A change to commit, and then to apply.
pub(crate) struct Change {
    pub progress: Progress,
    pub entry: Option<(Logged, Step)>,
    pub seats: Option<Vec<Option<Occupant>>>,
    pub started: Option<Play>,
    /// The entries that it starts with, if it is played on from a position.
    pub lead_in: Vec<Logged>,
    /// A table to make in the same commit.
    pub rematch: Option<Box<Draft>>,
    pub notes: Option<Notes>,
    /// What to tell the table, and single players, once it has been committed.
    pub announcement: Option<Announcement>,
    pub alerts: Vec<(PlayerKey, AlertKind)>,
}

impl Change {
    /// Whether it ends this match.
    pub fn ends(&self, summary: &Summary) -> bool {
        self.progress.status.is_over() && !summary.progress.status.is_over()
    }

    pub(super) fn to(progress: Progress) -> Self {
        let (entry, seats, started, lead_in, rematch, notes, announcement, alerts) = Default::default();
        Self { progress, entry, seats, started, lead_in, rematch, notes, announcement, alerts }
    }
}
