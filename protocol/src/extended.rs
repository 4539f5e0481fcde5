//! How a released type gains members. Programs build those types by their fields, so they are frozen, and
//! what is new goes beside them.

use crate::{
    ChatLine, Diff, Ending, Export, Failure, Flaw, GalleryItem, Hint, HintExtras, MatchId, MatchInfo, MatchState,
    Message, NewMatch, Position, Preview, PushSubscription, Record, Seat, Seek, Step, Telling, TournamentId, is_false,
    is_zero, yes,
};

/// A match with its terms, as routes and lists give it.
pub type FullMatchInfo = Extended<MatchInfo, MatchExtras>;
/// A `state` with all its members.
pub type FullState = Extended<MatchState, MatchExtras>;
/// A `diff` with all its members.
pub type FullDiff = Extended<Diff, DiffExtras>;
/// A refusal over HTTP, with all its members.
pub type FullFailure = Extended<Failure, FailureExtras>;
/// A record with all its members.
pub type FullRecord = Extended<Record, MatchExtras>;
/// An export with all its members.
pub type FullExport = Extended<Export, ExportExtras>;
/// A table to make, with all that can be asked for.
pub type FullNewMatch = Extended<NewMatch, NewMatchExtras>;
/// A wish for an opponent, with all that can be asked for.
pub type FullSeek = Extended<Seek, SeekExtras>;
/// A hint with all its members.
pub type FullHint = Extended<Hint, HintExtras>;
/// A game of the gallery with all its members.
pub type FullGalleryItem = Extended<GalleryItem, GalleryExtras>;
/// A sample start with all its members.
pub type FullPreview = Extended<Preview, PreviewExtras>;

/// A released type and the members that it has gained. On the wire they are one object.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Extended<T, X> {
    #[serde(flatten)]
    pub extras: X,
    #[serde(flatten)]
    pub base: T,
}

impl<T, X> Extended<T, X> {
    pub fn new(base: T, extras: X) -> Self {
        Self { extras, base }
    }
}

/// The released type's schema, under its name, with the new members added.
impl<T: schemars::JsonSchema, X: schemars::JsonSchema> schemars::JsonSchema for Extended<T, X> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> std::borrow::Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(types: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let (mut schema, extras) = (T::json_schema(types), X::json_schema(types).to_value());
        if let Some(members) = schema.get_mut("properties").and_then(|members| members.as_object_mut()) {
            members.extend(extras["properties"].as_object().cloned().unwrap_or_default());
        }
        if let Some(required) = schema.get_mut("required").and_then(|names| names.as_array_mut()) {
            required.extend(extras["required"].as_array().cloned().unwrap_or_default());
        }
        schema
    }
}

