//! The classic games.

mod chess;
mod history;

use crate::Descriptor;

pub(crate) static GAMES: &[&Descriptor] = &[&chess::standard::CHESS];
