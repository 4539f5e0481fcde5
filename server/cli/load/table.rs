//! One table's players. They play at random, and start a new match whenever one ends.

use std::sync::Arc;

use igroteka_engine::Chance;
use igroteka_protocol::{ClientMessage, Created, Join, Joined, MatchId, NewGuest, Session};
use tokio::sync::watch;
use tokio::time::{sleep, sleep_until};

use super::schedule::Round;
use super::socket::{Socket, idle_until, news};
use super::{PAUSE, Run};
use crate::cli::target::{Trouble, in_time};

struct Table {
    run: Arc<Run>,
    index: u32,
    tokens: Vec<String>,
    /// By seat. After trouble there are none, until they have been opened again.
    sockets: Vec<Socket>,
    round: Round,
    rounds: watch::Sender<Option<Round>>,
    /// The `seq` that every seat has heard, and whose waits have been recorded.
    seq: u32,
    chance: Chance,
}

/// Keeps one match live from the start of the run to its end. It fails only while it is being set up.
pub(super) async fn keep(run: Arc<Run>, index: u32, rounds: watch::Sender<Option<Round>>) -> Result<(), Trouble> {
    let turn = run.setting_up.acquire().await;
    let mut table = Box::pin(Table::set_up(run.clone(), index, rounds)).await?;
    drop(turn);
    run.bar.inc(1);
    let waited = idle_until(&mut table.sockets, run.stage.wait()).await;
    table.note(waited);
    run.patience.run_until_cancelled(table.play()).await;

    let unmade = (table.moves()..).map_while(|nth| run.schedule.due(index, nth));
    unmade.for_each(|due| run.tally.players.never_heard(due, table.tokens.len()));
    table.rounds.send_replace(Some(Round { last_seq: Some(table.seq), ..table.round }));
    // Nothing is measured from here on, so trouble is not counted.
    let _ = idle_until(&mut table.sockets, run.stage.wait()).await;
    let _ = run.plan.target.in_turn(|| table.resign()).await;
    Ok(())
}

async fn new_match(run: &Run, index: u32, tokens: &[String]) -> Result<MatchId, Trouble> {
    let (target, host) = (&run.plan.target, tokens.first().map(String::as_str));
    let Created { id, .. } = target.post("matches", host, run.plan.table(index)).await?;
    for token in tokens.iter().skip(1) {
        target.post::<Joined>(&format!("matches/{id}/join"), Some(token), &Join::default()).await?;
    }
    Ok(id)
}

impl Table {
    async fn set_up(run: Arc<Run>, index: u32, rounds: watch::Sender<Option<Round>>) -> Result<Self, Trouble> {
        let mut tokens = Vec::new();
        for _ in 0..run.plan.table(index).seats.unwrap_or(0) {
            let guest = NewGuest { name: "Load test".into() };
            tokens.push(run.plan.target.post::<Session>("guests", None, &guest).await?.token);
        }
        let round = Round { id: new_match(&run, index, &tokens).await?, after: 0, last_seq: None };
        let chance = Chance::new(u64::from(index));
        let mut table = Self { run, index, tokens, sockets: Vec::new(), round, rounds, seq: 0, chance };
        table.watch().await?;
        Ok(table)
    }

    /// How many moves it has made, over all its matches.
    fn moves(&self) -> u64 {
        self.round.after + u64::from(self.seq)
    }

    async fn play(&mut self) {
        while let Some(due) = self.run.schedule.due(self.index, self.moves()) {
            let done = match self.sockets.first() {
                None => {
                    sleep(PAUSE).await;
                    Box::pin(self.watch()).await
                }
                Some(socket) if socket.is_over => Box::pin(self.replace()).await,
                Some(_) => match idle_until(&mut self.sockets, sleep_until(due)).await {
                    Ok(()) => in_time(self.act()).await,
                    trouble => trouble,
                },
            };
            self.note(done);
        }
    }

    /// The cure for any trouble is to connect again, and go on from the `state`.
    fn note(&mut self, done: Result<(), Trouble>) {
        if let Err(trouble) = done {
            self.run.tally.note(trouble);
            self.sockets.clear();
        }
    }

    async fn act(&mut self) -> Result<(), Trouble> {
        // While it waited, the match may have been closed or the run cut short.
        if self.sockets.iter().any(|socket| socket.is_over) || self.run.schedule.due(self.index, self.moves()).is_none()
        {
            return self.hear(self.seq).await;
        }
        let mover = self.sockets.iter_mut().find_map(|socket| Some((socket.legal.take()?, socket)));
        let (legal, socket) = mover.ok_or_else(|| Trouble::new("no_legal", "no seat was offered an action"))?;
        let legal: Vec<&str> = serde_json::from_str(legal.get()).map_err(Trouble::unreadable)?;
        let action = legal.get(self.chance.below(legal.len().max(1) as u32) as usize).copied().unwrap_or_default();
        socket.send(&ClientMessage::Act { match_id: self.round.id, seq: self.seq, action: action.into() }).await?;
        self.hear(self.seq + 1).await
    }

    /// Reads until every seat has reached `seq`, and is as far on as every other.
    async fn hear(&mut self, seq: u32) -> Result<(), Trouble> {
        let place = |socket: &Socket| (socket.seq, socket.is_over);
        let mut unheard = vec![self.seq + 1; self.sockets.len()];
        loop {
            let furthest = self.sockets.iter().map(place).max().unwrap_or_default();
            if let (Some(reached), is_over) = furthest
                && (reached >= seq || is_over)
                && self.sockets.iter().all(|socket| place(socket) == furthest)
            {
                self.run.tally.made(reached.saturating_sub(self.seq));
                self.seq = reached;
                return Ok(());
            }
            let seat = news(&mut self.sockets).await?;
            while Some(unheard[seat]) <= self.sockets[seat].seq {
                self.run.tally.players.heard(self.run.schedule.due_in(self.index, &self.round, unheard[seat]));
                unheard[seat] += 1;
            }
        }
    }

    /// The schedule does not wait for this, so a slow start counts against the new match's first moves.
    async fn replace(&mut self) -> Result<(), Trouble> {
        let id = new_match(&self.run, self.index, &self.tokens).await?;
        self.run.tally.replaced();
        (self.round, self.seq) = (Round { id, after: self.moves(), last_seq: None }, 0);
        // As the page does in a cluster, the players connect again to name their new match.
        self.sockets.clear();
        self.watch().await
    }

    async fn watch(&mut self) -> Result<(), Trouble> {
        self.rounds.send_replace(Some(self.round));
        for token in self.tokens.iter().skip(self.sockets.len()) {
            self.sockets.push(Socket::open(&self.run.plan.target, Some(token), Some(self.round.id)).await?);
        }
        for socket in &mut self.sockets {
            socket.watch(self.round.id).await?;
        }
        in_time(self.hear(self.seq)).await
    }

    /// Ends the last match, so that the run leaves none live.
    async fn resign(&mut self) -> Result<(), Trouble> {
        for socket in &mut self.sockets {
            if !socket.is_over {
                socket.send(&ClientMessage::Resign { match_id: self.round.id }).await?;
            }
        }
        while self.sockets.first().is_some_and(|socket| !socket.is_over) {
            news(&mut self.sockets[..1]).await?;
        }
        Ok(())
    }
}
