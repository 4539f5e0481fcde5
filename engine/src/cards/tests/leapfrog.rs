use super::*;

#[test]
fn north_stands_on_light_cells_unless_both_play_on_dark() {
    let owners = |game| ["a1", "a8", "b8"].map(|cell| dealt(game).top(cell).chars().take(5).collect::<String>());
    assert_eq!(owners("cards-95"), ["South", "North", ""]);
    assert_eq!(owners("cards-95 cells=dark"), ["South", "", "North"]);
    assert_eq!(dealt("cards-95 layout=fig47").stack("a8"), "North 5R/?2B");
    assert_eq!(dealt("cards-95 cells=dark layout=fig48").stack("b8"), "North 6Y/?3G");
    assert!(refused("cards-95 cells=dark layout=fig47").contains("clashes with cells=dark"));
}

#[test]
fn a_pair_steps_or_turns_over_and_jumps_but_only_forward() {
    let mut game = position("cards-95", "South: c3 1R/?2G, d4 3Y/?4Y; North: a8 10R/?20R");
    assert_eq!(game.legal(), "c3b4 d4c5 d4e5 open:c3");
    assert_eq!(game.refusal("c3b2"), "a pair goes diagonally forward, by one step or one jump over a neighbour");
    assert_eq!(game.refusal("open:d4"), "a pair is opened only to jump, and the one on d4 has nowhere to land");
    assert_eq!(game.play("open:c3").legal(), "c3e5");
    assert_eq!([game.play("c3e5").stack("e5"), game.occupied()], ["South 2G/?1R", "a8 d4 e5"]);
}

#[test]
fn a_combination_along_a_row_takes_and_a_pair_counts_as_one() {
    let mut game = position("cards-95", "South: c3 3R/?1R, f4 5G/?2R; North: e4 40Y/?10R, b7 20B/?30R");
    assert_eq!(game.play("c3d4").occupied(), "b7 d4 f4");
    assert_eq!(game.scores(), [1, 0]);
}

#[test]
fn diagonal_combinations_count_only_on_the_dark_cells() {
    let own = "South: e3 3R/?1R, e5 4Y/?1G, f6 5G/?2R; North: b7 20B/?30R";
    assert_eq!(position("cards-95", own).play("e3d4").events(), "");
    let mixed = "South: e3 3R/?1R, f6 5G/?2R; North: e5 40Y/?10R, a7 20B/?30R";
    assert_eq!(position("cards-95 cells=dark", mixed).play("e3d4").events(), "combination d4 e5 f6 run; taken e5");
}

#[test]
fn when_nobody_can_move_more_taken_wins_whatever_is_left() {
    let start = "South: a7 1R/?2R, d8 3R/?4R; North: c8 50R/?10Y, b1 10G/?20G, d1 20Y/?30Y, f1 40B/?10B";
    let mut game = position("cards-95", start);
    assert_eq!(game.play("a7b8").result(), "South wins: NoMoves");
    assert_eq!(game.scores(), [1, 0]);
}
