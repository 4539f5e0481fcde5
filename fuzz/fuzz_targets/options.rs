//! A game's id, its number of seats, and options as `key=value`, each on a line.

#![no_main]

use igroteka_engine::Setup;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let (game, seats) = (lines.next().unwrap_or_default(), lines.next().and_then(|seats| seats.parse().ok()));
    if let Ok(setup) = Setup::new(game, lines.filter_map(|line| line.split_once('=')), seats) {
        // The store keeps the options with their defaults filled in, and must get the same game back.
        let stored = setup.options().iter().map(|(key, value)| (key, value.to_string()));
        assert!(Setup::new(game, stored, Some(setup.seats())).unwrap().options().iter().eq(setup.options().iter()));
        igroteka_fuzz::play_a_little(&setup);
    }
});
