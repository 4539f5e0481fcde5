use super::*;
use crate::Viewer;

const TARGETS: &str = "South: e1 ?1R(target), e4 3G; North: e8 ?10B(target), e5 80G, d4 80Y, f4 70B";

#[test]
fn the_deal_lays_the_targets_and_south_draws() {
    let game = dealt("cards-86");
    assert_eq!(game.seen_by(Viewer::Seat(crate::Seat(0)), "e1"), "South ?(target)");
    assert_eq!(game.view(Viewer::Spectator).stocks, [30, 31]);
    assert_eq!(game.reach("@"), "d1 e2 f1");
    assert_eq!(dealt("cards-86 adjacency=8").reach("@"), "d1 d2 e2 f1 f2");
}

#[test]
fn a_card_covers_a_neighbouring_enemy_that_it_beats() {
    // 2B is a trump on d4 only.
    let mut game = position("cards-86", &format!("{TARGETS}; South stock: 2B; North stock: 10R"));
    assert_eq!(game.reach("@"), "d1 d4 e2 e3 f1");
    assert_eq!(game.play("@d4").stack("d4"), "South 2B/~80Y");
}

#[test]
fn any_card_on_the_target_wins() {
    let mut game = position("cards-86", "South: e1 ?2R(target), e7 3G; North: e8 ?80R(target); South stock: 1Y");
    assert_eq!(game.play("@e8").result(), "South wins: TargetTaken");
    assert_eq!((game.events(), game.shown(Viewer::Spectator)), ("beat e8".into(), String::new()));
}

#[test]
fn a_card_with_no_place_is_discarded_and_stocks_out_is_a_draw() {
    let walled = "South: e1 ?1R(target), d8 8G, f8 8Y, e7 8B; North: e8 ?10B(target)";
    let mut game = position("cards-86", &format!("{walled}; South stock: 2B; North stock: 10G"));
    assert_eq!(game.play("@e2").result(), "nobody wins: StocksOut");
    assert_eq!((game.events(), game.shown(Viewer::Spectator)), ("stranded".into(), "10G".into()));
}

#[test]
fn on_the_rows_a_card_is_opened_once_and_the_royal_card_last() {
    let mut game = position("cards-86 layout=rows", "South: e1 ?1R, e2 ?3G, a1 2B; North: a2 ?8R, b1 8G, h8 ?1Y");
    assert_eq!(game.legal(), "open:e2");
    assert_eq!(game.refusal("open:e1"), "the royal card is opened last");
    assert_eq!(game.refusal("a1a2"), "each card is played only once");
    // It may stay beside e1, or cover the face-down a2, but 3G does not beat 8G.
    assert_eq!(game.play("open:e2").reach("e2"), "a2 d1 e2 f1");
    assert_eq!(game.play("e2a2").stack("a2"), "South 3G/~?8R");
    assert_eq!(game.play("open:h8 h8c1").legal(), "open:e1");
}

#[test]
fn on_the_rows_the_royal_cell_wins_and_nothing_to_open_is_a_draw() {
    let start = "South: a1 ?3G, e7 2B; North: h8 1Y";
    assert_eq!(position("cards-86 layout=rows", start).play("open:a1 a1e8").result(), "South wins: GoalReached");
    assert_eq!(position("cards-86 layout=rows", start).play("open:a1 a1e6").result(), "nobody wins: AllOpened");
}
