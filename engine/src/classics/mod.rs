//! The classic games.

use crate::Descriptor;

pub(crate) static GAMES: &[&Descriptor] = &[];
