use super::*;
use crate::{Seat, Viewer};

#[test]
fn a_card_steps_ahead_onto_a_face_down_card_of_either_side() {
    let mut game = position("cards-91", "South: d4 ?7G, c5 ?2Y; North: e5 ?5Y, e3 ?1Y, d5 8G");
    assert_eq!(game.play("open:d4").legal(), "d4c5 d4e5");
    assert_eq!(game.refusal("d4e3"), "a face-down card cannot be beaten, and is covered only by a step forward");
    assert_eq!(game.play("d4e5").seen_by(Viewer::Seat(Seat::NORTH), "e5"), "South 7G/~?");
    assert_eq!(game.events(), "");
}

#[test]
fn a_covered_card_is_held_until_the_cover_leaves() {
    let mut game = position("cards-91", "South: e5 7G/~?5Y; North: a8 2G; Turn: North");
    assert_eq!(game.legal(), "a8a7 a8b7");
    assert_eq!(game.scores(), [1, 1]);
    assert_eq!(game.play("a8b7 e5f6").top("f6"), "South ?7G");
    assert!(game.allows("open:e5"));
    assert_eq!(game.scores(), [1, 2]);
}

#[test]
fn whoever_beats_a_cover_becomes_the_cover() {
    // e5 is a red cell.
    let mut game = position("cards-91", "South: e5 7G/?2Y, h1 1R; North: e6 2R; Turn: North");
    assert_eq!(game.play("e6e5").stack("e5"), "North 2R/~?2Y");
    assert_eq!(game.events(), "beat e5 trump");
}

#[test]
fn an_opened_card_is_seen_by_its_owner_alone() {
    let mut game = position("cards-91", "South: c3 ?2Y; North: a8 2G");
    assert_eq!(game.play("open:c3").seen_by(Viewer::Seat(Seat::SOUTH), "c3"), "South ?2Y");
    assert_eq!(game.seen_by(Viewer::Seat(Seat::NORTH), "c3"), "South ?");
    assert_eq!(game.play("c3d4").shown(Viewer::Seat(Seat::NORTH)), "");
}

#[test]
fn a_player_with_no_move_passes_and_cards_under_an_enemy_do_not_count() {
    let mut game = position("cards-91", "South: b8 7G/~?5Y, d8 2Y/?4Y; North: h3 2G");
    assert_eq!(game.turn(), "North");
    game.play("h3g2 g2h1");
    assert_eq!((game.result().as_str(), game.scores()), ("South wins: NoMoves", vec![3, 1]));
}

#[test]
fn turning_at_every_move_a_cover_lies_face_up_and_only_an_opened_card_beats() {
    assert_eq!(dealt("cards-91 flip=every_move").reach("open:"), "");
    let mut game = position("cards-91 flip=every_move", "South: e4 7G; North: d5 ?8R, f5 1Y");
    assert_eq!(game.legal(), "e4d5 e4e5");
    assert_eq!(game.play("e4d5").stack("d5"), "South 7G/~?8R");
    assert_eq!(game.play("f5e4").top("e4"), "North ?1Y");
    assert_eq!(game.play("d5d6 open:d5").seen_by(Viewer::Spectator, "d5"), "North 8R");
}

#[test]
fn a_combination_takes_a_cover_and_leaves_the_card_under_it() {
    let mut game = position("cards-91 principle=combination", "South: c4 8B, c5 ?2Y; North: d5 3B, e5 1B/?2R");
    assert!(!game.allows("c4d5"));
    assert_eq!(game.play("c4c5").occupied(), "c5 e5");
    assert_eq!(game.stack("e5"), "North ?2R");
}
