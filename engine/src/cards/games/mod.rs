//! The card games, a file each.

mod ambush;
mod bases;
mod blind_five;
mod card_draughts;
mod crosshairs;
mod crossing;
mod crossroads;
mod five_in_a_row;
mod flip;
mod frontier;
mod homecoming;
mod homing;
mod islands;
mod landing;
mod leapfrog;
mod light_and_shade;
mod ninety_nine;
mod ninety_six;
mod phalanx;
mod raid;
mod regroup;
mod sentinels;
mod siege;
mod slide;
mod stepping_stones;
mod turnabout;
mod two_faces;

use crate::Descriptor;

/// In order of number.
pub(crate) static GAMES: &[&Descriptor] = &[
    &slide::GAME,           // 82
    &frontier::GAME,        // 83
    &regroup::GAME,         // 84
    &raid::GAME,            // 85
    &siege::GAME,           // 86
    &crossroads::GAME,      // 87
    &phalanx::GAME,         // 88
    &flip::GAME,            // 89
    &light_and_shade::GAME, // 90
    &ambush::GAME,          // 91
    &sentinels::GAME,       // 92
    &two_faces::GAME,       // 93
    &card_draughts::GAME,   // 94
    &leapfrog::GAME,        // 95
    &ninety_six::GAME,      // 96
    &homing::GAME,          // 97
    &turnabout::GAME,       // 98
    &ninety_nine::GAME,     // 99
    &homecoming::GAME,      // 100
    &landing::GAME,         // 101
    &crossing::GAME,        // 102
    &stepping_stones::GAME, // 103
    &bases::GAME,           // 104
    &five_in_a_row::GAME,   // 105
    &blind_five::GAME,      // 106
    &crosshairs::GAME,      // 107
    &islands::GAME,         // 108
];
