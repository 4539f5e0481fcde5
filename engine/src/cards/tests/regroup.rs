use super::*;
use crate::Viewer;

/// 3Y on c5 makes the run 3, 2, 1 with North's d5 and e5.
const RUN: &str = "South: a1 3Y, c4 4R; North: d5 20B, e5 10G, g7 40Y";

#[test]
fn a_card_goes_to_an_empty_cell_that_shares_a_side_with_another_own_card() {
    let game = position("cards-84", "South: a1 3Y, c4 4R; North: c5 20B, h8 10G");
    assert_eq!(game.reach("a1"), "b4 c3 d4");
    assert_eq!(game.refusal("a1a2"), "a card must lie beside another of yours, and a2 has no such neighbour");
    assert_eq!(game.refusal("a1c5"), "a card goes only to an empty cell");
}

#[test]
fn with_adjacency_8_a_corner_is_enough() {
    let game = position("cards-84 adjacency=8", "South: a1 3Y, c4 4R; North: c5 20B, h8 10G");
    assert_eq!(game.reach("a1"), "b3 b4 b5 c3 d3 d4 d5");
}

#[test]
fn a_combination_takes_and_a_player_left_with_one_card_loses() {
    let mut game = position("cards-84", RUN);
    assert_eq!(game.play("a1c5").occupied(), "c4 c5 g7");
    assert_eq!(game.result(), "South wins: Blocked");
}

#[test]
fn a_combination_of_own_cards_stays() {
    let mut game = position("cards-84", "South: a1 3Y, c4 3R, d4 3B; North: g7 40Y, h7 10G");
    assert_eq!(game.play("a1e4").scores(), [3, 2]);
}

#[test]
fn at_the_quiet_limit_more_cards_wins() {
    let mut game = position("cards-84 quiet_limit=2", RUN);
    assert_eq!(game.play("a1c3 g7d6").result(), "North wins: QuietLimit");
}

#[test]
fn going_forward_only_a_player_with_no_move_waits_until_nobody_has_one() {
    let cards = "South: a7 3Y, c8 4R; North: f1 20B, g1 10G, h1 40Y";
    let mut game = position("cards-84 forward_only=true", cards);
    assert_eq!(game.legal(), "a7b8 a7d8");
    assert_eq!(game.refusal("a7c7"), "at this table a card must go to a farther row");
    assert_eq!(game.play("a7b8").result(), "North wins: NoMoves");
    let mut giveaway = position("cards-84 forward_only=true giveaway=true", cards);
    assert_eq!(giveaway.play("a7b8").result(), "South wins: NoMoves");
}

#[test]
fn in_giveaway_the_player_who_sheds_cards_until_they_cannot_move_wins() {
    let mut game = position("cards-84 giveaway=true take=own", "South: a1 3Y, c4 4R; North: d5 20B, e5 10G");
    assert!(game.allows("a1c3"));
    assert_eq!(game.play("a1c5").occupied(), "c4 d5 e5");
    assert_eq!((game.play("d5e6").result().as_str(), game.scores()), ("South wins: Blocked", vec![1, 2]));
}

#[test]
fn frozen_cards_stay_as_neighbours_but_neither_move_nor_score() {
    let mut game = position("cards-84 take=freeze", RUN);
    assert_eq!(game.play("a1c5").seen_by(Viewer::Spectator, "d5"), "North ?(frozen)");
    assert_eq!(game.scores(), [2, 1]);
    assert_eq!(game.legal(), "g7d4 g7d6 g7e4 g7e6 g7f5");
    assert_eq!(game.refusal("open:d5"), "the card on d5 is frozen for good");
}

#[test]
fn the_first_to_cross_wins_one_race_and_loses_the_other() {
    let cards = "South: a1 3Y, c5 4R; North: g7 40Y, h7 10G";
    assert_eq!(position("cards-84 goal=cross", cards).play("a1c6").result(), "South wins: Crossed");
    assert_eq!(position("cards-84 goal=cross_last", cards).play("a1c6").result(), "North wins: Crossed");
}

#[test]
fn a_frozen_card_need_not_cross() {
    let mut game = position("cards-84 goal=cross take=freeze", "South: a1 3Y, c4 ?4R(frozen); North: g7 40Y, h7 10G");
    assert_eq!(game.play("a1c5").result(), "South wins: Crossed");
}

#[test]
fn one_card_on_the_far_row_wins() {
    let mut game = position("cards-84 goal=far_row", "South: a1 3Y, c7 4R, a2 1R; North: g7 40Y, h7 10G");
    assert_eq!(game.play("a1c8").result(), "South wins: GoalReached");
    assert!(refused("cards-84 goal=far_row giveaway=true").contains("clashes"));
}

#[test]
fn a_face_down_card_is_opened_to_be_played_and_is_a_neighbour_before_that() {
    assert_eq!(dealt("cards-84 hidden=true").legal().matches("open:").count(), 16);
    let mut game = position("cards-84 hidden=true", "South: a1 ?3Y, c4 ?4R; North: d5 20B, e5 ?10G");
    assert_eq!(game.play("open:a1").legal(), "a1b4 a1c3 a1c5 a1d4");
    assert_eq!(game.play("a1c5").top("c5"), "South 3Y");
    assert_eq!(game.scores(), [2, 2]);
}
