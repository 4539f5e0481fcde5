//! A socket that follows one match, and reads no more of each message than it must.

use std::borrow::Cow;
use std::future::poll_fn;
use std::task::{Context, Poll, ready};

use futures_util::StreamExt;
use igroteka_protocol::{ClientMessage, ErrorCode, MatchId, NoticeKind, Status};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio_tungstenite::tungstenite::Message;

use crate::cli::target::{self, Stream, Target, Trouble};

pub(super) struct Socket {
    stream: Stream,
    watched: Option<MatchId>,
    /// None until the match's `state` has come.
    pub seq: Option<u32>,
    pub is_over: bool,
    /// For the seat to act, its legal actions as a JSON list.
    pub legal: Option<Box<RawValue>>,
    /// The table that a tournament has last given its player.
    pub paired: Option<MatchId>,
}

/// The fields of a `ServerMessage` that matter here. Views and patches are skipped, not built.
#[derive(Deserialize)]
struct Heard<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(rename = "match")]
    match_id: Option<MatchId>,
    #[serde(rename = "kind")]
    notice: Option<NoticeKind>,
    seq: Option<u32>,
    status: Option<Status>,
    legal: Option<Box<RawValue>>,
    code: Option<ErrorCode>,
    #[serde(borrow, default)]
    message: Cow<'a, str>,
}

impl Socket {
    pub async fn open(target: &Target, token: Option<&str>, for_match: Option<MatchId>) -> Result<Self, Trouble> {
        let stream = target.socket(token, for_match).await?;
        Ok(Self { stream, watched: None, seq: None, is_over: false, legal: None, paired: None })
    }

    pub async fn send(&mut self, message: &ClientMessage) -> Result<(), Trouble> {
        target::send(&mut self.stream, message).await
    }

    /// Turns to a match. It does not wait for the `state`.
    pub async fn watch(&mut self, match_id: MatchId) -> Result<(), Trouble> {
        (self.seq, self.is_over, self.legal) = (None, false, None);
        if let Some(match_id) = self.watched.replace(match_id) {
            self.send(&ClientMessage::Unwatch { match_id }).await?;
        }
        self.send(&ClientMessage::Watch { match_id }).await
    }

    /// Reads up to the next `state` or `diff` of the watched match, or the next table that it is given.
    pub fn poll_news(&mut self, context: &mut Context) -> Poll<Result<(), Trouble>> {
        loop {
            let text = match ready!(self.stream.poll_next_unpin(context)) {
                Some(Ok(Message::Text(text))) => text,
                Some(Ok(Message::Close(_))) | None => Err(Trouble::disconnected("the server closed the socket"))?,
                Some(Ok(_)) => continue,
                Some(Err(error)) => Err(Trouble::disconnected(error))?,
            };
            let heard: Heard = serde_json::from_str(&text).map_err(Trouble::unreadable)?;
            match heard.kind {
                "error" => Err(Trouble::refused(heard.code.unwrap_or(ErrorCode::Other), &heard.message))?,
                "notice" if heard.notice == Some(NoticeKind::Paired) => {
                    self.paired = heard.match_id;
                    return Poll::Ready(Ok(()));
                }
                "state" | "diff" if heard.match_id == self.watched => {
                    if heard.kind == "diff" && heard.seq != self.seq.map(|seq| seq + 1) {
                        Err(Trouble::new("gap", "a diff came out of order"))?;
                    }
                    (self.seq, self.legal) = (heard.seq, heard.legal);
                    self.is_over = heard.status.is_some_and(Status::is_over);
                    return Poll::Ready(Ok(()));
                }
                _ => {}
            }
        }
    }
}

/// The next news on any of the sockets, and which had it.
pub(super) async fn news(sockets: &mut [Socket]) -> Result<usize, Trouble> {
    poll_fn(|context| {
        let mut polls = sockets.iter_mut().enumerate().map(|(at, socket)| socket.poll_news(context).map_ok(|()| at));
        polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
    })
    .await
}

/// Waits for something while reading the sockets, which answers the server's pings. A socket's
/// trouble is given once the wait is over.
pub(super) async fn idle_until(sockets: &mut [Socket], until: impl Future) -> Result<(), Trouble> {
    let mut until = std::pin::pin!(until);
    loop {
        tokio::select! {
            biased;
            _ = &mut until => return Ok(()),
            news = news(sockets) => if let Err(trouble) = news {
                until.await;
                return Err(trouble);
            },
        }
    }
}