wire! {
    /// More of a match.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct MatchExtras {
        pub origin: Origin,
        pub allows: Allows,
        /// Each seat's bot's step, if any of them is a step with no name. That seat's `bot` is the nearest name.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub steps: Vec<Option<Step>>,
        /// With time odds, each seat's time at the start, in place of the clock's `initial_ms`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub odds_ms: Vec<u32>,
        /// How many hints each seat has had, once any has.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub hints_used: Vec<u32>,
        /// In an aborted match, the seat that declined or aborted it. Where it `expired` in play, the seat that
        /// ran out of time or was gone before everyone had moved.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub aborted_by: Option<Seat>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tournament: Option<TournamentId>,
        /// In a tournament that has rounds, which this is in.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub round: Option<u32>,
        /// While a tournament's table waits, when those who have not joined it forfeit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub join_by: Option<i64>,
        /// The server chose the deal, for this table and others. The players' entropy had no say in it.
        #[serde(default, skip_serializing_if = "is_false")]
        pub shared_deal: bool,
        /// Another table with this deal has not ended, so there is no record yet. If the deal has secrets, only
        /// this table's players get its view, its moves and its chat.
        #[serde(default, skip_serializing_if = "is_false")]
        pub sealed: bool,
        /// In a friendly match of two legs, 1 or 2. The second is the first's `rematch`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub leg: Option<u8>,
        /// In the second leg, the first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub first_leg: Option<MatchId>,
        /// How many takebacks there have been. Over HTTP it may lag until the match is over.
        #[serde(default, skip_serializing_if = "is_zero")]
        pub takebacks_used: u32,
        /// It began from a position that its maker chose, and so many of its entries were played before that.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub begun_at: Option<u32>,
        /// The server chose a deal that its solver could solve.
        #[serde(default, skip_serializing_if = "is_false")]
        pub solvable: bool,
        /// The game's name with its variant's. Missing, like the goal, if this release does not know the rules.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub title: Option<Message>,
        /// What the players are to achieve under the options in force.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub goal: Option<Message>,
        /// With a `result`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub ending: Option<Ending>,
    }

    /// More of a `diff`.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct DiffExtras {
        #[serde(flatten)]
        pub telling: Telling,
        /// With the entry that ends the match.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub ending: Option<Ending>,
    }

    /// More of a refusal.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct FailureExtras {
        /// Where `message` names options as a program writes them, the same in the words of a form.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub for_players: Option<Message>,
    }

    /// Where a match came from.
    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Origin {
        /// A player made it, and is its host.
        #[default]
        Table,
        /// The server made it for players who had asked for an opponent, or agreed to a rematch.
        Pairing,
        /// A tournament made it.
        Tournament,
        /// It is a player's attempt at the deal of a day, and is sealed until that day ends.
        Daily,
        /// An origin from a later release.
        #[serde(other)]
        #[schemars(skip)]
        Other,
    }

    /// What a match's terms allow.
    #[derive(Copy, Eq, Default)]
    #[non_exhaustive]
    pub struct Allows {
        /// Calling it off, until everyone has moved.
        pub abort: bool,
        pub takebacks: bool,
        pub hints: bool,
        /// Giving an opponent more time.
        pub gifts: bool,
        /// In a patience, takebacks that undo a card being shown too.
        #[serde(default, skip_serializing_if = "is_false")]
        pub free_undo: bool,
        /// Asking the coach.
        #[serde(default, skip_serializing_if = "is_false")]
        pub coach: bool,
    }

    /// More of a table to make.
    #[non_exhaustive]
    pub struct NewMatchExtras {
        /// Bots by their steps on the ladder. If there are any, they take the place of `bots`.
        #[serde(default)]
        pub steps: Vec<Step>,
        /// With false, nobody may have hints. A rated table never has them.
        #[serde(default = "yes")]
        pub hints: bool,
        /// Time odds at a casual table of two: each seat's time at the start, in place of the clock's
        /// `initial_ms`. With `"seat": "random"`, the first is the creator's.
        #[serde(default)]
        pub odds_ms: Vec<u32>,
        /// With 2, a second match follows on the same deal with the seats swapped. The options must leave no
        /// hidden face, stock or die.
        #[serde(default)]
        pub legs: Option<u8>,
        /// With `"sit": false`, the names of accounts to keep seats for, by seat. Each gets a `challenge` notice.
        #[serde(default)]
        pub players: Vec<Option<String>>,
        /// Play on from this position, against bots or alone. It gives the options and the seats.
        #[serde(default)]
        pub from: Option<Position>,
        /// In a patience, have the server choose a deal that its solver can solve.
        #[serde(default)]
        pub solvable: bool,
        /// Against bots, allow asking the coach. The result then counts as helped.
        #[serde(default)]
        pub coach: bool,
    }

    /// More of a bot to seat.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct SeatBotExtras {
        /// Its step on the ladder, which takes the place of `level`.
        #[serde(default)]
        pub step: Option<Step>,
    }

    /// More of a wish for an opponent.
    #[non_exhaustive]
    pub struct SeekExtras {
        /// A casual match has hints only if both players will have them.
        #[serde(default = "yes")]
        pub hints: bool,
    }

    /// More of a sample start.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct PreviewExtras {
        /// Whether these options and seats allow two legs on one deal.
        pub two_legs: bool,
        /// As a match with these options has them.
        pub title: Message,
        pub goal: Message,
        /// Whether a face is hidden, or a stock or a die is to come.
        #[serde(default)]
        pub has_secrets: bool,
        /// Whether this is a patience whose solvable deals are quickly found.
        #[serde(default)]
        pub solvable: bool,
        /// What bots have found wrong with this variant, for as few seats as it takes.
        #[serde(default)]
        pub flaws: Vec<Flaw>,
    }

    /// What bots have measured of a game as first described.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct GalleryExtras {
        /// How much there is to decide in a match, from 1 to 3.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub difficulty: Option<u8>,
        /// How much luck counts, from 0 for none to 3.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub luck: Option<u8>,
        /// How many puzzles it has.
        #[serde(default)]
        pub puzzles: u32,
    }

    /// More of an export.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct ExportExtras {
        /// What the player has said that is still kept.
        pub chat: Vec<ExportedLine>,
        /// Those that they have entered or organised.
        pub tournaments: Vec<TournamentId>,
        /// The browsers that take their pushes.
        pub push: Vec<PushSubscription>,
        #[serde(default)]
        pub blocks: Vec<crate::Block>,
        /// Those that they have made, and those about them.
        #[serde(default)]
        pub reports: Vec<crate::PlayerReport>,
        /// Their lines that are kept with anyone's reports.
        #[serde(default)]
        pub quoted_chat: Vec<ChatLine>,
        #[serde(default)]
        pub recovery_code: crate::RecoveryCode,
        #[serde(default)]
        pub progress: crate::PlayerProgress,
        /// Their first answers to puzzles.
        #[serde(default)]
        pub puzzles: Vec<crate::PuzzleInfo>,
    }

    /// A line of chat, with its table or its tournament.
    #[non_exhaustive]
    pub struct ExportedLine {
        #[serde(rename = "match", default, skip_serializing_if = "Option::is_none")]
        pub match_id: Option<MatchId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tournament: Option<TournamentId>,
        #[serde(flatten)]
        pub line: ChatLine,
    }
}

impl Default for NewMatchExtras {
    fn default() -> Self {
        let (steps, odds_ms, legs, players, from, solvable, coach) = Default::default();
        Self { steps, hints: true, odds_ms, legs, players, from, solvable, coach }
    }
}

impl Default for SeekExtras {
    fn default() -> Self {
        Self { hints: true }
    }
}

impl ExportedLine {
    pub fn new(line: ChatLine) -> Self {
        Self { match_id: None, tournament: None, line }
    }
}
