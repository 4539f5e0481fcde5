//! The site as its admins have set it up, and the ways into it.

use crate::{InvitationId, is_false};

wire! {
    /// What a site says of itself, and what it allows. An empty text has not been set.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Site {
        /// Only accounts may see or do anything. A stranger is told no `welcome`, `contact` or `games`.
        pub private: bool,
        pub name: String,
        /// If there is a logo at `/api/site/logo`, a word that changes when it does.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub logo: Option<String>,
        /// What the admins want everyone to know just now.
        pub notice: String,
        /// The privacy notice.
        pub privacy: String,
        pub welcome: String,
        pub contact: String,
        /// The ids of the games that new tables and tournaments may have. With none listed, all may.
        pub games: Vec<String>,
        /// Guests may play.
        pub guests: bool,
        /// An account can be made without an invitation.
        pub accounts: bool,
        /// Others than admins may write in chat.
        pub chat: bool,
        /// The admins, so that their names can be marked. A stranger to a private site is told none.
        #[serde(default)]
        pub admins: Vec<crate::PlayerId>,
        /// The asker is an admin.
        #[serde(default, skip_serializing_if = "is_false")]
        pub admin: bool,
        /// Several nodes serve it, so a socket does well to name the match that it is for: `/ws?match=ID`.
        #[serde(default, skip_serializing_if = "is_false")]
        pub cluster: bool,
    }

    /// Changes to the site. What is left out stays as it is, and an empty text takes one away.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct SiteChange {
        #[schemars(length(max = 40))]
        pub name: Option<String>,
        #[schemars(length(max = 500))]
        pub notice: Option<String>,
        #[schemars(length(max = 10000))]
        pub privacy: Option<String>,
        #[schemars(length(max = 1000))]
        pub welcome: Option<String>,
        #[schemars(length(max = 200))]
        pub contact: Option<String>,
        /// An empty list offers them all.
        pub games: Option<Vec<String>>,
        pub guests: Option<bool>,
        pub accounts: Option<bool>,
        pub chat: Option<bool>,
    }

    /// More of an account to make.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct CredentialsExtras {
        /// An invitation's code. A private site needs one, and so does one that takes no new accounts.
        #[serde(default)]
        pub invite: Option<String>,
    }

    /// An invitation, as its holder shows it.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct InvitationCode {
        pub invite: String,
    }

    /// What an invitation is good for.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct InvitationTerms {
        /// It is the link that the server printed, and makes the site's first admin.
        pub admin: bool,
        pub expires_at: i64,
    }

    /// An invitation to make.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct NewInvitation {
        /// Whom it is for. Only admins see it.
        #[schemars(length(max = 40))]
        pub label: String,
        /// How many accounts it makes; 1 by default.
        #[schemars(range(min = 1, max = 10000))]
        pub uses: Option<u32>,
        /// How long it lasts; a week by default, and at most a year.
        pub life_ms: Option<i64>,
    }

    /// An invitation, as admins see it.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Invitation {
        pub id: InvitationId,
        /// Shown only when it is made. The link is `#/join/CODE` after the site's address.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub code: Option<String>,
        pub label: String,
        pub uses: u32,
        pub used: u32,
        pub expires_at: i64,
    }
}
