use super::*;

#[test]
fn a_stack_goes_whole_onto_any_enemy_that_it_beats() {
    // e6 is red, and f6 is yellow.
    let start = "South: b2 7G/~10B, b3 1R; North: e6 20B, f6 10Y, b4 80B";
    let mut game = position("cards-108", start);
    assert_eq!(game.reach("b2"), "e6");
    assert_eq!(game.refusal("b2b3"), "a stack goes only onto an enemy stack");
    assert_eq!(game.play("b2e6").stack("e6"), "South 7G/~10B/~20B");
    assert_eq!(game.scores(), [2, 2]);
    assert_eq!(position("cards-108 onto=own", start).reach("b2"), "b3");
}

#[test]
fn stacks_with_no_neighbour_leave_whoever_owns_them() {
    let start = "South: b2 7G, c2 1B; North: b3 50Y, e6 20B, e7 80R";
    let mut game = position("cards-108", start);
    assert_eq!([game.play("b2e6").occupied(), game.events()], ["e6 e7", "beat e6 rank; isolated c2 b3"]);
    assert_eq!(position("cards-108 adjacency=8", start).play("b2e6").occupied(), "b3 c2 e6 e7");
}

#[test]
fn it_ends_when_a_side_has_no_stack_or_nobody_can_move() {
    let wiped = "South: a1 7G, b1 2B; North: c1 30Y/40Y/50Y";
    assert_eq!(position("cards-108", wiped).play("a1c1").result(), "South wins: WipedOut");
    // b1 is yellow, c1 green and d1 blue, so no card is a trump anywhere.
    let game = position("cards-108", "South: b1 3R; North: c1 30R, d1 30G");
    assert_eq!([game.result(), format!("{:?}", game.scores())], ["North wins: NoMoves", "[1, 2]"]);
}

#[test]
fn the_range_may_be_one_cell() {
    let game = position("cards-108 range=1", "South: a1 8B; North: b1 10G, b2 20G, c2 30R");
    assert_eq!(game.reach("a1"), "b1 b2");
    assert_eq!(game.refusal("a1c2"), "at this table a stack goes only onto a neighbour");
}

#[test]
fn matching_asks_for_the_suit_or_the_rank() {
    let game = position("cards-108 principle=match", "South: a1 5R; North: b1 80R, c1 50G, d1 10Y");
    assert_eq!(game.reach("a1"), "b1 c1");
    assert_eq!(game.refusal("a1d1"), "5R and 10Y share neither suit nor rank");
}

#[test]
fn a_combination_allows_the_move_and_takes_nothing() {
    let mut game = position("cards-108 principle=combination", "South: a1 5R; North: b1 50B, c1 50G, d1 10Y");
    // On c1 it would need the cell that it has left.
    assert_eq!(game.legal(), "a1d1");
    assert_eq!(game.play("a1d1").occupied(), "b1 c1 d1");
    assert!(game.events().starts_with("combination b1 c1 d1 rank"));
}

#[test]
fn smaller_groups_leave_and_those_tied_for_largest_stay() {
    let start = "South: c1 8B, a1 1R, d1 2R, a8 3R; North: b1 10G, e1 20G, f1 30G, b8 40G, c8 50G";
    assert_eq!(position("cards-108 isolate=groups", start).play("c1e1").occupied(), "a8 b8 c8 d1 e1 f1");
}
