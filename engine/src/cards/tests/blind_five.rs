use super::*;
use crate::Viewer;

/// The 1B on h8 fills the gap on d1, and North's 10Y lies on a face-down card.
const GAP: &str = "South: a1 1R, c1 1G, h8 ?1B; North: b1 10Y/?50R, e1 10B";

#[test]
fn an_opened_card_goes_to_an_identical_cell_with_no_face_up_card() {
    let mut game = position("cards-106", "South: h8 ?1B, d3 ?3B, a1 1R; North: d1 ?50R, e1 10B, e3 ?20G");
    assert_eq!(game.legal(), "open:d3 open:h8");
    assert_eq!(game.refusal("a1h1"), "a face-up card never moves");
    assert_eq!(game.play("open:h8").legal(), "h8d1");
    assert_eq!(game.refusal("h8e1"), "a card never goes on a face-up card");
    assert_eq!(game.play("h8d1").legal(), "open:e3");
    assert_eq!(game.play("open:e3 e3c2 open:d3").legal(), "d3d3 d3e3");
}

#[test]
fn five_face_up_cards_take_the_enemy_tops_and_free_what_was_under() {
    let mut game = position("cards-106", GAP);
    game.play("open:h8 h8d1");
    assert_eq!([game.stack("b1"), game.stack("e1")], ["North ?50R", ""]);
    assert_eq!(game.play("open:b1 b1d5").result(), "South wins: AllOpened");
    assert_eq!(game.scores(), [2, 0]);
}

#[test]
fn a_face_down_card_breaks_a_line() {
    let mut game = position("cards-106", &GAP.replace("c1 1G", "c1 ?1G"));
    assert_eq!(game.play("open:h8 h8d1").scores(), [0, 0]);
}

#[test]
fn the_decks_may_be_dealt_by_shade() {
    let game = dealt("cards-106 layout=by_shade");
    let owners = ["a1", "b1", "a2", "h8"].map(|cell| game.seen_by(Viewer::Spectator, cell));
    assert_eq!(owners, ["South ?", "North ?", "North ?", "South ?"]);
    assert_eq!(game.0.legal().len(), 32);
}

#[test]
fn face_up_cards_may_be_allowed_to_move() {
    assert_eq!(position("cards-106 relocate=true", GAP).legal(), "a1h1 c1f1 open:h8");
}

#[test]
fn the_score_may_be_face_up_cards_and_giveaway_turns_either_round() {
    for (options, scores, result) in [
        ("score=face_up", [3, 1], "South wins: AllOpened"),
        ("giveaway=true", [2, 0], "North wins: AllOpened"),
        ("giveaway=true score=face_up", [3, 1], "North wins: AllOpened"),
    ] {
        let mut game = position(&format!("cards-106 {options}"), GAP);
        game.play("open:h8 h8d1 open:b1 b1d5");
        assert_eq!((game.scores(), game.result()), (scores.into(), result.into()), "{options}");
    }
}

const NOBODYS: &str = "Nobody: a1 1R, c1 1G, h8 ?1B, b1 10Y/?50R, e1 10B";

#[test]
fn with_common_cards_a_line_takes_the_other_deck() {
    let mut game = position("cards-106 mode=common", &format!("{NOBODYS}; Turn: North"));
    assert_eq!((game.play("open:h8 h8d1").occupied(), game.scores()), ("a1 b1 c1 d1".into(), vec![0, 2]));
}

#[test]
fn the_patience_takes_whole_lines_and_is_solved_when_all_are_opened() {
    let mut game = position("cards-106 mode=patience", NOBODYS);
    assert_eq!(game.play("open:h8 h8d1").occupied(), "b1");
    assert_eq!(game.play("open:b1 b1d5").result(), "South wins: Solved");
    let mut game = position("cards-106 mode=patience", "Nobody: h8 ?1B, d1 ?50R");
    assert_eq!(game.play("open:h8 h8d1").result(), "nobody wins: AllOpened");
}
