//! The card games, a file each.

mod landing;
mod sentinels;

use crate::Descriptor;

/// In order of number.
pub(crate) static GAMES: &[&Descriptor] = &[
    &sentinels::GAME, // 92
    &landing::GAME,   // 101
];
