use super::*;
use crate::conformance::{base, games, name, setups};
use crate::{Recall, Simulation, Viewer, find};

/// A match after some random actions, short of its end, with a choice to make if it has come to one.
fn midgame(setup: &Setup, actions: u32) -> State {
    let (mut state, mut chance) = (setup.start(7).unwrap(), Chance::new(8));
    for played in 0..actions + 10 {
        let (mut next, legal) = (state.clone(), state.legal());
        next.apply(state.turn().unwrap(), chance.pick(&legal).unwrap()).unwrap();
        if next.turn().is_none() || (played >= actions && legal.len() > 1) {
            break;
        }
        state = next;
    }
    state
}

#[test]
fn a_bot_chooses_the_same_legal_action_when_the_faces_hidden_from_it_are_shuffled() {
    for game in games() {
        for (index, setup) in setups(game).into_iter().enumerate() {
            let most = *setup.seat_range().end();
            let setup = setup.with_seats(most).unwrap();
            let state = midgame(&setup, 14);
            let twin = state.redeal(Viewer::Seat(state.turn().unwrap()), Recall::Seen, &mut Chance::new(9));
            for (level, seed) in
                [(Level::Easy, 1), (Level::Easy, 2)].into_iter().chain((index == 0).then_some((Level::Medium, 3)))
            {
                let [one, other] = [&state, &twin].map(|state| level.choose(&setup, state, seed.into()).unwrap());
                assert_eq!(one, other, "{level} in {}", name(&setup));
                assert!(state.legal().contains(&one), "{level} plays {one} in {}", name(&setup));
            }
        }
    }
}

#[test]
fn a_bot_is_left_no_face_that_it_has_never_seen() {
    // In these games a card that has been seen never lies face down again.
    for id in ["cards-92", "cards-106"] {
        let (state, mut chance) = (midgame(&base(find(id).unwrap()), 14), Chance::new(9));
        let mut unmoved: Vec<_> = state.view(Viewer::AllSeeing).cells.iter().filter(|(_, card)| card.down).collect();
        assert!(unmoved.len() > 8);
        for _ in 0..10 {
            let guess = state.redeal(Viewer::Seat(state.turn().unwrap()), Recall::Seen, &mut chance);
            let guess = guess.view(Viewer::AllSeeing);
            unmoved.retain(|placed| guess.cells.iter().any(|guessed| guessed == *placed));
        }
        assert_eq!(unmoved, [], "{id}");
    }
}

#[test]
fn the_tree_search_beats_random_play_from_either_seat() {
    for id in ["cards-86", "cards-92"] {
        for (bots, wins) in [([Level::Medium, Level::Random], [1, 0]), ([Level::Random, Level::Medium], [0, 1])] {
            let simulation = Simulation { bots: bots.into(), ..Simulation::new(base(find(id).unwrap()), 1) };
            assert_eq!(simulation.run(|| ()).unwrap().wins, wins, "{id}");
        }
    }
}

fn chess(fen: &str) -> (Setup, State) {
    let setup = Setup::new("chess", [("fen", fen)], None).unwrap();
    let state = setup.start(0).unwrap();
    (setup, state)
}

fn medium_in_chess(fen: &str) -> String {
    let (setup, state) = chess(fen);
    Level::Medium.choose(&setup, &state, 0.into()).unwrap().to_string()
}

#[test]
fn medium_gives_up_a_rook_to_mate_in_two() {
    // Morphy's problem: 1. Ra6 bxa6 2. b7 mate, and any move of the bishop allows Rxa7 mate.
    assert_eq!(medium_in_chess("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"), "a1a6");
}

#[test]
fn medium_takes_the_free_knight_and_not_the_guarded_rook() {
    assert_eq!(medium_in_chess("6k1/5ppp/4p3/3r4/8/8/5PPP/n2Q2K1 w - - 0 1"), "d1a1");
}

#[test]
fn no_bot_acts_once_the_match_is_over() {
    let (setup, mut state) = chess("");
    state.agree_draw().unwrap();
    assert_eq!(Level::ALL.map(|level| level.choose(&setup, &state, 0.into())), [None; 4]);
}

#[test]
fn a_level_has_one_name_in_json_and_on_the_command_line() {
    for level in Level::ALL {
        assert_eq!(serde_json::to_value(level).unwrap(), level.to_string());
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    assert!("Hard".parse::<Level>().is_err());
}
