//! The way back into an account whose password is lost: a code that works once.

use igroteka_protocol::{Extended, FullSession, Recovery, RecoveryCode, Session, SessionExtras};

use super::{Services, accounts, site};
use crate::base::identity::{Identity, PlayerKey, new_token, random, token_hash};
use crate::base::passwords;
use crate::base::quotas::Address;
use crate::base::refusal::{self, Result};

/// Crockford's base 32, which has no letters that are mistaken for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// A new code. It has 100 random bits, so a plain hash protects it in the store.
fn new_code() -> Result<String> {
    let group = |bytes: &[u8]| bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect();
    Ok(random::<20>()?.chunks(4).map(group).collect::<Vec<String>>().join("-"))
}

/// It forgives what copying by hand does to a code.
fn hash(code: &str) -> Vec<u8> {
    let plain: String = code.to_uppercase().chars().filter(|c| c.is_alphanumeric()).collect();
    token_hash(&plain.replace('O', "0").replace(['I', 'L'], "1"))
}

/// Adds a first code to the session of a new account. The account stands without one, and can make one later.
pub(crate) async fn with_first_code(services: &Services, session: Session) -> FullSession {
    let code = async {
        let who = services.store.player(session.player.id).await?.ok_or_else(refusal::no_such_player)?;
        issue(services, &who).await
    };
    let recovery_code = code.await.ok().and_then(|made| made.code);
    Extended::new(session, filled!(SessionExtras { recovery_code }))
}

pub(crate) async fn renew(
    services: &Services,
    address: Address,
    who: &Identity,
    password: &str,
) -> Result<RecoveryCode> {
    if !who.has_account() {
        refuse!(Forbidden, "a guest has no recovery code", "у гостя нет кода восстановления");
    }
    accounts::check_password(services, address, &who.player.name, password).await?;
    issue(services, who).await
}

async fn issue(services: &Services, who: &Identity) -> Result<RecoveryCode> {
    // An earlier release would leave the code in force when it reset the password.
    site::check_upgraded(services)?;
    let code = new_code()?;
    let created_at = services.store.set_recovery_code(who.key, &hash(&code)).await?;
    Ok(filled!(RecoveryCode { code: Some(code), created_at: Some(created_at) }))
}

/// Sets a new password, signs every other browser out, and gives the next code.
pub(crate) async fn recover(services: &Services, address: Address, asked: &Recovery) -> Result<FullSession> {
    let wrong =
        || refusal!(BadCredentials, "the name or the recovery code is wrong", "неверное имя или код восстановления");
    services.quotas.sign_ins.spend(&address)?;
    let account = services.store.account(&asked.name).await?;
    // Guesses run out for any name, or they would tell a stranger who is a member.
    let key = account.as_ref().map_or_else(|| PlayerKey::of_nobody(&asked.name), |account| account.who.key);
    services.quotas.recoveries.spend(&(address, key))?;
    let account = account.ok_or_else(wrong)?;
    let (who, used) = (account.who, hash(&asked.code));
    if !services.store.has_recovery_code(who.key, &used).await? {
        return Err(wrong().into());
    }
    if account.banned {
        refuse!(Forbidden, "this account is banned", "этот аккаунт заблокирован");
    }
    let (password, next, token) = (passwords::hash(&asked.password).await?, new_code()?, new_token()?);
    let revoked = services.store.recover(who.key, [&used, &hash(&next)], &password, &token).await?.ok_or_else(wrong)?;
    services.link.disconnect(who.key, revoked).await;
    Ok(Extended::new(Session { token, player: who.player }, filled!(SessionExtras { recovery_code: Some(next) })))
}
