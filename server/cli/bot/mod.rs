//! `igroteka bot`: a program's account on a server, played by another program.

mod brain;
mod seat;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args;
use futures_util::StreamExt;
use igroteka_protocol::{
    FullMatchInfo, MatchId, Page, Player, PlayerKind, ServerMessage, TournamentId, TournamentInfo,
};
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio_tungstenite::tungstenite::Message;

use super::say;
use super::target::{Stream, Target, Trouble};
use brain::Maker;

/// How long it waits before it tries a server again.
const PAUSE: Duration = Duration::from_secs(2);
const LOOK_FOR_TOURNAMENTS: Duration = Duration::from_secs(30);

#[derive(Args)]
#[command(
    after_help = "The account must be marked as a program's. docs/engines.md has the lines that a program reads \
                        and writes.\n\nExamples:\n  \
                        IGROTEKA_TOKEN=… igroteka bot http://127.0.0.1:8080/ --uci -- stockfish\n  \
                        IGROTEKA_TOKEN=… igroteka bot http://127.0.0.1:8080/ --game cards-92 -- python3 player.py"
)]
pub(super) struct Bot {
    /// The server's address, as a browser shows it
    url: String,
    /// The account's token
    #[arg(long, env = "IGROTEKA_TOKEN", hide_env_values = true)]
    token: String,
    /// A game to play; repeat it for more. Other challenges are declined [default: all, or chess with --uci]
    #[arg(long = "game", value_name = "GAME", conflicts_with = "uci")]
    games: Vec<String>,
    /// Challenges are declined while so many matches are being played
    #[arg(long, value_name = "N", default_value_t = 4)]
    matches: usize,
    /// Enter this tournament; repeat it for more
    #[arg(long = "tournament", value_name = "ID")]
    entered: Vec<TournamentId>,
    /// Enter every public tournament of its games that has yet to start
    #[arg(long)]
    tournaments: bool,
    #[command(flatten)]
    brain: Maker,
}

/// What every match of the account's needs.
struct Account {
    target: Target,
    token: String,
    brain: Maker,
}

struct Running {
    account: Arc<Account>,
    games: Vec<String>,
    most: usize,
    tournaments: bool,
    seats: HashMap<MatchId, JoinHandle<()>>,
}

impl Bot {
    pub fn run(self) -> Result<()> {
        let Self { url, token, games, matches, entered, tournaments, brain } = self;
        games.iter().try_for_each(|game| igroteka_engine::Setup::new::<&str, &str>(game, [], None).map(drop))?;
        let games = if brain.uci { vec!["chess".into()] } else { games };
        let account = Arc::new(Account { target: Target::new(&url)?, token, brain });
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let me: Player = account.target.get("me", &account.token).await?;
            ensure!(
                me.kind == PlayerKind::Program,
                "{} is not marked as a program; do that on its account page, or by PATCH /api/me",
                me.name
            );
            account.brain.start().await?;
            for id in entered {
                account.post(&format!("tournaments/{id}/join")).await?;
            }
            say(format_args!("playing as {}", me.name))?;
            let mut running = Running { account, games, most: matches, tournaments, seats: HashMap::new() };
            loop {
                let Err(trouble) = running.listen().await;
                if trouble.kind == "bad_token" {
                    bail!(trouble);
                }
                eprintln!("igroteka: {trouble}; trying again");
                tokio::time::sleep(PAUSE).await;
            }
        })
    }
}

impl Account {
    async fn post(&self, route: &str) -> Result<Value, Trouble> {
        self.target.post(route, Some(&self.token), &json!({})).await
    }
}

/// The next message as it is written. A server pings, so one that has been silent for a minute has gone.
async fn next(socket: &mut Stream) -> Result<Value, Trouble> {
    loop {
        match tokio::time::timeout(Duration::from_secs(60), socket.next()).await.map_err(Trouble::disconnected)? {
            Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).map_err(Trouble::unreadable),
            Some(Ok(Message::Close(_))) | None => return Err(Trouble::disconnected("the server closed the socket")),
            Some(Ok(_)) => {}
            Some(Err(error)) => return Err(Trouble::disconnected(error)),
        }
    }
}

impl Running {
    fn plays(&self, game: &str) -> bool {
        self.games.is_empty() || self.games.iter().any(|own| own == game)
    }

    /// Takes up the matches that are in play, and then each seat that the server says is kept for it.
    async fn listen(&mut self) -> Result<std::convert::Infallible, Trouble> {
        let account = self.account.clone();
        let mut socket = account.target.socket(Some(&account.token), None).await?;
        let playing: Page<FullMatchInfo> =
            account.target.get("me/matches?status=playing&limit=100", &account.token).await?;
        playing
            .items
            .iter()
            .filter(|it| self.plays(&it.base.game))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| self.sit(it.base.id));
        let mut rounds = tokio::time::interval(LOOK_FOR_TOURNAMENTS);
        loop {
            tokio::select! {
                _ = rounds.tick(), if self.tournaments => self.enter_tournaments().await?,
                message = next(&mut socket) => match serde_json::from_value(message?).map_err(Trouble::unreadable)? {
                    ServerMessage::Notice { match_id, .. } => self.answer(match_id).await?,
                    ServerMessage::Error { failure, .. } => return Err(Trouble::refused(failure.code, &failure.message)),
                    _ => {}
                },
            }
        }
    }

    async fn answer(&mut self, id: MatchId) -> Result<(), Trouble> {
        self.seats.retain(|_, seat| !seat.is_finished());
        if self.seats.contains_key(&id) {
            return Ok(());
        }
        let info: FullMatchInfo = self.account.target.get(&format!("matches/{id}"), &self.account.token).await?;
        let is_challenge = info.base.host.is_some() && info.base.status == igroteka_protocol::Status::Waiting;
        if self.plays(&info.base.game) && !(is_challenge && self.seats.len() >= self.most) {
            self.sit(id);
        } else if self.account.post(&format!("matches/{id}/leave")).await.is_ok() {
            let _ = say(format_args!("{id}: declined"));
        }
        Ok(())
    }

    fn sit(&mut self, id: MatchId) {
        if self.seats.get(&id).is_none_or(JoinHandle::is_finished) {
            self.seats.insert(id, tokio::spawn(seat::play(self.account.clone(), id)));
        }
    }

    async fn enter_tournaments(&self) -> Result<(), Trouble> {
        let Account { target, token, .. } = &*self.account;
        let open: Page<TournamentInfo> = target.get("tournaments?status=waiting&limit=100", token).await?;
        let own: Page<TournamentInfo> = target.get("me/tournaments?limit=100", token).await?;
        for it in open.items.iter().filter(|it| self.plays(&it.game) && own.items.iter().all(|own| own.id != it.id)) {
            match self.account.post(&format!("tournaments/{}/join", it.id)).await {
                Ok(_) => drop(say(format_args!("{}: entered", it.id))),
                Err(trouble) => eprintln!("igroteka: cannot enter {}: {trouble}", it.id),
            }
        }
        Ok(())
    }
}
