//! Position tests: a file for each game, and one for each shared idea. Anyone with the rules can check them.

mod landing;
mod position;
mod sentinels;

use position::{Position, dealt, position, refused};
