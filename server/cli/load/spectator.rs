//! One spectator, who follows a table from match to match.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::sleep;

use super::schedule::Round;
use super::socket::{Socket, idle_until, news};
use super::{PAUSE, Run};
use crate::cli::target::{Trouble, in_time};

struct Spectator {
    run: Arc<Run>,
    table: u32,
    /// After trouble there is none, until it has been opened again.
    socket: Option<Socket>,
    round: Round,
    rounds: watch::Receiver<Option<Round>>,
    /// The last `seq` heard in this round.
    seq: Option<u32>,
}

/// Watches from the start of the run to its end. It fails only while it is being set up.
pub(super) async fn attend(
    run: Arc<Run>,
    table: u32,
    mut rounds: watch::Receiver<Option<Round>>,
) -> Result<(), Trouble> {
    // A table that cannot be set up says why itself.
    let first = rounds.wait_for(Option::is_some).await.ok().and_then(|round| *round);
    let Some(round) = first else { return std::future::pending().await };
    let mut spectator = Spectator { run: run.clone(), table, socket: None, round, rounds, seq: None };
    Box::pin(spectator.watch()).await?;
    run.bar.inc(1);
    let waited = idle_until(spectator.socket.as_mut_slice(), run.stage.wait()).await;
    spectator.note(waited);
    run.patience.run_until_cancelled(spectator.follow()).await;

    let last = spectator.rounds.wait_for(|round| round.is_some_and(|it| it.last_seq.is_some())).await.map(|it| *it);
    if let Ok(Some(last)) = last {
        let unheard = spectator.moves()..last.after + u64::from(last.last_seq.unwrap_or(0));
        unheard.filter_map(|nth| run.schedule.due(table, nth)).for_each(|due| run.tally.spectators.never_heard(due, 1));
    }
    let _ = idle_until(spectator.socket.as_mut_slice(), run.stage.wait()).await;
    Ok(())
}

impl Spectator {
    /// How many of the table's moves it has heard of.
    fn moves(&self) -> u64 {
        self.round.after + u64::from(self.seq.unwrap_or(0))
    }

    /// Follows until the table has stopped, and all that it did has been heard.
    async fn follow(&mut self) {
        loop {
            let latest = self.rounds.borrow_and_update().unwrap_or(self.round);
            let is_current = latest.id == self.round.id;
            if is_current && latest.last_seq.is_some_and(|last| Some(last) <= self.seq) {
                return;
            }
            let done = match &self.socket {
                None => {
                    sleep(PAUSE).await;
                    Box::pin(self.watch()).await
                }
                Some(socket) if socket.is_over && !is_current => {
                    // Whole matches may have gone by while it was behind.
                    let skipped = self.moves()..latest.after;
                    skipped.for_each(|nth| self.run.tally.spectators.heard(self.run.schedule.due(self.table, nth)));
                    (self.round, self.seq) = (latest, None);
                    Box::pin(self.watch()).await
                }
                Some(_) => tokio::select! {
                    biased;
                    news = news(self.socket.as_mut_slice()) => news.map(|_| self.record()),
                    Ok(()) = self.rounds.changed() => Ok(()),
                },
            };
            self.note(done);
        }
    }

    fn note(&mut self, done: Result<(), Trouble>) {
        if let Err(trouble) = done {
            self.run.tally.note(trouble);
            self.socket = None;
        }
    }

    async fn watch(&mut self) -> Result<(), Trouble> {
        let socket = match self.socket.take() {
            Some(socket) => socket,
            None => Socket::open(&self.run.plan.target, None, Some(self.round.id)).await?,
        };
        self.socket.insert(socket).watch(self.round.id).await?;
        in_time(news(self.socket.as_mut_slice())).await?;
        self.record();
        Ok(())
    }

    /// Records a wait for each entry that is new, whether a `diff` or a `state` told of it.
    fn record(&mut self) {
        let reached = self.socket.as_ref().and_then(|socket| socket.seq);
        for seq in self.seq.unwrap_or(0) + 1..=reached.unwrap_or(0) {
            self.run.tally.spectators.heard(self.run.schedule.due_in(self.table, &self.round, seq));
        }
        self.seq = self.seq.max(reached);
    }
}
