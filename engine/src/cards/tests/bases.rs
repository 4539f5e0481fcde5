use super::*;

/// e7 is a red cell. South's base, 1G and 3R all stand beside North's base; 1G beats nothing.
const CLOSE: &str = "South: d6 1G, e6 3R, f6 ?2Y(base); North: e7 ?5B(base), g5 8R";

#[test]
fn the_bases_are_the_royal_cards_or_the_ones() {
    assert!(["e1", "e8"].iter().all(|cell| dealt("cards-104").top(cell).ends_with("(base)")));
    let game = dealt("cards-104 bases=ones");
    let tops = game.occupied().split(' ').map(|cell| game.top(cell)).collect::<Vec<_>>();
    let mut bases: Vec<_> = tops.iter().filter(|top| top.contains('?')).collect();
    bases.sort();
    assert_eq!(bases, ["North ?1B(base)", "South ?1R(base)"]);
}

#[test]
fn a_card_steps_and_beats_for_no_score() {
    let mut game = position("cards-104", "South: a1 6Y, h1 ?2Y(base); North: a2 3B, b2 7Y, h8 ?5B(base)");
    assert_eq!(game.reach("a1"), "a2 b1");
    assert_eq!(game.play("a1a2").stack("a2"), "South 6Y");
    assert_eq!(game.scores(), [0, 0]);
}

#[test]
fn a_base_steps_only_to_an_empty_cell() {
    let game = position("cards-104", CLOSE);
    assert_eq!(game.reach("f6"), "e5 f5 f7 g6 g7");
    assert_eq!(game.refusal("f6g5"), "a base never beats");
    assert_eq!(game.refusal("f6e7"), "at this table a base cannot take a base");
}

#[test]
fn a_card_that_steps_on_the_base_leaves_and_scores_until_none_is_left() {
    let mut game = position("cards-104", CLOSE);
    assert_eq!(game.play("d6e7").occupied(), "e6 e7 f6 g5");
    assert_eq!(game.events(), "scored 0 e7 1");
    assert_eq!(game.play("g5f6").result(), "");
    assert_eq!((game.play("e6e7").result().as_str(), game.scores()), ("South wins: AllFaceDown", vec![2, 1]));
}

#[test]
fn the_base_may_admit_only_trumps() {
    let game = position("cards-104 base_needs_trump=true", CLOSE);
    assert_eq!(game.refusal("d6e7"), "only a trump of its cell may step on the base, and 1G is not one");
    assert!(game.allows("e6e7"));
}

#[test]
fn a_base_may_win_by_taking_the_other() {
    assert_eq!(position("cards-104 bases_beat=true", CLOSE).play("f6e7").result(), "South wins: TargetTaken");
    assert_eq!(position("cards-104 giveaway=true", CLOSE).play("f6e7").result(), "South wins: TargetTaken");
}

#[test]
fn in_giveaway_the_base_comes_before_beating_and_the_lower_score_wins() {
    let cards = "South: d6 7G, h1 ?2Y(base); North: e7 ?5B(base), c6 1B";
    assert_eq!(position("cards-104 giveaway=true", cards).legal(), "d6e7");
    assert_eq!(position("cards-104 giveaway=true base_needs_trump=true", cards).legal(), "d6c6");
    let mut game = position("cards-104 giveaway=true", "South: d6 7G, h1 ?2Y(base); North: e7 ?5B(base)");
    assert_eq!(game.play("d6e7").result(), "North wins: AllFaceDown");
}

#[test]
fn collecting_combines_with_giveaway_and_with_a_base_that_falls_to_any_card() {
    let mut game = position("cards-104 goal=collect giveaway=true", "South: f6 ?2Y(base); North: a8 ?5B(base), g5 8R");
    assert_eq!(game.legal(), "f6g5");
    assert_eq!(game.play("f6g5").result(), "North wins: AllFaceDown");
    let mut game = position("cards-104 goal=collect base_needs_trump=false", CLOSE);
    assert_eq!(game.play("d6e7").result(), "South wins: TargetTaken");
    assert!(!position("cards-104 goal=collect base_needs_trump=true", CLOSE).allows("d6e7"));
}

#[test]
fn a_collecting_base_scores_any_card_and_falls_to_a_trump() {
    let mut game = position("cards-104 goal=collect", CLOSE);
    assert!(!game.allows("d6e7"));
    assert_eq!(game.play("f6g5").stack("g5"), "South ?2Y(base)");
    assert_eq!(game.scores(), [1, 0]);
    assert_eq!(position("cards-104 goal=collect", CLOSE).play("e6e7").result(), "South wins: TargetTaken");
}
