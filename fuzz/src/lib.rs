//! What the fuzz targets share.

use igroteka_engine::{Chance, Setup, Viewer};

/// A setup that was accepted must start, and every action that it lists must be read back and played.
pub fn play_a_little(setup: &Setup) {
    let (mut state, mut chance) = (setup.start(1).unwrap(), Chance::new(1));
    for _ in 0..12 {
        serde_json::to_vec(&state.view(Viewer::Spectator)).unwrap();
        let Some(seat) = state.turn() else { return assert!(state.result().is_some()) };
        let action = chance.pick(&state.legal()).expect("the seat to act has no action");
        assert_eq!(state.play(seat, &action.to_string()).unwrap(), action);
    }
}
