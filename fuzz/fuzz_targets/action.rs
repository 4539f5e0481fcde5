//! Actions as clients write them: a game's id, how many random actions come first, and the tries.
//! A try is accepted exactly if it is legal, and one that is refused changes nothing.

#![no_main]

use igroteka_engine::{Action, Chance, Setup, Viewer};

fn attempt(text: &str) -> Option<()> {
    let mut words = text.split(' ');
    let mut state = Setup::new(words.next()?, [("", ""); 0], None).ok()?.start(1).unwrap();
    let mut chance = Chance::new(1);
    for _ in 0..words.next()?.parse::<u8>().ok()? {
        state.apply(state.turn()?, chance.pick(&state.legal()).unwrap()).unwrap();
    }
    for written in words {
        if let Ok(action) = written.parse::<Action>() {
            assert_eq!(action.to_string().parse(), Ok(action));
        }
        let (seat, legal, before) = (state.turn()?, state.legal(), state.view(Viewer::AllSeeing));
        match state.play(seat, written) {
            Ok(action) => assert!(legal.contains(&action)),
            Err(_) => {
                assert!(legal.iter().all(|action| action.to_string() != written));
                assert_eq!(state.view(Viewer::AllSeeing), before);
            }
        }
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    attempt(text);
});
