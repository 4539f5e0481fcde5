//! The card games, a file each.

mod blind_five;
mod crossroads;
mod five_in_a_row;
mod frontier;
mod landing;
mod sentinels;
mod siege;

use crate::Descriptor;

/// In order of number.
pub(crate) static GAMES: &[&Descriptor] = &[
    &frontier::GAME,      // 83
    &siege::GAME,         // 86
    &crossroads::GAME,    // 87
    &sentinels::GAME,     // 92
    &landing::GAME,       // 101
    &five_in_a_row::GAME, // 105
    &blind_five::GAME,    // 106
];
