use super::*;

#[test]
fn south_has_the_dark_cells_of_a_full_board() {
    let game = dealt("cards-107");
    assert_eq!(game.occupied().split(' ').count(), 64);
    assert!(game.top("h8").starts_with("South") && game.top("h1").starts_with("North"));
}

#[test]
fn a_stack_goes_whole_onto_its_twin_or_any_stack_on_an_identical_cell() {
    // The identical cells of 5R are d5 and e5.
    let mut game = position("cards-107", "South: c3 5R/~10Y, d5 1B; North: d8 50R, h8 10G");
    assert_eq!(game.reach("c3"), "d5 d8");
    assert_eq!(game.refusal("c3e5"), "a stack goes only onto another stack");
    assert_eq!(game.refusal("c3h8"), "5R goes only onto its twin, or onto a stack on one of its identical cells");
    assert_eq!(game.play("c3d8").stack("d8"), "South 5R/~10Y/~50R");
}

const CROSSED: &str = "South: c3 5R, a1 4R; North: e5 70B, c6 10Y/~3B/20Y, a4 10R";

#[test]
fn a_stack_falls_when_its_row_and_file_are_clear_and_only_enemy_cards_score() {
    let mut game = position("cards-107", CROSSED);
    assert_eq!([game.play("c3e5").occupied(), game.events()], ["a1 a4 e5", "taken c6"]);
    assert_eq!(game.scores(), [2, 0]);
}

#[test]
fn either_line_may_be_enough() {
    let mut game = position("cards-107 line=either", CROSSED);
    assert!(game.play("c3e5").events().starts_with("taken a4 c6"));
    assert_eq!(game.scores()[0], 3);
}

#[test]
fn only_the_top_card_may_be_taken() {
    let mut game = position("cards-107 take=top", CROSSED);
    assert_eq!(game.play("c3e5").stack("c6"), "South 3B/~20Y");
    assert_eq!(game.scores(), [1, 0]);
}

#[test]
fn a_turn_that_passes_takes_too() {
    // North cannot move, and holds neither file h nor row 8. South still has 1R for a1.
    let start = "South: h8 2G/3G, a1 6B, a2 1R; North: a5 70Y; Turn: North";
    let mut game = position("cards-107", start);
    assert_eq!([game.occupied(), game.turn()], ["a1 a2 a5", "South"]);
    assert_eq!(game.play("a2a1").result(), "North wins: NoMoves");
    assert_eq!(game.scores(), [0, 2]);
}

#[test]
fn once_nobody_can_move_nothing_more_is_taken() {
    // North holds neither file h nor row 8, but gets no turn.
    let mut game = position("cards-107", "South: h8 2G, a1 6B, a2 1R; North: a5 70Y");
    assert_eq!([game.play("a2a1").result(), game.occupied()], ["nobody wins: NoMoves", "a1 a5 h8"]);
}

#[test]
fn by_beating_the_table_says_whose_stacks_are_open() {
    // Row 4 is red on a4, yellow on b4, green on c4 and blue on d4.
    let start = "South: a4 5R, b4 2G; North: c4 30Y, d4 10B";
    let onto = |whose| position(&format!("cards-107 principle=beat onto={whose}"), start);
    assert_eq!(["own", "enemy", "any"].map(|whose| onto(whose).reach("a4")), ["b4", "c4", "b4 c4"]);
    assert_eq!(onto("own").refusal("a4c4"), "at this table a stack goes only onto one of your own");
    assert!(refused("cards-107 equal_beats=true").contains("only with principle=beat"));
}

#[test]
fn twins_and_identical_cells_may_be_kept_to_one_side_too() {
    let start = "South: c3 5R, d5 1B; North: d8 50R, e5 10G";
    let reach = |whose| position(&format!("cards-107 onto={whose}"), start).reach("c3");
    assert_eq!(["own", "enemy", "any"].map(reach), ["d5", "d8 e5", "d5 d8 e5"]);
}
