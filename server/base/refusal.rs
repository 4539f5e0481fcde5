//! Refusals in both languages.

use igroteka_engine::{Refusal, SetupError};
use igroteka_protocol::{ErrorCode, Failure, Message};

/// A `Message` from an English and a Russian format string, which capture variables by name.
macro_rules! message {
    ($en:literal, $ru:literal $(,)?) => {
        igroteka_protocol::Message { en: format!($en), ru: format!($ru) }
    };
}

/// A `Failure` from a code and two format strings, as for `message!`.
macro_rules! refusal {
    ($code:ident, $en:literal, $ru:literal $(,)?) => {
        $crate::base::refusal::because(igroteka_protocol::ErrorCode::$code, message!($en, $ru))
    };
}

/// Returns a `refusal!` from the enclosing function.
macro_rules! refuse {
    ($($refusal:tt)*) => {
        return Err(refusal!($($refusal)*).into())
    };
}

/// A failure on its way to the client that asked.
pub(crate) struct Refused {
    pub failure: Failure,
    /// How long until the same request would pass, where that is known.
    pub retry_after: Option<std::time::Duration>,
    /// The cause in players' words, where the failure has a program's.
    pub for_players: Option<Box<Message>>,
}

pub(crate) type Result<T, E = Refused> = std::result::Result<T, E>;

impl<E: Into<Failure>> From<E> for Refused {
    fn from(error: E) -> Self {
        Self { failure: error.into(), retry_after: None, for_players: None }
    }
}

/// The same failure, with where it happened said first.
pub(crate) fn at(Message { en, ru }: Message, Failure { code, message, message_ru }: Failure) -> Failure {
    Failure { code, message: format!("{en}: {message}"), message_ru: format!("{ru}: {message_ru}") }
}

pub(crate) fn because(code: ErrorCode, Message { en, ru }: Message) -> Failure {
    Failure { code, message: en, message_ru: ru }
}

pub(crate) fn unavailable() -> Failure {
    refusal!(
        Unavailable,
        "the server cannot confirm that just now; try again",
        "сервер сейчас не может это подтвердить; попробуйте ещё раз"
    )
}

pub(crate) fn needs_newer_release() -> Failure {
    refusal!(Unavailable, "this match needs a newer release of the server", "для этой партии нужен сервер поновее")
}

pub(crate) fn until_upgraded() -> Failure {
    refusal!(
        Unavailable,
        "the server is being upgraded, and can do that once it has been",
        "сервер обновляется и сможет это сделать после обновления"
    )
}

pub(crate) fn internal() -> Failure {
    refusal!(Internal, "the server met a fault of its own, which it has logged", "на сервере сбой; он записан в журнал")
}

pub(crate) fn no_such_match() -> Failure {
    refusal!(NotFound, "there is no such match", "такой партии нет")
}

pub(crate) fn no_such_player() -> Failure {
    refusal!(NotFound, "there is no such player", "такого игрока нет")
}

pub(crate) fn not_seated() -> Failure {
    refusal!(NotSeated, "you have no seat at this table", "у вас нет места за этим столом")
}

pub(crate) fn bad_token() -> Failure {
    refusal!(BadToken, "the token is unknown, expired or revoked", "токен неизвестен, просрочен или отозван")
}

pub(crate) fn of_setup(error: SetupError) -> Failure {
    let code = match error {
        SetupError::Game(_) => ErrorCode::UnknownGame,
        SetupError::Option(_) => ErrorCode::BadOption,
        _ => ErrorCode::BadRequest,
    };
    because(code, error.message().clone())
}

pub(crate) fn of_engine(refusal: Refusal) -> Failure {
    match refusal {
        Refusal::Illegal(rule) => because(ErrorCode::IllegalAction, rule),
        Refusal::Over => refusal!(NotYourTurn, "the match is over", "партия окончена"),
        _ => refusal!(NotYourTurn, "it is not your turn", "сейчас не ваш ход"),
    }
}
