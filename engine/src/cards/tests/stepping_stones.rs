use super::*;
use crate::{Seat, Viewer};

#[test]
fn a_card_steps_to_an_empty_cell_of_its_suit_or_onto_its_suit_or_rank() {
    let game = position("cards-103", "South: c4 2R; North: b5 20B, d4 40R, c5 30G");
    assert_eq!(game.legal(), "c4b5 c4d4 c4d5");
    assert_eq!(game.refusal("c4c5"), "2R and 30G share neither suit nor rank");
    assert_eq!(game.refusal("c4c3"), "2R steps to an empty cell only if the cell is of its suit");
}

#[test]
fn only_yellow_and_green_cross_from_a_cell_of_their_suit_unaided() {
    let game = position("cards-103", "South: a4 1R, g4 2Y, c4 3G, e4 4B; North: h8 10B");
    assert_eq!(["a4", "g4", "c4", "e4"].map(|cell| game.reach(cell)), ["a3", "f5 g3", "b5 c3", "d3 d4 e3"]);
}

#[test]
fn a_card_on_a_cell_of_the_right_suit_is_in_the_way() {
    let game = position("cards-103", "South: a2 2R; North: a3 30G, h8 10B");
    assert_eq!(game.legal(), "a2a1");
}

#[test]
fn cards_across_score_unless_an_enemy_card_lies_above_them() {
    // South scores 2R, 3R and 1B, but not 4R; North scores 10Y.
    let mut game = position("cards-103", "South: c4 2R, d5 3R/~30G/4R, a8 1B; North: b1 10Y");
    assert_eq!(game.play("c4d5").stack("d5"), "South 2R/3R/~30G/4R");
    assert_eq!((game.result().as_str(), game.scores()), ("South wins: Crossed", vec![3, 1]));
}

#[test]
fn a_player_who_is_done_may_pass_unless_that_ends_the_game() {
    let cards = "South: c4 2R; North: h8 10B";
    let mut game = position("cards-103", cards);
    assert!(!game.allows("pass"));
    assert_eq!(game.play("c4d5 h8h7 pass").turn(), "North");
    assert_eq!(position("cards-103 end=either", cards).play("c4d5").result(), "South wins: Crossed");
}

#[test]
fn peeking_shows_the_card_under_an_own_top() {
    let game = position("cards-103 peek=own", "South: a2 2R/~20G; North: h8 10B");
    assert_eq!(game.seen_by(Viewer::Seat(Seat::SOUTH), "a2"), "South 2R/~20G");
    assert_eq!(game.seen_by(Viewer::Spectator, "a2"), "South 2R/~?");
}

#[test]
fn the_patience_is_solved_when_the_decks_have_swapped_halves_with_no_card_covered() {
    assert!(dealt("cards-103 mode=patience").occupied().starts_with("a3 a4 a5 a6 b3"));
    let mut game = position("cards-103 mode=patience", "Nobody: c4 2R, d5 3R, d4 10B");
    assert_eq!(game.play("c4d5").result(), "");
    assert!(!game.allows("pass"));
    assert_eq!(game.play("d5d6").result(), "South wins: Solved");
}

#[test]
fn the_decks_may_have_to_alternate_while_both_can_move() {
    let mut game = position("cards-103 mode=patience alternate=true", "Nobody: a1 2R, h8 10B");
    assert_eq!(game.refusal("h8h7"), "the decks move in turn, and it is the other deck's move");
    assert_eq!(game.play("a1a2").legal(), "h8h7");
    assert_eq!(game.play("h8h7").legal(), "a2a1 a2a3");
    // 10G has no green cell beside it.
    let mut game = position("cards-103 mode=patience alternate=true", "Nobody: a1 2R, d8 10G");
    assert_eq!(game.play("a1a2").legal(), "a2a1 a2a3");
}
