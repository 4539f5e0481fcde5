use super::*;
use crate::{Seat, Viewer};

#[test]
fn a_card_steps_to_an_empty_cell_or_onto_any_top_card_that_it_beats() {
    let game = position("cards-102", "South: a4 6Y, a5 1G, a3 7G; North: b5 5Y, b4 8Y");
    assert_eq!(game.reach("a4"), "a5 b3 b5");
    assert!(game.refusal("a4a3").starts_with("6Y cannot beat 7G here"));
    assert_eq!(game.refusal("a4a6"), "a card steps one cell only");
}

#[test]
fn nothing_leaves_and_only_the_top_card_moves() {
    let mut game = position("cards-102", "South: d4 6B, a1 1R; North: e5 5Y, h8 2R");
    assert_eq!(game.play("d4e5").seen_by(Viewer::Seat(Seat::SOUTH), "e5"), "South 6B/~?");
    assert_eq!(game.play("h8h7 e5e6").stack("e5"), "North 5Y");
}

#[test]
fn only_a_player_with_no_step_at_home_may_pass() {
    let mut game = position("cards-102", "South: d5 6B; North: h8 2R, a3 8G/~1R");
    assert!(game.allows("d5d4"));
    assert_eq!(
        game.play("pass").refusal("pass"),
        "you may pass only when no card of yours on your own half has a step"
    );
}

#[test]
fn when_both_are_done_more_top_cards_across_wins() {
    // North's 2R is held at home, and South's 1G lies under its own 6B.
    let mut game = position("cards-102", "South: d4 8B, a8 6B/1G; North: d5 2G, h1 4R");
    assert_eq!((game.play("d4d5").result().as_str(), game.scores()), ("South wins: Crossed", vec![2, 1]));
}

#[test]
fn a_target_steps_onto_any_card_and_its_own_side_never_covers_it() {
    assert_eq!(dealt("cards-102 goal=target").top("e8"), "North ?1B(target)");
    let mut game = position("cards-102 goal=target", "South: a1 ?1R(target), a2 8B; North: b2 8R, b1 ?1B(target)");
    assert_eq!(game.reach("a1"), "a2 b1 b2");
    assert_eq!(game.refusal("a2a1"), "your own target may not be covered");
    assert!(game.allows("a2b1"));
    assert_eq!(game.play("a1b1").result(), "South wins: TargetTaken");
}

#[test]
fn in_the_hunt_crossing_ends_nothing_and_nobody_passes() {
    let mut game = position("cards-102 goal=target quiet_limit=2", "South: a8 ?1R(target); North: h1 ?1B(target)");
    assert!(!game.allows("pass"));
    assert_eq!(game.play("a8a7").result(), "");
    assert_eq!(game.play("h1h2").result(), "nobody wins: QuietLimit");
}

#[test]
fn peeking_shows_one_card_under_each_own_top() {
    let game = position("cards-102 peek=own", "South: d4 8B/~5Y/1G; North: h8 2R");
    assert_eq!(game.seen_by(Viewer::Seat(Seat::SOUTH), "d4"), "South 8B/~5Y/?");
    assert_eq!(game.seen_by(Viewer::Seat(Seat::NORTH), "d4"), "South 8B/~?/?");
}
