//! A start position, given to every game that takes one.

#![no_main]

use igroteka_engine::{Setup, catalogue, pgn};

libfuzzer_sys::fuzz_target!(|fen: &str| {
    for game in catalogue().filter(|game| game.options.iter().any(|option| option.key == "fen")) {
        if let Ok(setup) = Setup::new(game.id, [("fen", fen)], None) {
            igroteka_fuzz::play_a_little(&setup);
            pgn(&setup, &[], None, &[]);
        }
    }
});
