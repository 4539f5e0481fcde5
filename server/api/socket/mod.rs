//! The WebSocket at `/ws`: one task for each, which reads frames and writes out its outbox.

mod session;

use std::pin::pin;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::SinkExt;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Error as FrameError;

use session::Session;

use super::{Result, Shared};
use crate::base::quotas::Address;
use crate::base::{counters, limits, time};
use crate::link::{Closing, Outbox};

/// Accepts a socket, if its address may have another.
pub(super) async fn accept(
    State(services): Shared,
    Extension(address): Extension<Address>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let upgrade = upgrade
        .map_err(|why| refusal!(BadRequest, "this route is a WebSocket: {why}", "этот адрес — WebSocket: {why}"))?;
    let mut session = Box::new(Session::open(services, address)?);
    let upgrade = upgrade
        // The default buffer of 128 KiB would be most of a socket's memory, and is cleared on each read.
        .read_buffer_size(512)
        .max_frame_size(limits::FRAME_BYTES)
        .max_message_size(limits::FRAME_BYTES);
    // They are lent, as a future keeps two copies of each argument that it owns.
    Ok(upgrade.on_upgrade(move |mut socket| Box::pin(async move { run(&mut socket, &mut session).await })))
}

async fn run(socket: &mut WebSocket, session: &mut Session) {
    let outbox = session.outbox.clone();
    let mut timer = pin!(sleep(limits::TO_SPEAK));
    let (mut frames, mut heard_at, mut pinged_at) = (Vec::new(), None, Instant::now());
    loop {
        tokio::select! {
            biased;
            () = outbox.ready() => {
                let closing = outbox.take(&mut frames);
                if timeout(limits::TO_WRITE, write(socket, &mut frames)).await != Ok(true) {
                    break;
                }
                if let Some(why) = closing {
                    Box::pin(close(socket, why)).await;
                    break;
                }
            }
            () = &mut timer => {
                let has_answered = heard_at.is_some_and(|heard_at| heard_at >= pinged_at) && session.is_greeted();
                if has_answered {
                    (session.wants_ping, pinged_at) = (true, Instant::now());
                    // A wish is renewed only for a client that is still there.
                    Box::pin(session.search_on()).await;
                } else if !session.is_greeted() || pinged_at.elapsed() >= limits::PING_EVERY {
                    outbox.close(Closing::Silent);
                }
                timer.as_mut().reset(next_round(session));
                Box::pin(session.review_token()).await;
            }
            frame = socket.recv() => {
                heard_at = Some(Instant::now());
                match frame {
                    Some(Ok(Message::Text(text))) => {
                        Box::pin(session.hear(&text)).await;
                        if session.is_searching() && next_round(session) < timer.deadline() {
                            timer.as_mut().reset(next_round(session));
                        }
                    }
                    Some(Ok(Message::Binary(_))) => session.hear_binary(),
                    Some(Ok(Message::Pong(_))) => session.hear_pong(),
                    // The library answers both of these, on the next read.
                    Some(Ok(Message::Ping(_) | Message::Close(_))) => {}
                    Some(Err(error)) => refuse_frame(&outbox, error),
                    None => break,
                }
            }
        }
        if session.take_ping()
            && !matches!(timeout(limits::TO_WRITE, socket.send(Message::Ping(<_>::default()))).await, Ok(Ok(())))
        {
            break;
        }
    }
    Box::pin(session.leave()).await;
}

fn next_round(session: &Session) -> Instant {
    Instant::now() + if session.is_searching() { time::duration(limits::SEEK_EVERY) } else { limits::PING_EVERY }
}

async fn write(socket: &mut WebSocket, frames: &mut Vec<Utf8Bytes>) -> bool {
    for frame in frames.drain(..) {
        if socket.feed(Message::Text(frame)).await.is_err() {
            return false;
        }
    }
    socket.flush().await.is_ok()
}

/// Says goodbye, and reads on briefly: closing with data unread would reset the connection, and the
/// client could lose the last frames.
async fn close(socket: &mut WebSocket, why: Closing) {
    counters::socket_closed(why);
    let goodbye = async {
        if socket.send(Message::Close(Some(why.frame()))).await.is_ok() {
            while let Some(Ok(_)) = socket.recv().await {}
        }
    };
    let _ = timeout(std::time::Duration::from_millis(500), goodbye).await;
}

fn refuse_frame(outbox: &Outbox, error: axum::Error) {
    let why = match error.into_inner().downcast_ref() {
        Some(FrameError::Capacity(_)) => {
            let most = limits::FRAME_BYTES;
            let failure = refusal!(TooLarge, "a message may have {most} bytes", "в сообщении может быть {most} байт");
            outbox.refuse(None, None, failure);
            Closing::TooLarge
        }
        Some(FrameError::Utf8(_)) => Closing::NotText,
        _ => Closing::Malformed,
    };
    outbox.close(why);
}
