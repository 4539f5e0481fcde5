use super::*;
use crate::Viewer;

/// d5 is a red cell, where 3R is a trump.
const RAID: &str = "South: b1 3R, c4 6Y; North: d5 7B/~2B, f7 4G, g7 1Y";

#[test]
fn a_stack_goes_beside_another_own_stack_onto_an_empty_cell_or_one_that_it_beats() {
    let game = position("cards-85", "South: b1 3R, c4 6Y; North: d5 7B, c5 4G");
    assert_eq!(game.reach("b1"), "b3 b4 b5 c3 d3 d4 d5");
    assert_eq!(game.refusal("b1b2"), "a card must lie beside another of yours, and b2 has no such neighbour");
    assert!(game.refusal("b1c5").starts_with("3R cannot beat 4G here"));
}

#[test]
fn stacks_merge_and_move_whole() {
    let mut game = position("cards-85", RAID);
    assert_eq!(game.play("b1d5").events(), "beat d5 trump");
    assert_eq!(game.play("f7h7 d5c3").stack("c3"), "South 3R/~7B/2B");
    assert_eq!(game.scores(), [2, 2]);
}

#[test]
fn a_lone_stack_cannot_move_and_the_last_one_covered_ends_it() {
    let mut game = position("cards-85", "South: b1 3R, c4 6Y; North: d5 7B");
    assert_eq!(game.play("b1c3").turn(), "South");
    assert_eq!(game.play("c3d5").result(), "South wins: WipedOut");
}

#[test]
fn the_score_may_be_the_cards_in_own_stacks() {
    assert_eq!(position("cards-85 score=cards", RAID).play("b1d5").scores(), [4, 2]);
}

#[test]
fn the_sum_of_ranks_is_told_only_at_the_end() {
    let mut game = position("cards-85 score=ranks quiet_limit=1", RAID);
    assert!(game.play("b1d5").scores().is_empty());
    assert_eq!(game.play("f7h7").scores(), [3 + 7 + 2 + 6, 4 + 1]);
    assert_eq!(game.result(), "South wins: QuietLimit");
}

#[test]
fn any_card_but_a_target_takes_the_target() {
    let cards = "South: b1 1G, c4 6Y, e1 ?8B(target); North: d5 ?7B(target), c5 1B";
    let mut game = position("cards-85 goal=target", cards);
    assert_eq!(game.reach("e1"), "a1 a2 b2 b3 b4 b5 c1 c2 c3 d3 d4");
    assert_eq!(game.refusal("e1d5"), "a target never beats");
    assert_eq!(game.play("b1d5").result(), "South wins: TargetTaken");
}

#[test]
fn beaten_cards_may_leave_the_board() {
    let cards = "South: b1 3R, c4 6Y, e1 ?8B(target); North: d5 7B, e8 ?1B(target)";
    assert_eq!(position("cards-85 goal=target take=remove", cards).play("b1d5").stack("d5"), "South 3R");
}

#[test]
fn a_stack_on_the_far_row_wins() {
    let mut game = position("cards-85 goal=far_row", "South: b1 3R, c7 6Y; North: b8 4G, d8 7B");
    assert!(!game.allows("b1b8"));
    assert_eq!(game.play("b1d8").result(), "South wins: GoalReached");
}

#[test]
fn a_face_down_card_falls_only_to_a_trump_of_its_cell_and_stays_unseen() {
    let mut game = position("cards-85 hidden=true", "South: b1 ?1R, c4 ?6Y; North: d5 ?8R, c5 ?1B, h8 ?2G");
    assert_eq!(game.play("open:b1").refusal("b1c5"), "only a trump of its cell beats a face-down card");
    assert_eq!(game.play("b1d5").seen_by(Viewer::Spectator, "d5"), "South 1R/~?");
    assert_eq!((game.events().as_str(), game.shown(Viewer::Spectator).as_str()), ("beat d5", ""));
}

#[test]
fn in_the_patience_a_stack_is_covered_only_while_it_has_a_neighbour() {
    assert_eq!(dealt("cards-85 mode=patience").occupied().split(' ').count(), 64);
    let mut game = position("cards-85 mode=patience", "Nobody: a1 2G, b1 30G, h8 5G");
    assert_eq!(game.legal(), "b1a1 h8a1 h8b1");
    assert_eq!(game.play("h8b1 b1a1").result(), "South wins: Solved");
    let mut game = position("cards-85 mode=patience", "Nobody: a1 2G, b1 30G, h8 5G");
    assert_eq!(game.play("b1a1").result(), "nobody wins: NoMoves");
}
