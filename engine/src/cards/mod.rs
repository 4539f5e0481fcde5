//! The card games, and the ideas that they are made of.

use crate::Descriptor;

pub(crate) static GAMES: &[&Descriptor] = &[];
