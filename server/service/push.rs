//! Telling a player whose tab is closed: who has asked for it, and what they are told.

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use igroteka_protocol::{Language, Message, PushSubscription, Status};
use serde_json::json;
use tokio::sync::{Semaphore, mpsc};

use super::{Services, records, site};
use crate::base::identity::{Bearer, random};
use crate::base::refusal::Result;
use crate::base::settings::Settings;
use crate::base::time::{self, DAY, SECOND};
use crate::base::{counters, limits};
use crate::link::push::{Courier, Errand, Occasion, Push, Recipient};
use crate::store::Store;
use crate::table::Summary;

/// The pause before the one more try that a busy or silent service gets.
const PAUSE: Duration = Duration::from_secs(1);

/// What sends this node's pushes, if the operator has turned them on.
pub(super) async fn courier(settings: &Settings, store: &Store) -> anyhow::Result<Option<Courier>> {
    let Some(push) = &settings.push else { return Ok(None) };
    let mut fresh = random::<32>().map_err(|failure| anyhow!(failure.message))?;
    // A key must be below the curve's order.
    fresh[0] &= 0x7f;
    Courier::new(&store.push_key(&fresh).await?, &push.contact).map(Some)
}

pub(crate) fn public_key(services: &Services) -> Option<String> {
    services.courier.as_ref().map(Courier::public_key)
}

pub(crate) async fn subscribe(services: &Services, bearer: &Bearer, mut asked: PushSubscription) -> Result<()> {
    let Some(settings) = &services.settings.push else {
        refuse!(NotNow, "this server sends no pushes", "этот сервер не отправляет push-уведомлений");
    };
    let Some(endpoint) = settings.admit(&asked.endpoint) else {
        let most = limits::PUSH_ENDPOINT_BYTES;
        refuse!(
            BadRequest,
            "the endpoint must be at a push service on this server's list, in at most {most} bytes",
            "адрес должен принадлежать push-службе из списка этого сервера и занимать не больше {most} байт"
        );
    };
    if Recipient::new(&asked.keys).is_none() {
        refuse!(
            BadRequest,
            "the keys must be a P-256 public key and 16 bytes, in base64url",
            "ключи — это открытый ключ P-256 и 16 байт, в base64url"
        );
    }
    site::check_upgraded(services)?;
    services.quotas.changes.spend(&bearer.who.key)?;
    asked.endpoint = endpoint.into();
    Ok(services.store.subscribe(bearer, &asked).await?)
}

pub(crate) async fn unsubscribe(services: &Services, bearer: &Bearer) -> Result<()> {
    services.quotas.changes.spend(&bearer.who.key)?;
    Ok(services.store.unsubscribe(bearer).await?)
}

/// Opens the link's queue of errands, and gives the round that works through it.
pub(super) fn run(services: Arc<Services>) -> impl Future<Output = ()> {
    let (sender, mut errands) = mpsc::channel(limits::PUSHES_WAITING);
    if services.courier.is_some() {
        services.link.errands.get_or_init(|| sender);
    }
    async move {
        // A round of a large tournament must not fill the lane that requests wait in.
        let reading = Semaphore::new(2);
        let carry_out = async |errand| {
            if carry_out(&services, errand, &reading).await.is_err() {
                counters::pushed("dropped");
            }
        };
        stream::poll_fn(|context| errands.poll_recv(context))
            .for_each_concurrent(limits::PUSHES_AT_ONCE, carry_out)
            .await;
    }
}

async fn carry_out(services: &Services, errand: Errand, reading: &Semaphore) -> Result<()> {
    let turn = reading.acquire().await;
    let browsers = services.store.subscriptions(errand.player).await?;
    if browsers.is_empty() {
        return Ok(());
    }
    let summary = records::summary(services, errand.match_id).await?;
    drop(turn);
    // Every occasion is over by the match's next deadline.
    let life = summary.progress.deadline.map_or(DAY, |deadline| deadline - time::now());
    let life = time::duration(life.clamp(30 * SECOND, 14 * DAY));
    let deliveries = browsers.iter().filter_map(|browser| {
        let text = words(&summary, errand, browser.language)?;
        let payload = json!({ "text": text, "address": format!("#/match/{}", errand.match_id) });
        Some(deliver(services, browser, Push { payload, about: errand.match_id, life }))
    });
    join_all(deliveries).await.into_iter().collect()
}

/// What to say, unless it has stopped being true. It is made of names alone, so it has no secret of the match.
fn words(summary: &Summary, errand: Errand, language: Language) -> Option<String> {
    let game = igroteka_engine::find(&summary.terms.game)?.title.get(language);
    let host = summary.terms.host.as_ref().map_or("", |host| &host.player.name);
    let is_host_seated = summary.terms.host.as_ref().is_some_and(|host| summary.seat_of(host.key).is_some());
    let (seat, status) = (summary.seat_of(errand.player), summary.progress.status);
    let is_awaited = status == Status::Waiting && summary.reserved().any(|kept| Some(kept) == seat);
    let is_to_act = seat.is_some() && summary.progress.turn == seat && status == Status::Playing;
    let Message { en, ru } = match errand.occasion {
        Occasion::Turn if is_to_act => message!("Your turn: {game}", "Ваш ход: {game}"),
        // The first to move is told of their turn.
        Occasion::Started if status == Status::Playing && !is_to_act => {
            message!("The game has started: {game}", "Партия началась: {game}")
        }
        Occasion::Challenge if is_awaited && !is_host_seated => {
            message!("{host} has kept a seat for you: {game}", "{host} держит для вас место: {game}")
        }
        Occasion::Challenge if is_awaited => {
            message!("{host} challenges you: {game}", "{host} вызывает вас на игру: {game}")
        }
        Occasion::Rematch if is_awaited => message!("The next game is ready: {game}", "Следующая партия ждёт: {game}"),
        Occasion::Round if is_awaited => {
            message!("Your tournament game is ready: {game}", "Ваша турнирная партия ждёт: {game}")
        }
        Occasion::Declined if !host.is_empty() => {
            message!("The invitation was declined: {game}", "Приглашение отклонено: {game}")
        }
        _ => return None,
    };
    Some(if language == Language::Ru { ru } else { en })
}

async fn deliver(services: &Services, browser: &PushSubscription, push: Push) -> Result<()> {
    // The list may have been shortened since the browser subscribed.
    let endpoint = services.settings.push.as_ref().and_then(|settings| settings.admit(&browser.endpoint));
    let (Some(courier), Some(endpoint), Some(to)) = (&services.courier, endpoint, Recipient::new(&browser.keys)) else {
        return Ok(());
    };
    let mut answer = courier.send(&endpoint, &to, &push).await;
    if !answer.as_ref().is_ok_and(|status| !status.is_server_error() && *status != 429) {
        tokio::time::sleep(PAUSE).await;
        answer = courier.send(&endpoint, &to, &push).await;
    }
    match answer.map(|status| status.as_u16()) {
        Ok(200..=299) => counters::pushed("sent"),
        Ok(404 | 410) => {
            services.store.forget_endpoint(&browser.endpoint).await?;
            counters::pushed("gone");
        }
        failed => {
            let why = failed.map_or_else(|error| format!("{error:#}"), |status| format!("status {status}"));
            // The rest of an endpoint is its browser's secret.
            tracing::warn!(service = endpoint.host_str(), why, "a push was not taken");
            counters::pushed("failed");
        }
    }
    Ok(())
}
