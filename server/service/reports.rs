//! Reporting a name, or a line of chat, to the admins. The server quotes the lines itself, so none can be made up.

use igroteka_protocol::{AdminAct, ChatLine, NewReport, ReportId};

use super::{Services, moderation, records, site};
use crate::base::identity::Identity;
use crate::base::limits::{self, QUOTED_AFTER, QUOTED_BEFORE};
use crate::base::quotas::Address;
use crate::base::refusal::{self, Result};
use crate::base::text;
use crate::store::{Deed, Venue};

pub(crate) async fn add(
    services: &Services,
    address: Address,
    who: &Identity,
    mut asked: NewReport,
) -> Result<ReportId> {
    site::check_upgraded(services)?;
    asked.note = text::note(&asked.note)?;
    let about = moderation::by_id(&services.store, asked.player).await?.ok_or_else(refusal::no_such_player)?;
    if about.key == who.key {
        refuse!(BadRequest, "you cannot report yourself", "нельзя пожаловаться на самого себя");
    }
    let lines = quoted(services, who, &asked).await?;
    services.quotas.reports.spend(&address)?;
    let Some(id) = services.store.add_complaint(who.key, &about, &asked, &lines).await? else {
        let most = limits::OPEN_REPORTS;
        refuse!(
            TooMany,
            "you have {most} reports that the admins have yet to close",
            "у вас уже {most} жалоб, которые администраторы ещё не закрыли"
        );
    };
    Ok(id)
}

/// The line and those around it, of those that the reporter may read.
async fn quoted(services: &Services, who: &Identity, asked: &NewReport) -> Result<Vec<ChatLine>> {
    let lines = match (asked.at, asked.match_id, asked.tournament) {
        (None, None, None) => return Ok(Vec::new()),
        (Some(_), Some(id), None) => {
            let summary = records::watchable(services, id, Some(who.key)).await?;
            let is_playing = summary.seat_of(who.key).is_some() && !summary.progress.status.is_over();
            let mut lines = services.store.chat(Venue::Table(summary.key)).await?;
            lines.retain(|line| !(line.aside && is_playing));
            lines
        }
        (Some(_), None, Some(id)) => match services.store.find_tournament(id).await? {
            Some(tournament) => services.store.chat(Venue::Tournament(tournament.key)).await?,
            None => refuse!(NotFound, "there is no such tournament", "такого турнира нет"),
        },
        _ => refuse!(
            BadRequest,
            "a line is named by its at, and by either its match or its tournament",
            "сообщение задают полем at и одним из полей match и tournament"
        ),
    };
    let Some(index) = lines.iter().position(|line| line.from.id == asked.player && Some(line.at) == asked.at) else {
        refuse!(
            NotFound,
            "the chat has no such line, or keeps it no longer",
            "такого сообщения в чате нет или уже нет"
        );
    };
    Ok(lines.into_iter().take(index + 1 + QUOTED_AFTER).skip(index.saturating_sub(QUOTED_BEFORE)).collect())
}

pub(crate) async fn close(services: &Services, admin: &Identity, id: ReportId) -> Result<()> {
    match services.store.close_complaint(id).await? {
        None => refuse!(NotFound, "there is no such report", "такой жалобы нет"),
        Some((_, false)) => Ok(()),
        Some((player, true)) => {
            let deed = Deed { player: Some(player), ..Deed::new(AdminAct::CloseReport) };
            Ok(moderation::log(&services.store, Some(admin), deed).await?)
        }
    }
}
