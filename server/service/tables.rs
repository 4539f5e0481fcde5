//! Making tables, and taking seats at them.

use igroteka_engine::Setup;
use igroteka_protocol::{
    Clock, Created, FullNewMatch, Join, MatchId, NewMatch, NewMatchExtras, NoticeKind, OfferKind, OptionMap, Seat,
    SeatChoice, Status,
};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::study::{analysis, solving};
use super::{Services, blocks, moderation};
use crate::base::identity::{Identity, PlayerKey, random};
use crate::base::quotas::{Address, Place};
use crate::base::refusal::{self, Result};
use crate::base::{limits, text};
use crate::store::{Idempotency, Listing, Paging};
use crate::table::{self, Bot, Command, Dealing, Draft, Leg, Occupant, Policy, Summary};

/// Makes a host's table. Asked again under one `key`, it gives the same.
pub(crate) async fn create(
    services: &Services,
    address: Address,
    who: &Identity,
    full: &FullNewMatch,
    key: Option<String>,
) -> Result<Created> {
    let (asked, extras) = (&full.base, &full.extras);
    // A request that the first release could have had is hashed as it was there.
    let written = if *extras == NewMatchExtras::default() { json!(asked) } else { json!(full) };
    let request = key.map(|key| Idempotency { key, hash: Sha256::digest(written.to_string()).to_vec() });
    if let Some(created) = made_before(services, who, request.as_ref()).await? {
        return Ok(created);
    }
    let NewMatch { clock, visibility, rated, .. } = *asked;
    let mut setup = checked(services, who, &asked.game, &asked.options, asked.seats, clock, rated)?;
    let line = match &extras.from {
        Some(position) => {
            services.quotas.positions.spend(&address)?;
            Some(analysis::line(services, position.clone()).await?)
        }
        None => None,
    };
    if let Some(line) = &line {
        if rated {
            refuse!(
                BadRequest,
                "a match played on from a position cannot be rated",
                "партия с позиции не может быть рейтинговой"
            );
        }
        setup = line.play.setup.clone();
    }
    table::check_legs(extras.legs.unwrap_or(1), &setup)?;
    table::check_odds(&extras.odds_ms, clock, setup.seats(), rated)?;
    let (seats, mut odds) = (seats(services, who, full, &setup).await?, extras.odds_ms.clone());
    let sits_first = seats.first().and_then(|seat| seat.as_ref()?.key()) == Some(who.key);
    if matches!(asked.seat, Some(SeatChoice::Any(_))) && !sits_first {
        odds.reverse();
    }
    check_practice(full, &setup, &seats)?;
    services.quotas.new_tables.spend(&address)?;
    let solvable = if extras.solvable { Some(solving::solvable_deal(services, &setup, who.key).await?) } else { None };
    let _place = room_for_a_table(services, who).await?;
    let leg = (extras.legs == Some(2)).then_some(Leg::First);
    let (host, mut policy) = (Some(who.clone()), Policy { leg, ..Policy::table(extras.hints && !rated) });
    (policy.allows.free_undo, policy.allows.coach) = (setup.seats() == 1, extras.coach);
    let mut draft = Draft { clock, odds, visibility, rated, host, ..Draft::new(setup, seats, policy) };
    if let Some(line) = line {
        line.lead_into(&mut draft)?;
    } else if let Some((seed, _)) = solvable {
        (draft.seed, draft.policy.deal, draft.policy.solvable) = (Some(seed), Dealing::Shared, true);
    }
    let mut opening = services.hub.open_table(draft)?;
    if !services.store.add_match(&mut opening, request.as_ref()).await? {
        return made_before(services, who, request.as_ref()).await?.ok_or_else(|| refusal::internal().into());
    }
    let summary = &opening.table.summary;
    if let Some((_, solution)) = solvable {
        solving::remember(services, summary.terms.id, solution);
    }
    for guest in summary.occupants().filter_map(|(_, occupant)| occupant.key()).filter(|&key| key != who.key) {
        services.link.notify(guest, summary.terms.id, NoticeKind::Challenge).await;
    }
    // Any other is left for its player's socket to open, on the node that a balancer brings that to.
    if opening.start.as_ref().is_some_and(|start| start.progress.bot_to_act(&summary.seats).is_some()) {
        services.hub.door(summary.terms.id);
    }
    Ok(created(summary))
}

/// A coach and a chosen position are for one player with only bots for company.
fn check_practice(asked: &FullNewMatch, setup: &Setup, seats: &[Option<Occupant>]) -> Result<()> {
    let NewMatchExtras { from, solvable, coach, legs, .. } = &asked.extras;
    let bots = seats.iter().flatten().filter(|occupant| occupant.bot.is_some()).count();
    let is_alone = bots + 1 == seats.len() && asked.base.challenge.is_none() && asked.extras.players.is_empty();
    if (*coach || from.is_some()) && !is_alone {
        refuse!(
            BadRequest,
            "a coach and playing on from a position need a bot in every other seat",
            "для тренера и для игры с позиции на всех остальных местах должны быть боты"
        );
    }
    if from.is_some() && (!asked.base.sit || *solvable || *legs > Some(1) || asked.base.game != setup.descriptor().id) {
        refuse!(
            BadRequest,
            "to play on from a position, name its game and sit at once, with one leg and no other deal",
            "чтобы играть с позиции, назовите её игру и сядьте сразу, без ответной партии и другой раздачи"
        );
    }
    Ok(())
}

