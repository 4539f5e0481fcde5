//! What nodes say to each other. No seed, token or hidden face is among it: a node that mirrors a
//! match plays its entries itself. In a rolling deploy two releases exchange these, so only add to them.

use igroteka_engine::Seat;
use igroteka_protocol::{
    Alert, Announcement, ChatLine, Failure, MatchId, NoticeKind, Offer, PlayerId, Presence, TokenId, TournamentId,
};
use serde::{Deserialize, Serialize};

use crate::base::identity::{Identity, PlayerKey};
use crate::base::time::Millis;
use crate::store::NodeKey;
use crate::table::{Command, Logged};

/// What only a match's owner can do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Command(Command),
    /// A line that is not stored, as the first release has them.
    Chat(String),
    /// Read the match again: something about it has changed in the store.
    Refresh,
    /// A mirror says who is watching on its node. It repeats this for as long as it is open.
    Attend {
        node: NodeKey,
        seats: Vec<Seat>,
        spectators: u32,
        wants_chat: bool,
    },
    /// A line that has been stored.
    Said(Box<ChatLine>),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl Request {
    /// Whether carrying it out twice does no more than once.
    pub fn is_safe_to_repeat(&self) -> bool {
        !matches!(
            self,
            Self::Chat(_)
                | Self::Command(Command::Offer { seq: None, .. } | Command::GiveTime { .. } | Command::UseHint { .. })
        )
    }

    pub fn seq(&self) -> Option<u32> {
        if let Self::Command(command) = self { command.seq() } else { None }
    }
}

/// A request passed on to a match's owner.
#[derive(Serialize, Deserialize)]
pub(crate) struct Forward {
    pub match_id: MatchId,
    pub who: Option<Identity>,
    pub request: Request,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Response {
    /// This node cannot speak for the match. Whether the request took effect is not known.
    NotOwner,
    Answer {
        outcome: Result<Option<Seat>, Failure>,
        beacon: Beacon,
    },
}

/// How a match stands with its owner. A mirror that is at another version reads the store.
#[derive(Serialize, Deserialize)]
pub(crate) struct Beacon {
    pub version: i64,
    pub deadline: Option<Millis>,
    pub offers: Vec<Offer>,
    pub presence: Presence,
    /// For a mirror that has just opened, the chat so far.
    pub chat: Option<Vec<ChatLine>>,
}

/// From a match's owner to its mirrors.
#[derive(Serialize, Deserialize)]
pub(crate) enum News {
    /// `ratings` has each seat's rating and its change, if the entry ended a rated match.
    Entry {
        version: i64,
        logged: Logged,
        deadline: Option<Millis>,
        ratings: Vec<(i32, i32)>,
    },
    Beacon(Beacon),
    Chat(ChatLine),
    /// The store has something new that is no change to the match, such as a player's name.
    Refresh,
    Announcement(Announcement),
}

/// To all nodes: from one of them, or in a bulletin from an operator's command.
#[derive(Serialize, Deserialize)]
pub(crate) enum Broadcast {
    Notice {
        player: PlayerKey,
        match_id: MatchId,
        kind: NoticeKind,
    },
    Revoked {
        player: PlayerKey,
        tokens: Vec<TokenId>,
    },
    /// A player has blocked another, or lifted the block.
    Blocked {
        player: PlayerKey,
        other: PlayerId,
        is_blocked: bool,
    },
    /// The addresses that the player has sockets from are to take no newcomers.
    Barred {
        player: PlayerKey,
    },
    /// A node has gone, and its matches can be claimed.
    Freed,
    /// An operator's command has fenced off the match's owner, and may have changed the match.
    Seized {
        match_id: MatchId,
    },
    Alert {
        player: PlayerKey,
        alert: Alert,
    },
    /// A tournament has new events, or new lines of chat.
    Tournament {
        id: TournamentId,
    },
}
