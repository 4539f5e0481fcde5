use super::*;
use crate::{Seat, Viewer};

#[test]
fn the_deal_is_two_deep_on_the_dark_cells() {
    let game = dealt("cards-100");
    assert_eq!(game.occupied().split(' ').count(), 32);
    assert!(game.top("h4").starts_with("South") && game.top("a5").starts_with("North"));
    let short = dealt("cards-100 mode=patience decks=short");
    assert_eq!(short.occupied(), "a1 a3 b2 b4 c1 c3 d2 d4 e1 e3 f2 f4 g1 g3 h2 h4");
    assert_eq!(short.stack("h4").split('/').count(), 2);
}

#[test]
fn a_card_goes_home_face_down_on_an_empty_identical_cell() {
    let mut game = position("cards-100", "South: c3 6R/1G; North: d6 30Y");
    assert_eq!([game.legal(), game.refusal("c3d6")], ["c3e6", "d6 is taken"]);
    assert_eq!(game.refusal("c3c4"), "6R goes only to its identical cells, d6 and e6");
    assert_eq!([game.play("c3e6").stack("e6"), game.stack("c3")], ["South ?6R(home)", "South 1G"]);
    assert_eq!(game.play("d6b3").refusal("e6d6"), "the card on e6 is home, and stays there");
    assert_eq!(game.play("c3c1").result(), "South wins: NoMoves");
    assert_eq!(game.scores(), [2, 1]);
}

#[test]
fn only_a_card_that_lies_alone_goes_home_in_place() {
    let mut game = position("cards-100", "South: c3 3G/2G, a1 1R; North: h8 30Y");
    assert_eq!(game.legal(), "a1a1 a1h1 c3f3");
    assert_eq!(game.play("a1a1").stack("a1"), "South ?1R(home)");
}

#[test]
fn a_covered_card_is_held_and_one_that_was_home_still_scores() {
    let mut game = position("cards-100 cover=true", "South: c3 6R, a1 3Y; North: d6 10G, h8 30Y");
    assert_eq!(game.play("a1b3 h8b3 c3d6").stack("d6"), "South ?6R(home)/~10G");
    assert_eq!([game.result(), format!("{:?}", game.scores())], ["South wins: NoMoves", "[2, 1]"]);
}

#[test]
fn a_card_on_its_twin_stays_face_up_unless_that_is_home() {
    let game = || position("cards-100 cover=true onto_twin=true", "South: c3 6R, a1 3Y; North: d6 60R, h8 30Y");
    assert_eq!(game().play("a1h8").stack("h8"), "South 3Y/~30Y");
    assert_eq!(game().play("c3d6").stack("d6"), "South ?6R(home)/~60R");
}

#[test]
fn peeking_shows_the_lower_card_to_its_owner() {
    let game = position("cards-100 peek=own", "South: c3 6R/1G; North: h8 30Y");
    assert_eq!([0, 1].map(|seat| game.seen_by(Viewer::Seat(Seat(seat)), "c3")), ["South 6R/1G", "South 6R/?"]);
}

#[test]
fn the_patience_is_solved_when_every_card_is_home() {
    let mut game = position("cards-100 mode=patience", "Nobody: a1 1R/10R");
    assert_eq!(game.play("a1h1 a1a1").result(), "South wins: Solved");
    let stuck = position("cards-100 mode=patience", "Nobody: a1 1R/2G, h1 ?10R(home)");
    assert_eq!(stuck.result(), "nobody wins: NoMoves");
}

#[test]
fn in_the_patience_a_card_may_wait_on_a_taken_cell_or_on_its_twin() {
    let mut game = position("cards-100 mode=patience cover=true", "Nobody: a1 1R/2G, h1 ?10R(home)");
    assert_eq!(game.play("a1h1").stack("h1"), "1R/?10R(home)");
    assert_eq!(game.play("a1c2 h1a1").result(), "South wins: Solved");
    let mut game = position("cards-100 mode=patience onto_twin=true", "Nobody: a1 1R/2G, e5 10R");
    assert_eq!(game.play("a1e5").stack("e5"), "1R/10R");
}