pub(crate) async fn join(
    services: &Services,
    address: Address,
    id: MatchId,
    who: &Identity,
    Join { entropy, seat }: Join,
) -> Result<Seat> {
    let entropy = entropy.unwrap_or_default();
    text::entropy(&entropy)?;
    let summary = super::records::summary(services, id).await?;
    blocks::check_host(services, who, &summary).await?;
    // A seat that is only kept for them is not counted yet, unless they made its table.
    let is_host = summary.terms.host.as_ref().is_some_and(|host| host.key == who.key);
    let is_seated = summary.occupants().any(|(_, occupant)| occupant.key() == Some(who.key) && !occupant.reserved);
    // A tournament has counted its players already.
    let is_due = summary.terms.policy.tournament.is_some();
    if !is_seated && !is_due {
        services.site.check_player(who)?;
    }
    let _place = if is_host || is_seated || is_due { None } else { Some(room_for_a_table(services, who).await?) };
    let terms = &summary.terms;
    let rating = if terms.rated { Some(services.store.rating(who.key, &terms.game).await?) } else { None };
    let seat = ask(services, address, id, who, Command::Join { entropy, seat, rating }).await?;
    Ok(seat.ok_or_else(refusal::internal)?)
}

/// The tables at which a seat is kept for a player, each with the notice that they were sent of it.
pub(crate) async fn kept_for(services: &Services, player: PlayerKey) -> Result<Vec<(MatchId, NoticeKind)>> {
    let listing =
        Listing { player: Some(player), reader: Some(player), status: Some(Status::Waiting), ..Listing::default() };
    let waiting = services.store.list(&listing, Paging { cursor: None, limit: limits::PAGE_ITEMS }).await?.items;
    let is_kept =
        |summary: &&Summary| summary.seat_of(player).is_some_and(|own| summary.reserved().any(|seat| seat == own));
    let kind =
        |summary: &Summary| if summary.terms.host.is_some() { NoticeKind::Challenge } else { NoticeKind::Paired };
    Ok(waiting.iter().rev().filter(is_kept).map(|summary| (summary.terms.id, kind(summary))).collect())
}

/// Has a match carry out a command, and gives the asker's seat afterwards.
pub(crate) async fn ask(
    services: &Services,
    address: Address,
    id: MatchId,
    who: &Identity,
    command: Command,
) -> Result<Option<Seat>> {
    allow(services, address, id, who, &command).await?;
    wake(services, address, id).await?;
    Ok(services.hub.ask(id, who, command).await?)
}

/// Counts a command against the quotas. Moves and resignations are always let through.
pub(crate) async fn allow(
    services: &Services,
    address: Address,
    id: MatchId,
    who: &Identity,
    command: &Command,
) -> Result<()> {
    if command.is_new() && !services.lease.is_upgraded() {
        return Err(refusal::until_upgraded().into());
    }
    if !matches!(command, Command::Act { .. } | Command::Resign) {
        services.quotas.changes.spend(&who.key)?;
    }
    if let Command::Offer { kind: OfferKind::Rematch, .. } = command {
        services.site.check_player(who)?;
        let summary = super::records::summary(services, id).await?;
        services.site.check_game(&summary.terms.game)?;
        blocks::check_rematch(services, who, &summary).await?;
        services.quotas.new_tables.spend(&address)?;
        room_for_a_table(services, who).await?;
    }
    Ok(())
}

/// Lets a client at a match's room, which for one that is not in memory takes a read and a share of its quota.
pub(crate) async fn wake(services: &Services, address: Address, id: MatchId) -> Result<()> {
    if services.hub.open_door(id).is_none() {
        services.hub.check(id).await?;
        services.quotas.wakes.spend(&address)?;
    }
    Ok(())
}

pub(super) fn created(summary: &Summary) -> Created {
    Created { id: summary.terms.id, seed_hash: summary.terms.seed_hash() }
}

async fn made_before(services: &Services, who: &Identity, request: Option<&Idempotency>) -> Result<Option<Created>> {
    let Some(request) = request else { return Ok(None) };
    match services.store.made_by(who.key, request).await? {
        Some((_, false)) => {
            refuse!(KeyReused, "that Idempotency-Key made another table", "с этим Idempotency-Key создан другой стол")
        }
        made => Ok(made.map(|(summary, _)| created(&summary))),
    }
}

