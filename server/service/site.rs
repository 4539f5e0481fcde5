//! The site's settings, and what they allow. Each node keeps a copy, and looks twice a second for a change.

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use igroteka_protocol::{AdminAct, Alert, AlertKind, Failure, ServerMessage, Site, SiteChange};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use tokio::time::{Instant, sleep};

use super::{Services, catalogue, moderation};
use crate::base::identity::Identity;
use crate::base::refusal::{self, Result};
use crate::base::time::{self, SECOND};
use crate::base::{limits, text};
use crate::link::Closing;
use crate::store::{self, Deed, LEASE, StoredSite};

const PAUSE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Current {
    held: Mutex<Arc<Held>>,
    /// So that two reads cannot pass each other.
    reading: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Held {
    /// None until it has been read.
    version: Option<i64>,
    site: Site,
    logo: Option<Vec<u8>>,
}

impl Current {
    fn held(&self) -> Arc<Held> {
        self.held.lock().clone()
    }

    pub fn is_private(&self) -> bool {
        self.held().site.private
    }

    pub fn takes_accounts(&self) -> bool {
        self.held().site.accounts
    }

    pub fn logo(&self) -> Option<Vec<u8>> {
        self.held().logo.clone()
    }

    pub fn as_seen_by(&self, reader: Option<&Identity>) -> Site {
        let mut site = self.held().site.clone();
        site.admin = reader.is_some_and(|who| who.admin);
        if self.check_member(reader).is_err() {
            (site.welcome, site.contact, site.games, site.chat, site.admins) = Default::default();
        }
        site
    }

    /// On a private site, refuses all but accounts. A guest from before it was private is a stranger too.
    pub fn check_member(&self, who: Option<&Identity>) -> Result<(), Failure> {
        match who {
            _ if !self.is_private() => Ok(()),
            Some(who) if who.has_account() => Ok(()),
            Some(_) => refuse!(
                Forbidden,
                "this site is private, and a guest needs an invitation to make an account",
                "это закрытый сайт: гостю нужно приглашение, чтобы завести аккаунт"
            ),
            None => refuse!(BadToken, "this site is private; sign in first", "это закрытый сайт; сначала войдите"),
        }
    }

    pub fn check_guests(&self) -> Result<(), Failure> {
        if !self.held().site.guests {
            refuse!(Forbidden, "this site takes no guests; sign in", "на этом сайте не играют гостем; войдите");
        }
        Ok(())
    }

    /// Whether a player may begin anything. A guest who may not can still finish their matches.
    pub fn check_player(&self, who: &Identity) -> Result<(), Failure> {
        if who.has_account() { Ok(()) } else { self.check_guests() }
    }

    pub fn check_chat(&self, who: &Identity) -> Result<(), Failure> {
        if !self.held().site.chat && !who.admin {
            refuse!(Forbidden, "chat is turned off on this site", "на этом сайте чат выключен");
        }
        self.check_player(who)
    }

    pub fn check_game(&self, game: &str) -> Result<(), Failure> {
        let games = &self.held().site.games;
        if !games.is_empty() && !games.iter().any(|offered| offered == game) {
            refuse!(Forbidden, "this site does not offer the game {game}", "на этом сайте не играют в {game}");
        }
        Ok(())
    }
}

impl Held {
    fn new(StoredSite { version, settings, logo }: StoredSite, private: bool) -> Self {
        let text = |key| settings.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
        let allows = |key| settings.get(key).and_then(Value::as_bool).unwrap_or(true);
        let games = settings.get("games").cloned().and_then(|games| serde_json::from_value(games).ok());
        let site = filled!(Site {
            private,
            name: text("name"),
            logo: logo.as_ref().map(|png| hex::encode(&Sha256::digest(png)[..8])),
            notice: text("notice"),
            privacy: text("privacy"),
            welcome: text("welcome"),
            contact: text("contact"),
            games: games.unwrap_or_default(),
            guests: allows("guests") && !private,
            accounts: allows("accounts") && !private,
            chat: allows("chat"),
        });
        Self { version: Some(version), site, logo }
    }
}

/// Reads the site before the node serves. The first release would show a private site to anyone, so a private node
/// waits for the lease of any such to run out, and does not start beside one that lives.
pub(super) async fn open(services: &Services) -> anyhow::Result<()> {
    let patience = Instant::now() + time::duration(LEASE + 3 * SECOND);
    while services.settings.private && !services.lease.is_upgraded() {
        if Instant::now() > patience {
            bail!("--private cannot hold while a node of an older release serves this database; stop those first");
        }
        sleep(PAUSE).await;
    }
    Ok(refresh(services).await?)
}

pub(super) async fn follow(services: Arc<Services>) {
    loop {
        sleep(PAUSE).await;
        // A failure is the lease's to report, and the node keeps what it has.
        let _ = refresh(&services).await;
    }
}

async fn refresh(services: &Services) -> store::Result<()> {
    let Services { site, store, settings, lease, link, .. } = services;
    let _turn = site.reading.lock().await;
    let (version, private_nodes, admins) = store.site_standing().await?;
    if settings.private && lease.is_upgraded() && !private_nodes.contains(&lease.node()) {
        store.mark_private(lease.node()).await?;
    }
    // One node that was left without the flag must not give the others' site away.
    let (private, was) = (settings.private || !private_nodes.is_empty(), site.held());
    if (was.version, was.site.private) == (Some(version), private) && was.site.admins == admins {
        return Ok(());
    }
    let mut held = Held::new(store.site().await?, private);
    (held.site.admins, held.site.cluster) = (admins, link.nats.is_some());
    *site.held.lock() = held.into();
    if private && !was.site.private {
        link.sockets.close_all(Closing::Private);
    }
    link.sockets.tell_players(&ServerMessage::Alert(Alert::new(AlertKind::Site)));
    Ok(())
}

pub(crate) async fn change(services: &Services, admin: &Identity, asked: SiteChange) -> Result<()> {
    let changes = checked(asked)?;
    let mut changed = Vec::new();
    let apply = |site: &mut StoredSite| {
        let before = json!(Held::new(StoredSite { settings: site.settings.clone(), ..<_>::default() }, false).site);
        changed.extend(changes.clone().into_iter().filter(|(key, value)| before[key] != *value));
        site.settings.extend(changes);
    };
    commit(services, apply).await?;
    let notice = changed.extract_if(.., |(key, _)| key == "notice").next();
    if let Some((_, Value::String(detail))) = notice {
        moderation::log(&services.store, Some(admin), Deed { detail, ..Deed::new(AdminAct::PostNotice) }).await?;
    }
    if !changed.is_empty() {
        let told = |(key, value): &(String, Value)| value.as_bool().map_or(key.clone(), |on| format!("{key}={on}"));
        log_change(services, admin, changed.iter().map(told).collect::<Vec<_>>().join(" ")).await?;
    }
    Ok(())
}

pub(crate) async fn set_logo(services: &Services, admin: &Identity, png: Option<Vec<u8>>) -> Result<()> {
    if png.as_ref().is_some_and(|png| !png.starts_with(b"\x89PNG\r\n\x1a\n")) {
        refuse!(BadRequest, "the logo must be a PNG file", "логотип должен быть файлом PNG");
    }
    commit(services, |site| site.logo = png).await?;
    log_change(services, admin, "logo".into()).await
}

async fn commit(services: &Services, change: impl FnOnce(&mut StoredSite)) -> Result<()> {
    check_upgraded(services)?;
    services.store.change_site(change).await?;
    Ok(refresh(services).await?)
}

async fn log_change(services: &Services, admin: &Identity, detail: String) -> Result<()> {
    Ok(moderation::log(&services.store, Some(admin), Deed { detail, ..Deed::new(AdminAct::ChangeSite) }).await?)
}

/// Refuses what a node of the first release would not obey.
pub(crate) fn check_upgraded(services: &Services) -> Result<(), Failure> {
    if services.lease.is_upgraded() { Ok(()) } else { Err(refusal::until_upgraded()) }
}

/// The settings that are given, tidied.
fn checked(mut change: SiteChange) -> Result<Map<String, Value>> {
    for (typed, most, what) in [
        (&mut change.name, limits::NAME_CHARS, message!("the name", "название")),
        (&mut change.notice, limits::NOTICE_CHARS, message!("the notice", "объявление")),
        (&mut change.contact, limits::CONTACT_CHARS, message!("the contact", "поле «Контакты»")),
    ] {
        if let Some(typed) = typed {
            *typed = text::paragraphs(&typed.replace(['\r', '\n'], " "), most, what)?;
        }
    }
    for (typed, most, what) in [
        (&mut change.welcome, limits::WELCOME_CHARS, message!("the welcome", "приветствие")),
        (&mut change.privacy, limits::PRIVACY_CHARS, message!("the privacy notice", "уведомление о данных")),
    ] {
        if let Some(typed) = typed {
            *typed = text::paragraphs(typed, most, what)?;
        }
    }
    if let Some(games) = &mut change.games {
        games.iter().try_for_each(|game| catalogue::find(game).map(drop))?;
        games.sort();
        games.dedup();
    }
    let Value::Object(mut given) = json!(change) else { return Err(refusal::internal().into()) };
    given.retain(|_, value| !value.is_null());
    Ok(given)
}
