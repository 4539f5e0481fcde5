//! A match's terms, seats and progress: all that is kept of it but its log and its frames.

use igroteka_engine::{Seat, Seed, Setup, State};
use igroteka_protocol::{
    AbortReason, ChatLine, Clock, Entry, Extended, FullMatchInfo, MatchExtras, MatchId, MatchInfo, OptionMap, Outcome,
    Sitter, Status, Visibility,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Bot, Dealing, Leg, NoShow, Notes, Policy, Unknown, clock};
use crate::base::identity::{Identity, PlayerKey};
use crate::base::limits;
use crate::base::time::Millis;

/// A match's key in the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MatchKey(pub i64);

/// A match's row and its seats. It holds the server's seed, so it has no `Debug` and no `Serialize`.
#[derive(Clone)]
pub(crate) struct Summary {
    pub key: MatchKey,
    pub terms: Terms,
    pub seats: Vec<Option<Occupant>>,
    pub progress: Progress,
    pub notes: Notes,
    /// Another table with its deal has not ended.
    pub is_sealed: bool,
    /// How many changes have been committed.
    pub version: i64,
}

/// What is fixed when a table is made.
#[derive(Clone)]
pub(crate) struct Terms {
    pub id: MatchId,
    pub game: String,
    pub revision: u32,
    pub options: OptionMap,
    pub visibility: Visibility,
    pub rated: bool,
    pub clock: Option<Clock>,
    /// Each seat's time at the start, where they differ.
    pub odds: Vec<u32>,
    pub server_seed: [u8; 32],
    pub insecure: bool,
    pub host: Option<Identity>,
    pub policy: Policy,
    pub created_at: Millis,
}

/// How far a match has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    pub status: Status,
    pub seq: u32,
    pub turn: Option<Seat>,
    /// When the running clock reaches zero; with none running, when the table expires.
    pub deadline: Option<Millis>,
    pub result: Option<Outcome>,
    pub aborted: Option<AbortReason>,
    pub rematch: Option<MatchId>,
    pub ended_at: Option<Millis>,
}

/// Who has a seat: a player, a bot, or a bot standing in for a player.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Occupant {
    pub who: Option<Identity>,
    pub bot: Option<Bot>,
    pub reserved: bool,
    pub entropy: String,
    pub rating: Option<i32>,
    pub rating_change: Option<i32>,
    /// The player has been banned, or has deleted their data.
    pub is_barred: bool,
}

/// An entry of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Logged {
    pub seq: u32,
    pub by: Seat,
    pub action: String,
    pub at: Millis,
    /// Each seat's time after the entry; empty in an untimed match.
    pub clocks: Vec<u32>,
}

impl Logged {
    pub fn entry(&self) -> Entry {
        Entry { seq: self.seq, by: self.by, action: self.action.clone() }
    }
}

impl Occupant {
    pub fn bot(bot: impl Into<Bot>) -> Self {
        Self { bot: Some(bot.into()), ..Self::default() }
    }

    pub fn reserved_for(who: Identity) -> Self {
        Self { who: Some(who), reserved: true, ..Self::default() }
    }

    pub fn key(&self) -> Option<PlayerKey> {
        self.who.as_ref().map(|who| who.key)
    }
}

impl Progress {
    pub(super) fn going(status: Status, seq: u32, turn: Option<Seat>, deadline: Millis) -> Self {
        Self { status, seq, turn, deadline: Some(deadline), result: None, aborted: None, rematch: None, ended_at: None }
    }

    pub(super) fn ended(status: Status, seq: u32, now: Millis) -> Self {
        Self { deadline: None, ended_at: Some(now), ..Self::going(status, seq, None, now) }
    }

    /// A match whose game has come to this state.
    pub(super) fn at(state: &State, clocks: &[u32], seq: u32, now: Millis) -> Self {
        match state.turn() {
            None => Self { result: state.result(), ..Self::ended(Status::Finished, seq, now) },
            turn => Self::going(Status::Playing, seq, turn, clock::deadline(clocks, turn, now)),
        }
    }

    /// The bot that is to act, if one is.
    pub fn bot_to_act(&self, seats: &[Option<Occupant>]) -> Option<Bot> {
        seats.get(self.turn?.index())?.as_ref()?.bot
    }
}

impl Terms {
    pub fn seed_hash(&self) -> String {
        hex::encode(Sha256::digest(self.server_seed))
    }

    /// The match's seed, once these seats are all filled.
    pub fn seed(&self, seats: &[Option<Occupant>]) -> Seed {
        Seed::derive(&self.server_seed, seats.iter().map(|seat| seat.as_ref().map_or("", |it| &it.entropy)))
    }

    pub fn is_by_days(&self) -> bool {
        matches!(self.clock, Some(Clock::Days { .. }))
    }
}

impl Summary {
    /// The game, under the match's own revision of the rules.
    pub fn setup(&self) -> Result<Setup, Unknown> {
        let Terms { game, options, revision, .. } = &self.terms;
        super::setup_under(*revision, game, options, self.seats.len() as u8).map_err(|_| Unknown)
    }

    pub fn occupants(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        (0..).zip(&self.seats).filter_map(|(seat, occupant)| Some((Seat(seat), occupant.as_ref()?)))
    }