/// The game that a player asks for, if they may have it on these terms.
pub(super) fn checked(
    services: &Services,
    who: &Identity,
    game: &str,
    options: &OptionMap,
    seats: Option<u8>,
    clock: Option<Clock>,
    rated: bool,
) -> Result<Setup> {
    let setup = table::setup_asked(game, options, seats)?;
    services.site.check_player(who)?;
    services.site.check_game(game)?;
    table::check_clock(clock)?;
    if rated {
        who.may_play_rated()?;
        if table::has_own_start(&setup) {
            refuse!(
                BadRequest,
                "a rated match starts from the usual position",
                "рейтинговая партия начинается с обычной позиции"
            );
        }
        if setup.seats() < 2 {
            refuse!(BadRequest, "a patience cannot be rated", "пасьянс не бывает рейтинговым");
        }
    }
    Ok(setup)
}

/// The seats of the players named, or the creator's and the one for whom they challenge, and bots in the last that are free.
async fn seats(
    services: &Services,
    who: &Identity,
    full: &FullNewMatch,
    setup: &Setup,
) -> Result<Vec<Option<Occupant>>> {
    let (asked, named) = (&full.base, &full.extras.players);
    let mut seats: Vec<Option<Occupant>> = vec![None; setup.seats().into()];
    if !named.is_empty()
        && (asked.sit || asked.seat.is_some() || asked.challenge.is_some() || named.len() > seats.len())
    {
        refuse!(
            BadRequest,
            "players are named one for each seat, by a creator who does not sit and sends no challenge",
            "игроков называют по одному на место; создатель при этом не садится и никого не вызывает"
        );
    }
    for (seat, name) in named.iter().enumerate().filter_map(|(seat, name)| Some((seat, name.as_ref()?))) {
        let player = invited(services, who, name, asked.rated).await?;
        if seats.iter().flatten().any(|occupant| occupant.key() == Some(player.key)) {
            refuse!(BadRequest, "{name} is named for two seats", "{name} назван на два места");
        }
        seats[seat] = Some(Occupant::reserved_for(player));
    }
    let own = match asked.seat {
        Some(SeatChoice::Seat(seat)) => Some(seat),
        Some(SeatChoice::Any(_)) => Some(Seat((u32::from_le_bytes(random()?) % u32::from(setup.seats())) as u8)),
        None => asked.sit.then_some(Seat(0)),
    };
    if let Some(own) = own {
        let rating = if asked.rated { Some(services.store.rating(who.key, &asked.game).await?) } else { None };
        let seat = seats.get_mut(own.index());
        *seat
            .ok_or_else(|| refusal!(BadRequest, "this table has no seat {own}", "за этим столом нет места {own}"))? =
            Some(Occupant { who: Some(who.clone()), reserved: !asked.sit, rating, ..Occupant::default() });
    }
    let too_few = || {
        refusal!(BadRequest, "the table has too few seats for those asked to it", "за столом не хватает мест для всех")
    };
    let mut free = seats.iter_mut().filter(|seat| seat.is_none());
    if let Some(name) = &asked.challenge {
        let rival = invited(services, who, name, asked.rated).await?;
        if rival.key == who.key {
            refuse!(BadRequest, "you cannot challenge yourself", "нельзя вызвать самого себя");
        }
        *free.next_back().ok_or_else(too_few)? = Some(Occupant::reserved_for(rival));
    }
    let mut bots: Vec<Bot> = full.extras.steps.iter().map(|&step| step.into()).collect();
    if bots.is_empty() {
        bots.extend(asked.bots.iter().map(|&level| Bot::from(level)));
    }
    for bot in bots.into_iter().rev() {
        if bot.step.is_some() && !services.lease.is_upgraded() {
            return Err(refusal::until_upgraded().into());
        }
        if asked.rated {
            refuse!(BadRequest, "a rated table takes no bots", "за рейтинговым столом не бывает ботов");
        }
        *free.next_back().ok_or_else(too_few)? = Some(Occupant::bot(bot));
    }
    Ok(seats)
}

/// Whom a host asks to a table: any player by their id, or an account by its name.
async fn invited(services: &Services, host: &Identity, name: &str, rated: bool) -> Result<Identity> {
    let by_id = match name.parse() {
        Ok(id) => moderation::by_id(&services.store, id).await?,
        Err(_) => None,
    };
    let found = match by_id {
        Some(player) => (!services.store.is_banned(player.key).await?).then_some(player),
        None => services.store.account(name).await?.filter(|account| !account.banned).map(|account| account.who),
    };
    let Some(player) = found else {
        refuse!(NotFound, "no account has the name {name}", "аккаунта с именем {name} нет");
    };
    if rated {
        player.may_play_rated()?;
    }
    blocks::check(services, host, &player).await.map(|()| player)
}

/// Makes sure that a player may have one more table. While the place is held, no other request of theirs can take it.
pub(super) async fn room_for_a_table(services: &Services, who: &Identity) -> Result<Place> {
    let place = services.quotas.sitting_down.wait_for(who.key).await;
    if let Some(most) = services.quotas.tables_by_player
        && services.store.count_open_tables(who.key).await? >= most
    {
        refuse!(
            TooMany,
            "one player may have {most} unfinished matches",
            "у одного игрока может быть {most} неоконченных партий"
        );
    }
    Ok(place)
}
