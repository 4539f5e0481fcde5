use super::*;

/// South holds 5R, and both have more to draw.
fn holding_5r(options: &str, board: &str) -> Position {
    position(format!("cards-83 {options}").trim(), &format!("{board}; South stock: 5R 1Y; North stock: 80Y 80G"))
}

#[test]
fn the_first_cards_go_on_the_royal_cells_and_later_ones_beside_their_own() {
    let mut game = dealt("cards-83");
    assert_eq!(game.legal(), "@e1");
    assert_eq!(game.refusal("@e2"), "your first card goes on e1");
    assert_eq!(game.play("@e1").legal(), "@e8");
    assert_eq!(game.play("@e8").reach("@"), "d1 e2 f1");
    assert_eq!(game.refusal("@d2"), "a card must lie beside another of yours, and corners do not count here");
    assert_eq!(dealt("cards-83 adjacency=8").play("@e1 @e8").reach("@"), "d1 d2 e2 f1 f2");
}

#[test]
fn a_combination_takes_the_enemy_cards_in_it() {
    let mut game = holding_5r("", "South: c4 3G, e3 8B; North: d4 40B, h8 10Y");
    assert_eq!(game.play("@e4").occupied(), "c4 e3 e4 h8");
}

#[test]
fn a_combination_of_own_cards_leaves_whole() {
    let mut game = holding_5r("", "South: c4 1R, d4 8R, a1 2G; North: h8 10Y");
    assert_eq!(game.play("@e4").occupied(), "a1 h8");
}

#[test]
fn a_player_who_cannot_place_loses() {
    let mut game = holding_5r("", "South: g8 2B, h6 7G; North: h8 10Y");
    assert_eq!(game.play("@h7").result(), "South wins: Blocked");
    assert_eq!(game.shown(crate::Viewer::Spectator), "80Y");
}

#[test]
fn with_the_stocks_out_more_cards_on_the_far_half_wins() {
    let mut game = position("cards-83", "South: a4 2B, b1 7G; North: h5 10Y; South stock: 5R; North stock: 80G");
    assert_eq!(game.play("@a5 @h6").result(), "South wins: StocksOut");
    assert_eq!(game.scores(), [1, 0]);
}

const OVERLAY: &str = "South: c4 5G, b3 1B; North: b4 50B/~2Y, d4 70Y, c5 10G, h8 10Y";

#[test]
fn a_card_overlays_an_enemy_only_to_make_a_combination_and_whole_stacks_leave() {
    assert_eq!(holding_5r("", OVERLAY).refusal("@d4"), "d4 is taken");
    let mut game = holding_5r("overlay=true", OVERLAY);
    assert_eq!(game.refusal("@c5"), "a card goes on an enemy card only to make a combination");
    game.play("@d4");
    assert_eq!([game.stack("d4"), game.stack("b4")], ["South 5R/~70Y", ""]);
}

#[test]
fn an_overlay_may_take_only_tops_or_nothing() {
    assert_eq!(holding_5r("overlay=true take=top", OVERLAY).play("@d4").stack("b4"), "South 2Y");
    assert_eq!(holding_5r("overlay=true take=none", OVERLAY).play("@d4").stack("b4"), "North 50B/~2Y");
    assert!(refused("cards-83 take=top").starts_with("take=top clashes with overlay=false"));
}

#[test]
fn on_a_quarter_a_card_with_no_place_is_discarded_and_cells_held_score() {
    let quarter = "cards-83 overlay=true take=none area=quarter";
    assert_eq!(dealt(quarter).play("@a1 @d4 @a2").reach("@"), "c4 d3");
    let mut game = position(quarter, "South: c4 2B, d2 7G; North: d4 10Y; South stock: 5R; North stock: 30R");
    assert_eq!(game.play("@d3").events(), "stranded");
    assert_eq!((game.result(), game.scores()), ("South wins: StocksOut".into(), vec![3, 1]));
}

#[test]
fn on_a_quarter_combinations_may_take_as_usual() {
    let mut game = holding_5r("area=quarter", "South: a1 3G, d1 8B; North: b1 40B, d4 10Y");
    assert_eq!((game.play("@c1").occupied().as_str(), game.scores()), ("a1 c1 d1 d4", vec![3, 1]));
}
