//! Guests and accounts.

use igroteka_protocol::{MatchId, Player, PlayerId, PlayerKind, Profile, TokenId};
use uuid::Uuid;

use super::sql::{Connection, Row, word};
use super::{Result, Store, StoreError, invitations, names, tokens};
use crate::base::identity::{Bearer, Identity, PlayerKey};
use crate::base::{text, time};

/// The columns that [`identity`] reads, of a table named `p`. A banned player's name is not among them.
pub(super) const COLUMNS: &str = concat!(
    "p.key AS player_key, p.id AS player_id, p.kind AS player_kind, p.admin AS player_admin,
     CASE WHEN p.banned_at IS NULL OR p.kind = 'deleted' THEN p.name ELSE '",
    banned_name!(),
    "' END AS player_name"
);
/// The same with any name, for admins.
pub(super) const UNMASKED: &str =
    "p.key AS player_key, p.id AS player_id, p.name AS player_name, p.kind AS player_kind, p.admin AS player_admin";

pub(super) fn identity(row: &Row) -> Result<Identity> {
    named(row, ["player_key", "player_id", "player_name", "player_kind", "player_admin"])?
        .ok_or(StoreError::Damaged("player"))
}

/// The player in these columns, unless they are NULL.
pub(super) fn named(row: &Row, [key, id, name, kind, admin]: [&'static str; 5]) -> Result<Option<Identity>> {
    let Some(key) = row.get::<Option<i64>>(key)? else { return Ok(None) };
    let player = Player { id: PlayerId(row.get(id)?), name: row.get(name)?, kind: row.word(kind)? };
    Ok(Some(Identity { key: PlayerKey(key), player, admin: row.get(admin)? }))
}

pub(crate) struct Account {
    pub who: Identity,
    pub password_hash: String,
    pub banned: bool,
}

impl Store {
    pub async fn add_guest(&self, name: String, token: &str) -> Result<Player> {
        let mut db = self.transaction().await?;
        let who = insert_guest(&mut db, name).await?;
        tokens::insert(&mut db, who.key, token, None).await?;
        db.commit().await?;
        Ok(who.player)
    }

    /// Makes an account, of a guest if one is given. Gives none if the name or its like is taken, or the invitation is no good.
    pub async fn add_account(
        &self,
        guest: Option<&Bearer>,
        name: String,
        password_hash: &str,
        token: Option<&str>,
        invitation: Option<&str>,
    ) -> Result<Option<Player>> {
        self.renew_looks().await?;
        let mut db = self.transaction().await?;
        let who = match guest {
            Some(guest) => guest.who.clone(),
            None => insert_guest(&mut db, name.clone()).await?,
        };
        if !names::claim(&mut db, who.key, &name).await? {
            return Ok(None);
        }
        let upgrade = "UPDATE players SET name = $2, folded_name = $3, password_hash = $4, kind = 'account'
                       WHERE key = $1 AND kind = 'guest'";
        match db.sql(upgrade).bind(who.key.0).bind(&name).bind(text::folded(&name)).bind(password_hash).run().await {
            Err(StoreError::Database(sqlx::Error::Database(error))) if error.is_unique_violation() => return Ok(None),
            Ok(0) => return Ok(None),
            done => done?,
        };
        if let Some(code) = invitation
            && !invitations::redeem(&mut db, code, who.key).await?
        {
            return Ok(None);
        }
        if let Some(token) = token {
            tokens::insert(&mut db, who.key, token, None).await?;
            if let Some(guest) = guest {
                tokens::continue_session(&mut db, token, guest.token).await?;
            }
        }
        db.commit().await?;
        Ok(Some(Player { name, kind: PlayerKind::Account, ..who.player }))
    }

    pub async fn account(&self, name: &str) -> Result<Option<Account>> {
        let sql = format!("SELECT {UNMASKED}, password_hash, banned_at FROM players p WHERE folded_name = $1");
        // Postgres refuses a NUL, and no name has one.
        let row = self.reader().await?.composed(sql).bind(text::folded(&name.replace('\0', "\u{1}"))).first().await?;
        let read = |row: Row| {
            let banned = row.get::<Option<i64>>("banned_at")?.is_some();
            Ok(Account { who: identity(&row)?, password_hash: row.get("password_hash")?, banned })
        };
        row.map(read).transpose()
    }

    /// A player under their own name, even if they are banned.
    pub async fn player(&self, id: PlayerId) -> Result<Option<Identity>> {
        let sql = format!("SELECT {UNMASKED} FROM players p WHERE id = $1");
        self.reader().await?.composed(sql).bind(id.0).first().await?.as_ref().map(identity).transpose()
    }

    pub async fn is_banned(&self, player: PlayerKey) -> Result<bool> {
        let sql = "SELECT key FROM players WHERE key = $1 AND banned_at IS NOT NULL";
        Ok(self.reader().await?.sql(sql).bind(player.0).first().await?.is_some())
    }

    pub async fn profile(&self, id: PlayerId) -> Result<Option<(PlayerKey, Profile)>> {
        let sql = format!("SELECT {COLUMNS}, created_at FROM players p WHERE id = $1");
        let Some(row) = self.reader().await?.composed(sql).bind(id.0).first().await? else { return Ok(None) };
        let Identity { key, player, .. } = identity(&row)?;
        Ok(Some((key, Profile { player, created_at: row.get("created_at")?, ratings: self.ratings(key).await? })))
    }

    /// Stores a change of name or kind, unless the player's kind has changed since `was` was read.
    pub async fn change_player(&self, was: &Identity, player: &Player) -> Result<()> {
        let mut db = self.writer().await?;
        let change = db.sql("UPDATE players SET name = $2, kind = $3 WHERE key = $1 AND kind = $4").bind(was.key.0);
        change.bind(&player.name).bind(word(player.kind)).bind(word(was.player.kind)).run().await.map(drop)
    }

    /// Sets a password and revokes every token but one, giving those that it revoked. If none is kept, the account
    /// may have been in the wrong hands, so its recovery code goes too.
    pub async fn set_password(&self, player: PlayerKey, hash: &str, keep: Option<TokenId>) -> Result<Vec<TokenId>> {
        let mut db = self.transaction().await?;
        db.sql("UPDATE players SET password_hash = $2 WHERE key = $1").bind(player.0).bind(hash).run().await?;
        if keep.is_none() {
            let sql = "UPDATE players SET recovery_hash = NULL, recovery_made_at = NULL WHERE key = $1";
            db.sql(sql).bind(player.0).run().await?;
        }
        let revoked = tokens::delete_all(&mut db, player, keep).await?;
        db.commit().await?;
        Ok(revoked)
    }

    /// Erases all that is a player's own, and gives the tokens revoked. A nameless row stays in their
    /// seats, as those matches are also their opponents'.
    pub async fn delete_player(&self, player: PlayerKey) -> Result<Vec<TokenId>> {
        let mut db = self.transaction().await?;
        for sql in [
            "UPDATE players SET name = '', kind = 'deleted', folded_name = NULL, password_hash = NULL WHERE key = $1",
            "UPDATE players SET admin = FALSE WHERE key = $1",
            "UPDATE admin_log SET detail = '' WHERE player_key = $1",
            "DELETE FROM ratings WHERE player_key = $1",
            "DELETE FROM seeks WHERE player_key = $1",
            "DELETE FROM chat WHERE player_key = $1",
            "UPDATE players SET look = NULL, caseless_look = NULL, recovery_hash = NULL, recovery_made_at = NULL
             WHERE key = $1",
            "DELETE FROM blocks WHERE player_key = $1 OR blocked_key = $1",
            "DELETE FROM complaints WHERE player_key = $1 OR reporter_key = $1",
            "DELETE FROM complaint_lines WHERE player_key = $1",
            "DELETE FROM barred_addresses WHERE player_key = $1",
            "DELETE FROM solo_results WHERE player_key = $1",
            "DELETE FROM puzzle_answers WHERE player_key = $1",
        ] {
            db.sql(sql).bind(player.0).run().await?;
        }
        let revoked = tokens::delete_all(&mut db, player, None).await?;
        db.commit().await?;
        Ok(revoked)
    }

    /// The matches that are not over, and that a player sits at or hosts.
    pub async fn open_matches(&self, player: PlayerKey) -> Result<Vec<MatchId>> {
        let sql = "SELECT m.id FROM seats s JOIN matches m ON m.key = s.match_key WHERE s.player_key = $1 AND s.live
                   UNION SELECT id FROM matches WHERE host_key = $1 AND ended_at IS NULL";
        self.reader().await?.sql(sql).bind(player.0).all().await?.iter().map(|row| row.get("id").map(MatchId)).collect()
    }

    /// Makes an account the host of a guest's table. A day's deal stays the guest's, as their one attempt.
    pub async fn hand_over_table(&self, id: MatchId, guest: PlayerKey, account: PlayerKey) -> Result<()> {
        let sql =
            "UPDATE matches SET host_key = $3, idempotency_key = NULL WHERE id = $1 AND host_key = $2 AND NOT sealed";
        self.writer().await?.sql(sql).bind(id.0).bind(guest.0).bind(account.0).run().await.map(drop)
    }

    /// How many such matches there are, less the challenges that others have sent.
    pub async fn count_open_tables(&self, player: PlayerKey) -> Result<i64> {
        let sql = "SELECT count(*) AS tables FROM (
                       SELECT match_key FROM seats WHERE player_key = $1 AND live AND NOT reserved
                       UNION SELECT key FROM matches WHERE host_key = $1 AND ended_at IS NULL
                   ) open_tables";
        self.reader().await?.sql(sql).bind(player.0).one().await?.get("tables")
    }

    /// The matches that some node has in memory, and that a player has a seat or a line of chat at.
    pub async fn loaded_matches(&self, player: PlayerKey) -> Result<Vec<MatchId>> {
        let sql = "SELECT m.id FROM seats s JOIN matches m ON m.key = s.match_key
                   WHERE s.player_key = $1 AND m.owner IS NOT NULL
                   UNION SELECT m.id FROM chat c JOIN matches m ON m.key = c.match_key
                   WHERE c.player_key = $1 AND m.owner IS NOT NULL";
        self.reader().await?.sql(sql).bind(player.0).all().await?.iter().map(|row| row.get("id").map(MatchId)).collect()
    }
}

async fn insert_guest(db: &mut Connection, name: String) -> Result<Identity> {
    let id = Uuid::new_v4();
    let sql = "INSERT INTO players (id, name, kind, created_at) VALUES ($1, $2, 'guest', $3) RETURNING key";
    let key = db.sql(sql).bind(id).bind(&name).bind(time::now()).one().await?.get("key")?;
    Ok(Identity {
        key: PlayerKey(key),
        player: Player { id: PlayerId(id), name, kind: PlayerKind::Guest },
        admin: false,
    })
}
