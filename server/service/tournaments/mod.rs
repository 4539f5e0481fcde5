//! Running tournaments. No node owns one: any node that has something to add reads its log up to date, and
//! commits under the version that it read.

mod desk;
pub(crate) mod export;
mod followers;
mod running;
pub(crate) mod views;

use igroteka_protocol::{AdminAct, ChatLine, EntrantState, Failure, Level, NewTournament, PlayerId, TournamentId};

pub(super) use desk::Desks;
pub(crate) use followers::{follow, unfollow};
pub(super) use running::run;

use super::{Services, chat, moderation, site, tables};
use crate::base::identity::{Identity, random};
use crate::base::quotas::Address;
use crate::base::refusal::Result;
use crate::base::text;
use crate::base::time::{self, Millis};
use crate::store::{Deed, Venue};
use crate::table::Command;
use crate::table::rating::NEWCOMER;
use crate::tournament::{Entry, Event, Terms, Tournament, Who};

pub(crate) async fn create(
    services: &Services,
    address: Address,
    who: &Identity,
    asked: &NewTournament,
) -> Result<TournamentId> {
    if !who.has_account() {
        refuse!(Forbidden, "a tournament's organiser needs an account", "организатору турнира нужен аккаунт");
    }
    site::check_upgraded(services)?;
    let setup = tables::checked(services, who, &asked.game, &asked.options, asked.seats, asked.clock, asked.rated)?;
    let tournament = Tournament::new(Terms::new(asked, &setup, random()?, time::now())?);
    let _place = services.quotas.sitting_down.wait_for(who.key).await;
    check_room(services, who, None).await?;
    services.quotas.new_tournaments.spend(&address)?;
    services.store.add_tournament(who.key, &tournament, tournament.due_at(time::now())).await?;
    Ok(tournament.terms.id)
}

async fn check_room(services: &Services, who: &Identity, entering: Option<TournamentId>) -> Result<()> {
    let Some(most) = services.quotas.tournaments_by_player else { return Ok(()) };
    let theirs = services.store.tournaments_of(who.key, false).await?;
    if theirs.len() as i64 >= most && entering.is_none_or(|id| !theirs.contains(&id)) {
        refuse!(
            TooMany,
            "one player may be in {most} unfinished tournaments",
            "один игрок может участвовать в {most} неоконченных турнирах"
        );
    }
    Ok(())
}

pub(crate) async fn join(services: &Services, id: TournamentId, who: &Identity) -> Result<()> {
    services.quotas.changes.spend(&who.key)?;
    let desk = services.desks.open(services, id).await?;
    services.site.check_player(who)?;
    if desk.terms.rated {
        who.may_play_rated()?;
    }
    let _place = tables::room_for_a_table(services, who).await?;
    check_room(services, who, Some(id)).await?;
    let rating = services.store.rating(who.key, &desk.terms.game).await?;
    let entry = Entry { id: who.player.id, who: Who::Player(who.key), rating };
    running::change(services, &desk, Some(who), |tournament, now| tournament.join(entry.clone(), now)).await
}

/// Withdraws a player. A match that they are playing goes on, and one that waits for them is forfeited.
pub(crate) async fn leave(services: &Services, id: TournamentId, who: &Identity) -> Result<()> {
    services.quotas.changes.spend(&who.key)?;
    let desk = services.desks.open(services, id).await?;
    running::change(services, &desk, None, |tournament, now| tournament.leave(who.player.id, now)).await?;
    let table = desk.read(services).await.map(|it| it.tournament.table_of(it.tournament.entrant_of(who.player.id)?))?;
    if let Some(table) = table {
        // It is refused if it has started.
        let _ = services.hub.ask(table, who, Command::Leave).await;
    }
    Ok(())
}

/// Carries out a command of the organiser's, which an admin may give too.
pub(crate) async fn direct(
    services: &Services,
    id: TournamentId,
    who: &Identity,
    command: impl Fn(&Tournament, Millis) -> Result<Vec<Event>, Failure>,
) -> Result<()> {
    let desk = services.desks.open(services, id).await?;
    if desk.organiser != who.key && !who.admin {
        refuse!(
            Forbidden,
            "only the tournament's organiser may do that",
            "это может сделать только организатор турнира"
        );
    }
    services.quotas.changes.spend(&who.key)?;
    running::change(services, &desk, None, command).await?;
    if desk.organiser != who.key {
        let deed = Deed { detail: desk.terms.name.clone(), ..Deed::new(AdminAct::DirectTournament) };
        moderation::log(&services.store, Some(who), deed).await?;
    }
    Ok(())
}

pub(crate) async fn add_bot(services: &Services, id: TournamentId, who: &Identity, level: Level) -> Result<()> {
    let entry = Entry { id: PlayerId(uuid::Uuid::new_v4()), who: Who::Bot(level), rating: NEWCOMER.rating as i32 };
    direct(services, id, who, |tournament, now| tournament.join(entry.clone(), now)).await
}

/// Removes an entrant, who forfeits or resigns the match that they have.
pub(crate) async fn remove(services: &Services, id: TournamentId, who: &Identity, player: PlayerId) -> Result<()> {
    direct(services, id, who, |tournament, now| tournament.remove(player, now)).await?;
    let desk = services.desks.open(services, id).await?;
    let seated = desk.read(services).await.map(|it| {
        let entrant = it.tournament.entrant_of(player)?;
        it.tournament.table_of(entrant).zip(it.identity(entrant).cloned())
    })?;
    if let Some((table, removed)) = seated {
        services.hub.ask(table, &removed, Command::Withdraw).await?;
    }
    Ok(())
}

/// Has these tournaments read their players again at once, and remove any who have been deleted or banned.
/// One that cannot be reached will when it next moves on.
pub(super) async fn reread(services: &Services, tournaments: Vec<TournamentId>) {
    for id in tournaments {
        let Ok(desk) = services.desks.open(services, id).await else { continue };
        if let Some(loaded) = desk.state.lock().await.as_mut() {
            loaded.roster_read_at = 0;
        }
        let _ = running::change(services, &desk, None, |_, _| Ok(Vec::new())).await;
        services.desks.note_news(id);
    }
}

/// Adds a line to the chat, which is for the organiser, admins and those who have entered.
pub(crate) async fn say(services: &Services, id: TournamentId, who: &Identity, typed: &str) -> Result<()> {
    let (desk, text) = (services.desks.open(services, id).await?, text::chat(typed)?);
    let state = desk
        .read(services)
        .await
        .map(|it| Some(it.tournament.entrants[it.tournament.entrant_of(who.player.id)?].state))?;
    chat::check_voice(services, who).await?;
    if desk.organiser != who.key && !who.admin && state.is_none_or(|state| state == EntrantState::Removed) {
        refuse!(Forbidden, "join the tournament to write in its chat", "чтобы писать в чат, войдите в турнир");
    }
    services.quotas.chat.spend(&who.key)?;
    let line = ChatLine { from: who.player.clone(), seat: None, text, at: time::now(), aside: false };
    services.store.add_line(Venue::Tournament(desk.key), who.key, &line).await?;
    services.desks.note_news(id);
    running::tell_other_nodes(services, id).await;
    Ok(())
}
