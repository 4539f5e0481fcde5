//! The HTTP API, route by route.

use schemars::{JsonSchema, Schema, SchemaGenerator};

use crate::*;

pub(crate) type Describe = fn(&mut SchemaGenerator) -> Schema;

/// Who may call a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Anyone.
    Open,
    /// Anyone; a token changes the answer.
    Optional,
    /// Only with a token.
    Token,
}

/// One route of the HTTP API.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// In capitals.
    pub method: &'static str,
    /// With parameters in braces.
    pub path: &'static str,
    /// What it does, in a sentence or two.
    pub summary: &'static str,
    pub access: Access,
    pub(crate) query: Option<Describe>,
    pub(crate) body: Option<Describe>,
    pub(crate) reply: Reply,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reply {
    Nothing,
    Json(Describe),
    Text(&'static str),
}

fn route(access: Access, request: &'static str, summary: &'static str) -> Route {
    let (method, path) = request.split_once(' ').unwrap_or_default();
    Route { method, path, summary, access, query: None, body: None, reply: Reply::Nothing }
}

impl Route {
    fn query<T: JsonSchema>(self) -> Self {
        Self { query: Some(T::json_schema), ..self }
    }

    fn takes<T: JsonSchema>(self) -> Self {
        Self { body: Some(SchemaGenerator::subschema_for::<T>), ..self }
    }

    fn gives<T: JsonSchema>(self) -> Self {
        Self { reply: Reply::Json(SchemaGenerator::subschema_for::<T>), ..self }
    }

    fn gives_text(self, media_type: &'static str) -> Self {
        Self { reply: Reply::Text(media_type), ..self }
    }
}

/// Every route of the HTTP API.
#[rustfmt::skip]
pub fn routes() -> Vec<Route> {
    use Access::{Open, Optional, Token};
    vec![
        route(Open, "GET /healthz", "Answers 200 once the server can serve.").gives_text("text/plain"),
        route(Open, "GET /readyz", "Answers 200 while matches can be played on this node.").gives_text("text/plain"),
        route(Open, "GET /api/openapi.json", "This document.").gives::<serde_json::Value>(),
        route(Open, "GET /api/messages.json", "The JSON Schema of the socket's messages.").gives::<serde_json::Value>(),

        route(Open, "GET /api/games", "The catalogue.").gives::<Vec<GameInfo>>(),
        route(Open, "GET /api/gallery", "Every game in brief, with a sample position.").gives::<Vec<GalleryItem>>(),
        route(Open, "GET /api/games/{game}", "One game of the catalogue.").gives::<GameInfo>(),
        route(Open, "GET /api/games/{game}/rules", "A game's rules page.").query::<LanguageQuery>().gives::<RulesPage>(),
        route(Open, "POST /api/games/{game}/preview", "Checks options, and shows a sample start.")
            .takes::<PreviewRequest>().gives::<Preview>(),
        route(Open, "GET /api/games/{game}/leaderboard", "A game's rated players, best first.")
            .query::<PageQuery>().gives::<Page<Leader>>(),

        route(Open, "POST /api/guests", "Makes a guest.").takes::<NewGuest>().gives::<Session>(),
        route(Optional, "POST /api/accounts", "Makes an account. With a guest's token, that guest becomes it.")
            .takes::<Credentials>().gives::<Session>(),
        route(Open, "POST /api/sessions", "Signs in.").takes::<Credentials>().gives::<Session>(),
        route(Token, "DELETE /api/sessions/current", "Signs out: revokes the token, and closes its sockets."),
        route(Token, "GET /api/me", "Whose token this is.").gives::<Player>(),
        route(Token, "PATCH /api/me", "Renames a guest, or marks an account as a program's.")
            .takes::<PlayerChange>().gives::<Player>(),
        route(Token, "DELETE /api/me", "Deletes the player. Their live matches are resigned, and all stay, nameless."),
        route(Token, "PUT /api/me/password", "Changes the password.").takes::<PasswordChange>(),
        route(Token, "GET /api/me/export", "All that is kept about the player.").gives::<Export>(),
        route(Token, "GET /api/me/tokens", "The player's tokens.").gives::<Vec<TokenInfo>>(),
        route(Token, "POST /api/me/tokens", "Makes a program's long-lived token.").takes::<NewToken>().gives::<Session>(),
        route(Token, "DELETE /api/me/tokens/{token_id}", "Revokes a token by its id in the list, and closes its sockets."),
        route(Token, "GET /api/me/matches", "The player's matches, with tables by link and seats kept for them.")
            .query::<MatchQuery>().gives::<Page<MatchInfo>>(),
        route(Open, "GET /api/players", "Finds an account by its name.").query::<NameQuery>().gives::<Player>(),
        route(Open, "GET /api/players/{player}", "A player's profile and ratings.").gives::<Profile>(),
        route(Optional, "GET /api/players/{player}/matches", "A player's public matches; to themselves, all.")
            .query::<MatchQuery>().gives::<Page<MatchInfo>>(),

        route(Open, "GET /api/matches", "Public tables that are open, live or over.")
            .query::<MatchQuery>().gives::<Page<MatchInfo>>(),
        route(Token, "POST /api/matches", "Makes a table. Sent twice with one Idempotency-Key header, it makes one.")
            .takes::<NewMatch>().gives::<Created>(),
        route(Optional, "GET /api/matches/{id}", "A match, apart from its position.").gives::<MatchInfo>(),
        route(Open, "GET /api/matches/{id}/entries", "The move list so far.").gives::<Entries>(),
        route(Open, "GET /api/matches/{id}/record", "The whole record, once the match is over.").gives::<Record>(),
        route(Open, "GET /api/matches/{id}/verification", "Checks the record, as `igroteka verify` does.").gives::<Verification>(),
        route(Open, "GET /api/matches/{id}/pgn", "A finished game of chess as PGN.").gives_text("application/x-chess-pgn"),
        route(Token, "POST /api/matches/{id}/join", "Takes a seat, or takes it back from a bot; asked again, the same. Play starts when the last is filled.")
            .takes::<Join>().gives::<Joined>(),
        route(Token, "POST /api/matches/{id}/leave", "Gives up a seat before the start, or declines one that was kept."),
        route(Token, "POST /api/matches/{id}/start", "The host starts early with those present, if the game allows so few."),
        route(Token, "POST /api/matches/{id}/abort", "The host cancels a table, or a player aborts before everyone has moved."),
        route(Token, "POST /api/matches/{id}/claim", "Retires every seat that `presence` lists as gone."),
        route(Token, "POST /api/matches/{id}/hint", "Suggests an action, in a casual match.").gives::<Hint>(),
        route(Token, "PUT /api/matches/{id}/seats/{seat}", "Seats a bot: the host in a free seat, or at a table of several any player in a seat that is gone.")
            .takes::<SeatBot>(),
        route(Token, "DELETE /api/matches/{id}/seats/{seat}", "The host removes a player or a bot before the start."),

        route(Token, "POST /api/pairings", "Asks for an opponent. Send it every few seconds until it names a table, then join that.")
            .takes::<Seek>().gives::<Pairing>(),
        route(Token, "DELETE /api/pairings", "Stops asking for an opponent."),
    ]
}
