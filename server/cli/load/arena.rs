//! A load that is one arena. Its players come to each table that they are given, play a short match at a steady
//! pace, and resign. Each wait is from when a move was due until its maker heard of it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use igroteka_engine::Chance;
use igroteka_protocol::{
    ClientMessage, CreatedTournament, Credentials, Format, Join, Joined, MatchId, NewGuest, NewTournament, Session,
    TournamentId, Visibility,
};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::report::{Report, Tally};
use super::socket::{Socket, idle_until, news};
use super::{PAUSE, Plan};
use crate::base::time;
use crate::cli::target::{AT_ONCE, Trouble, in_time};

/// A match is resigned at about this `seq`.
const LENGTH: u32 = 20;

struct Arena {
    plan: Plan,
    id: TournamentId,
    tally: Tally,
    /// How long each player thinks.
    thinking: Duration,
    is_over: CancellationToken,
}

pub(super) fn run(plan: Plan, players: u32) -> Result<Report> {
    super::check_files(players.into())?;
    super::runtime()?.block_on(async {
        let set_up = |trouble| anyhow!("cannot set the arena up: {trouble}");
        let (id, organiser) = announce(&plan).await.map_err(set_up)?;
        let seats = plan.table(0).seats.unwrap_or(2);
        ensure!(players >= seats.into(), "--arena must be at least {seats}");
        let thinking = Duration::from_secs_f64(f64::from(players) / f64::from(seats) / plan.rate);
        let arena = Arc::new(Arena { plan, id, tally: Tally::new()?, thinking, is_over: CancellationToken::new() });
        let bar =
            ProgressBar::new(players.into()).with_style(ProgressStyle::with_template("{wide_bar} {percent}% {msg}")?);

        bar.set_message("entered");
        let (mut tasks, mut entered) =
            (JoinSet::new(), stream::iter(0..players).map(|_| arena.enter()).buffer_unordered(AT_ONCE));
        while let Some((token, socket)) = entered.try_next().await.map_err(set_up)? {
            tasks.spawn(arena.clone().attend(token, socket, Chance::new(tasks.len() as u64)));
            bar.inc(1);
        }
        arena.ask("start", &organiser).await.map_err(set_up)?;
        let (started_at, began) = (time::now(), Instant::now());
        bar.set_length(arena.plan.duration.as_millis() as u64);
        while began.elapsed() < arena.plan.duration {
            bar.set_position(began.elapsed().as_millis() as u64);
            bar.set_message(format!("played; {}", arena.tally.in_brief()));
            sleep(PAUSE).await;
        }
        let report = arena.tally.report_of_arena(players, seats, started_at, began.elapsed());

        bar.set_message("played; resigning");
        arena.ask("end", &organiser).await.map_err(|trouble| anyhow!("cannot end the arena: {trouble}"))?;
        arena.is_over.cancel();
        let _ = tokio::time::timeout(3 * super::PATIENCE, tasks.join_all()).await;
        bar.finish_and_clear();
        Ok(report)
    })
}

/// Makes an organiser and their arena, and gives it with their token.
async fn announce(plan: &Plan) -> Result<(TournamentId, String), Trouble> {
    let random = || uuid::Uuid::new_v4().simple().to_string();
    let account = Credentials { name: format!("Load {}", random()), password: random() };
    let Session { token, .. } = plan.target.post("accounts", None, &account).await?;
    let table = plan.table(0);
    let asked = filled!(NewTournament {
        name: "Load test".into(),
        format: Format::Arena,
        game: table.game.clone(),
        options: table.options.clone(),
        seats: table.seats,
        clock: table.clock,
        visibility: Visibility::Link,
        pause_ms: Some(1000),
        duration_ms: Some(crate::base::limits::ARENA_TIME as u32),
    });
    let created: CreatedTournament = plan.target.post("tournaments", Some(&token), &asked).await?;
    Ok((created.id, token))
}

impl Arena {
    async fn ask(&self, verb: &str, token: &str) -> Result<(), Trouble> {
        self.plan.target.post(&format!("tournaments/{}/{verb}", self.id), Some(token), &json!({})).await
    }

    async fn enter(&self) -> Result<(String, Socket), Trouble> {
        let Session { token, .. } =
            self.plan.target.post("guests", None, &NewGuest { name: "Load test".into() }).await?;
        let socket = Socket::open(&self.plan.target, Some(&token), None).await?;
        self.ask("join", &token).await.map(|()| (token, socket))
    }

    /// Plays until the arena is over. Trouble is counted, and takes the player out.
    async fn attend(self: Arc<Self>, token: String, socket: Socket, mut chance: Chance) {
        let mut sockets = [socket];
        let played = async {
            loop {
                match sockets[0].paired.take() {
                    Some(table) => self.play(table, &token, &mut sockets, &mut chance).await?,
                    None => match self.is_over.run_until_cancelled(news(&mut sockets)).await {
                        Some(heard) => drop(heard?),
                        None => return Ok(()),
                    },
                }
            }
        };
        played.await.unwrap_or_else(|trouble| self.tally.note(trouble));
    }

    async fn play(
        &self,
        match_id: MatchId,
        token: &str,
        sockets: &mut [Socket; 1],
        chance: &mut Chance,
    ) -> Result<(), Trouble> {
        let Joined { seat } =
            self.plan.target.post(&format!("matches/{match_id}/join"), Some(token), &Join::default()).await?;
        sockets[0].watch(match_id).await?;
        // Lengths differ, so that the tables do not all end together.
        let length = LENGTH / 2 + chance.below(LENGTH);
        while !sockets[0].is_over {
            let Some((seq, legal)) = sockets[0].seq.zip(sockets[0].legal.take()) else {
                news(sockets).await?;
                continue;
            };
            let due = Instant::now() + self.thinking.mul_f64(0.5 + f64::from(chance.below(1000)) / 1000.0);
            idle_until(sockets, self.is_over.run_until_cancelled(sleep_until(due))).await?;
            if sockets[0].seq != Some(seq) || sockets[0].is_over {
                continue;
            }
            let legal: Vec<&str> = serde_json::from_str(legal.get()).map_err(Trouble::unreadable)?;
            let action = chance.pick(&legal).filter(|_| seq < length && !self.is_over.is_cancelled());
            let act = |action: &str| ClientMessage::Act { match_id, seq, action: action.into() };
            sockets[0].send(&action.map_or(ClientMessage::Resign { match_id }, act)).await?;
            while sockets[0].seq == Some(seq) {
                in_time(news(sockets)).await?;
            }
            self.tally.made(1);
            self.tally.players.heard(Some(due));
        }
        if seat.0 == 0 {
            self.tally.replaced();
        }
        Ok(())
    }
}
