//! Saying something at a table. A line is stored before anyone hears it, and by its sender's task, so that
//! the match does not wait for that.

use igroteka_protocol::{AdminAct, MatchId};

use super::{Services, moderation, records};
use crate::base::identity::Identity;
use crate::base::refusal::Result;
use crate::base::time::{self, HOUR, MINUTE};
use crate::link::Request;
use crate::store::{Deed, Venue};

/// Stores a line that has been checked, and gives what to ask of the match's room.
pub(crate) async fn say(services: &Services, id: MatchId, who: &Identity, text: String) -> Result<Request> {
    check_voice(services, who).await?;
    let summary = records::summary(services, id).await?;
    let mut line = summary.line(who, text, time::now());
    if who.admin && line.aside {
        // The players hear an admin at once. That could be advice, so it is logged.
        line.aside = false;
        let deed = Deed { match_id: Some(id), detail: line.text.clone(), ..Deed::to(who, AdminAct::Speak) };
        moderation::log(&services.store, Some(who), deed).await?;
    } else if line.seat.is_none() && !who.admin {
        records::check_unveiled(&summary, None)?;
        services.quotas.spectators_chat.spend(&id)?;
    }
    if !services.lease.is_upgraded() {
        return Ok(Request::Chat(line.text));
    }
    services.store.add_line(Venue::Table(summary.key), who.key, &line).await?;
    Ok(Request::Said(line.into()))
}

/// Whether a player may write in any chat.
pub(super) async fn check_voice(services: &Services, who: &Identity) -> Result<()> {
    services.site.check_chat(who)?;
    check_unsilenced(services, who).await
}

pub(super) async fn check_unsilenced(services: &Services, who: &Identity) -> Result<()> {
    let Some(until) = services.store.silenced_until(who.key).await? else { return Ok(()) };
    let left = until - time::now();
    let (count, en, ru) = match left / HOUR {
        ..2 => (left / MINUTE + 1, "min", "мин"),
        hours @ ..48 => (hours + 1, "h", "ч"),
        hours => (hours / 24 + 1, "days", "дн."),
    };
    refuse!(
        Forbidden,
        "an admin has silenced you for another {count} {en}",
        "администратор запретил вам писать ещё на {count} {ru}"
    )
}
