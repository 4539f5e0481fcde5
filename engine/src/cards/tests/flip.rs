use super::*;
use crate::{Seat, Viewer};

#[test]
fn a_face_up_card_steps_ahead_goes_face_down_and_cannot_beat() {
    let mut game = position("cards-89", "South: c3 8B; North: d4 1Y, h8 2R");
    assert_eq!(game.legal(), "c3b4 c3c4");
    assert_eq!(game.refusal("c3d4"), "a card beats only in the turn that opens it");
    assert_eq!(game.refusal("c3b3"), "to an empty cell a card goes forward only");
    assert_eq!(game.play("c3c4").seen_by(Viewer::Seat(Seat::SOUTH), "c4"), "South ?");
}

#[test]
fn an_opened_card_steps_ahead_or_beats_a_face_up_neighbour_any_way() {
    let mut game = position("cards-89", "South: e5 ?6Y, a1 1R; North: d4 3Y, f5 ?1B, h8 2R");
    assert_eq!(game.play("open:e5").seen_by(Viewer::Spectator, "e5"), "South 6Y");
    assert_eq!(game.legal(), "e5d4 e5d6 e5e6 e5f6");
    assert_eq!(game.refusal("e5f5"), "a face-down card cannot be beaten");
    assert_eq!(game.play("e5d4").stack("d4"), "South 6Y");
    assert_eq!(game.events(), "beat d4 rank");
}

#[test]
fn an_opened_card_with_no_move_leaves() {
    // Another card of South's could beat 4R on b8.
    let mut game = position("cards-89", "South: a8 ?2Y, h1 1R; North: b8 4R");
    assert_eq!(game.play("open:a8").occupied(), "b8 h1");
    assert_eq!((game.shown(Viewer::Spectator).as_str(), game.turn().as_str()), ("a8 2Y", "North"));
}

#[test]
fn a_player_with_no_move_discards_a_card_unseen() {
    let mut game = position("cards-89", "South: a8 ?2Y, c8 1R; North: h7 4R");
    assert_eq!(game.legal(), "discard:a8 discard:c8");
    assert_eq!(game.refusal("pass"), "with no move you must discard a card");
    assert_eq!(game.play("discard:a8").shown(Viewer::Spectator), "");
    assert_eq!(game.play("h7h6 discard:c8").result(), "North wins: WipedOut");
}

#[test]
fn it_ends_when_all_cards_are_across() {
    let mut game = position("cards-89", "South: a4 2Y, c8 1R; North: h5 4R");
    assert_eq!(game.play("a4a5").result(), "");
    assert_eq!((game.play("h5h4").result().as_str(), game.scores()), ("South wins: Crossed", vec![2, 1]));
}

#[test]
fn short_decks_are_the_ranks_one_to_four_of_both_decks() {
    let game = dealt("cards-89 decks=short");
    assert!(game.top("a8").contains('0'));
    assert!(game.occupied().split(' ').all(|cell| game.top(cell).contains(['1', '2', '3', '4'])));
}

#[test]
fn the_deal_may_be_face_down_or_by_shade() {
    assert_eq!(dealt("cards-89").reach("open:"), "");
    assert_eq!(dealt("cards-89 start=down").legal(), "open:a2 open:b2 open:c2 open:d2 open:e2 open:f2 open:g2 open:h2");
    assert_eq!(dealt("cards-89 start=by_shade").reach("open:"), "b2 d2 f2 h2");
    assert!(refused("cards-89 goal=far_row_count start=down").contains("clashes"));
}

#[test]
fn the_race_to_the_far_row_moves_any_way_and_ends_when_a_side_is_all_face_down() {
    assert!(dealt("cards-89 goal=far_row_count").occupied().starts_with("a2 a3 a6 a7 b2"));
    let mut game = position("cards-89 goal=far_row_count", "South: a7 2Y; North: h5 4R, h6 2R");
    assert_eq!(game.reach("a7"), "a6 a8 b6 b7 b8");
    assert_eq!((game.play("a7a8").result().as_str(), game.scores()), ("South wins: AllFaceDown", vec![1, 0]));
}

#[test]
fn at_any_range_cards_move_and_beat_along_clear_lines() {
    let mut game =
        position("cards-89 goal=far_row_count range=any", "South: a1 ?6Y, b1 1R; North: a4 3Y, d4 ?1B, h8 2R");
    assert!(game.allows("b1b8"));
    assert_eq!(game.play("open:a1").reach("a1"), "a2 a3 a4 b2 c3");
}

#[test]
fn a_card_may_be_turned_in_place_either_way() {
    let mut game =
        position("cards-89 goal=far_row_count turn_in_place=true", "South: a1 6Y, b1 1R; North: g8 ?3Y, h8 2R");
    assert_eq!(game.play("a1a1").top("a1"), "South ?6Y");
    assert_eq!(game.play("open:g8 g8g8").top("g8"), "North 3Y");
    assert_eq!(game.events(), "");
}

#[test]
fn only_a_card_that_lands_face_up_makes_a_combination() {
    let mut game = position("cards-89 principle=combination", "South: c4 ?8B; North: d5 3B, e5 1B, h8 2R");
    assert_eq!(game.play("open:c4").refusal("c4d5"), "at this table no card beats another");
    assert_eq!(game.play("c4c5").occupied(), "c5 h8");
    let mut game = position("cards-89 principle=combination", "South: c4 8B; North: d5 3B, e5 1B, h8 2R");
    assert_eq!(game.play("c4c5").occupied(), "c5 d5 e5 h8");
}
