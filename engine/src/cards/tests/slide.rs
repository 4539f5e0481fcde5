use super::*;

#[test]
fn a_card_slides_until_it_meets_a_card_or_the_edge() {
    let game = position("cards-82", "South: d2 1R, b2 2R; North: d6 30R");
    assert_eq!(game.reach("d2"), "c2 d1 d5 h2");
    assert_eq!(game.refusal("d2d4"), "a card slides until it meets a card or the edge, so this one would stop on d5");
    assert_eq!(game.refusal("d2e3"), "a card slides along a row or a file");
}

#[test]
fn a_combination_takes_the_enemy_cards_in_it() {
    let mut game = position("cards-82", "South: d1 2R, b2 4G, a1 1B; North: d6 30B, b5 20G, c5 20Y");
    game.play("d1d5");
    assert_eq!(game.occupied(), "a1 b2 d5 d6");
    assert_eq!(game.events(), "combination b5 c5 d5 rank; taken b5 c5");
    assert_eq!(game.turn(), "North");
}

#[test]
fn it_ends_when_no_three_faces_could_combine() {
    // 2R, 4G and 10B are left.
    let mut game = position("cards-82", "South: d1 2R, b2 4G; North: d6 10B, b5 20G, c5 20Y");
    game.play("d1d5");
    assert_eq!((game.result().as_str(), game.scores()), ("South wins: NoCombinations", vec![2, 1]));
}

#[test]
fn it_ends_when_a_player_has_no_cards() {
    let mut game = position("cards-82", "South: d1 2R, d6 3R, a1 4R; North: b5 20G, c5 20Y");
    assert_eq!(game.play("d1d5").result(), "South wins: WipedOut");
}

#[test]
fn under_rummy_one_suit_is_not_enough() {
    let cards = "South: d1 1R, d6 2R; North: b5 30R, c5 40R";
    assert_eq!(position("cards-82", cards).play("d1d5").occupied(), "d5 d6");
    assert_eq!(position("cards-82 combinations=rummy", cards).play("d1d5").occupied(), "b5 c5 d5 d6");
}

#[test]
fn a_diagonal_slide_stops_at_a_card_the_edge_or_two_flanking_cards() {
    // c4 alone does not stop the slide to b4 and a5, while e6 and f5 together close the way to f6.
    let game = position("cards-82 diagonals=true", "South: c3 1R, a1 2R; North: c4 30R, e6 10G, f5 10B");
    assert_eq!(game.reach("c3"), "a3 a5 b2 c1 e1 e5 h3");
    assert_eq!(game.refusal("c3c5"), "the card on c3 is blocked that way");
}

#[test]
fn the_race_is_won_by_the_last_card_to_cross_and_goes_on_without_combinations() {
    let mut game = position("cards-82 goal=cross", "South: a1 1R, b6 4G; North: h7 20B");
    assert_eq!(game.play("b6b8 h7h8").result(), "");
    assert_eq!(game.play("a1a8").result(), "South wins: Crossed");
}

#[test]
fn a_slide_into_the_target_wins_but_not_the_other_targets() {
    let mut game = position("cards-82 goal=target", "South: a6 1R, e1 ?2R(target); North: e6 ?10B(target), h8 20B");
    assert_eq!(game.reach("e1"), "a1 e5 h1");
    assert_eq!(game.reach("a6"), "a1 a8 e6");
    assert_eq!(game.play("a6e6").result(), "South wins: TargetTaken");
    assert!(dealt("cards-82 goal=target").top("e8").ends_with("(target)"));
}

#[test]
fn a_target_joins_no_combination() {
    let mut game = position("cards-82 goal=target", "South: h1 2R, e1 ?1R(target); North: f8 ?20B(target), g8 20G");
    assert_eq!(game.play("h1h8").occupied(), "e1 f8 g8 h8");
}

#[test]
fn the_patience_starts_on_the_dark_cells_and_is_solved_by_clearing_them() {
    assert!(dealt("cards-82 mode=patience").occupied().starts_with("a1 a3 a5 a7 b2 b4 b6 b8 c1"));
    let mut game = position("cards-82 mode=patience", "Nobody: a1 5R, b1 6G, h1 7B");
    assert_eq!((game.play("h1c1").result().as_str(), game.scores()), ("South wins: Solved", vec![3]));
}

#[test]
fn the_patience_fails_when_the_cards_left_cannot_combine() {
    let mut game = position("cards-82 mode=patience", "Nobody: a1 5R, b1 6G, h1 7B, h8 1R");
    assert_eq!(game.play("h1c1").result(), "nobody wins: NoCombinations");
}

#[test]
fn the_patience_may_slide_diagonally() {
    let mut game = position("cards-82 mode=patience diagonals=true", "Nobody: a1 5R, b1 6G, h6 7B");
    assert_eq!(game.play("h6c1").result(), "South wins: Solved");
}

#[test]
fn the_strict_patience_offers_only_combinations() {
    let game = position("cards-82 mode=patience must_combine=true", "Nobody: a1 5R, b1 6G, h1 7B");
    assert_eq!(game.legal(), "h1c1");
    assert_eq!(game.refusal("h1h8"), "at this table every move must make a combination");
}

#[test]
fn two_may_play_with_combinations_only_but_not_for_a_target() {
    assert_eq!(position("cards-82 must_combine=true", "South: d1 2R; North: d6 30B, b5 20G, c5 20Y").legal(), "d1d5");
    assert!(refused("cards-82 must_combine=true goal=target").contains("clashes with goal=target"));
}
