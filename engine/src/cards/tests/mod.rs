//! Position tests: a file for each game, and one for each shared idea. Anyone with the rules can check them.

mod ambush;
mod bases;
mod blind_five;
mod crossing;
mod crossroads;
mod five_in_a_row;
mod flip;
mod frontier;
mod landing;
mod light_and_shade;
mod phalanx;
mod position;
mod raid;
mod regroup;
mod secrets;
mod sentinels;
mod siege;
mod slide;
mod stepping_stones;
mod terms;
mod turns;

use position::{Position, dealt, position, refused};
