//! Position tests: a file for each game, and one for each shared idea. Anyone with the rules can check them.

mod blind_five;
mod crossroads;
mod five_in_a_row;
mod frontier;
mod landing;
mod position;
mod secrets;
mod sentinels;
mod siege;
mod terms;
mod turns;

use position::{Position, dealt, position, refused};