    /// The players who have seats, or with none, the host.
    pub fn people(&self) -> impl Iterator<Item = PlayerKey> {
        let seated = || self.occupants().filter_map(|(_, occupant)| occupant.key());
        seated().chain(self.terms.host.as_ref().map(|host| host.key).filter(|_| seated().next().is_none()))
    }

    /// The seats that are kept for players who have yet to join.
    pub fn reserved(&self) -> impl Iterator<Item = Seat> {
        self.occupants().filter(|(_, occupant)| occupant.reserved).map(|(seat, _)| seat)
    }

    /// Whether those without a seat may know nothing of it but names, clocks and the result.
    pub fn is_veiled(&self) -> bool {
        self.is_sealed && self.terms.policy.deal == Dealing::Veiled
    }

    /// What each seat added to the seed.
    pub fn entropy(&self) -> Vec<String> {
        self.seats.iter().map(|seat| seat.as_ref().map(|it| it.entropy.clone()).unwrap_or_default()).collect()
    }

    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats.get(seat.index())?.as_ref()
    }

    pub fn seat_of(&self, player: PlayerKey) -> Option<Seat> {
        self.occupants().find(|(_, occupant)| occupant.key() == Some(player)).map(|(seat, _)| seat)
    }

    /// Whether a clock is running.
    pub fn is_ticking(&self) -> bool {
        self.terms.clock.is_some() && self.progress.status == Status::Playing
    }

    /// How long the table may wait with none of its players there.
    pub(super) fn waiting_time(&self) -> Millis {
        if let Some(fixture) = self.terms.policy.tournament {
            return fixture.no_show_ms.into();
        }
        let host = self.terms.host.as_ref().map(|host| host.key);
        let is_challenge = self.occupants().any(|(_, occupant)| occupant.reserved && occupant.key() != host);
        match self.terms.policy.no_show {
            NoShow::CallsOff if !self.terms.is_by_days() => limits::ARRANGED_TABLE_LIFE,
            _ if is_challenge || self.terms.is_by_days() || self.terms.visibility == Visibility::Link => {
                limits::PATIENT_TABLE_LIFE
            }
            _ => limits::OPEN_TABLE_LIFE,
        }
    }

    /// What a player says, as a line of this table's chat.
    pub fn line(&self, who: &Identity, text: String, at: Millis) -> ChatLine {
        let seat = self.seat_of(who.key);
        ChatLine {
            from: who.player.clone(),
            seat,
            text,
            at,
            aside: seat.is_none() && self.progress.status == Status::Playing,
        }
    }

    pub fn full_info(&self, reader: Option<PlayerKey>) -> FullMatchInfo {
        Extended::new(self.info(reader), self.extras())
    }

    pub fn extras(&self) -> MatchExtras {
        let (policy, setup) = (&self.terms.policy, self.setup().ok());
        let bots = || self.seats.iter().map(|seat| seat.as_ref()?.bot);
        let has_steps = bots().flatten().any(|bot| bot.step.is_some());
        filled!(MatchExtras {
            title: setup.as_ref().map(Setup::title),
            goal: setup.as_ref().map(Setup::goal),
            ending: self.ending(setup.as_ref()),
            steps: bots().filter(|_| has_steps).map(|bot| bot?.strength()).collect(),
            origin: policy.origin,
            allows: policy.allows,
            odds_ms: self.terms.odds.clone(),
            hints_used: self.notes.hints.clone(),
            aborted_by: self.notes.aborted_by,
            tournament: policy.tournament.map(|fixture| fixture.id),
            round: policy.tournament.map(|fixture| fixture.round).filter(|&round| round > 0),
            join_by: policy.tournament.and(self.progress.deadline).filter(|_| self.progress.status == Status::Waiting),
            shared_deal: !policy.deal.is_own(),
            sealed: self.is_sealed,
            takebacks_used: self.notes.takebacks,
            begun_at: policy.begun_at,
            solvable: policy.solvable,
            leg: policy.leg.map(|leg| if leg == Leg::First { 1 } else { 2 }),
            first_leg: if let Some(Leg::Second { first }) = policy.leg { Some(first) } else { None },
        })
    }

    /// What a reader may know. Only the players learn of a rematch, as its link is theirs to give.
    pub fn info(&self, reader: Option<PlayerKey>) -> MatchInfo {
        let Self { terms, progress, .. } = self;
        let sitter = |occupant: &Occupant| Sitter {
            player: occupant.who.as_ref().map(|who| who.player.clone()),
            bot: occupant.bot.map(|bot| bot.level),
            reserved: occupant.reserved,
            rating: occupant.rating,
            rating_change: occupant.rating_change,
        };
        MatchInfo {
            id: terms.id,
            game: terms.game.clone(),
            revision: terms.revision,
            options: terms.options.clone(),
            status: progress.status,
            seq: progress.seq,
            seats: self.seats.len() as u8,
            players: self.seats.iter().map(|seat| seat.as_ref().map(sitter)).collect(),
            host: terms.host.as_ref().map(|host| host.player.id),
            visibility: terms.visibility,
            rated: terms.rated,
            clock: terms.clock,
            seed_hash: terms.seed_hash(),
            insecure: terms.insecure,
            turn: progress.turn,
            result: progress.result.clone(),
            aborted: progress.aborted,
            rematch: progress.rematch.filter(|_| reader.and_then(|key| self.seat_of(key)).is_some()),
            created_at: terms.created_at,
            ended_at: progress.ended_at,
        }
    }
}
