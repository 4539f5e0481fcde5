//! What is shown, what is remembered, and what a redeal may change.

use std::collections::BTreeSet;

use super::*;
use crate::{Chance, Recall, Seat, Setup, Viewer};

/// Every stack that a cell has over many redeals.
fn redealt(game: &Position, recall: Recall, cell: &str) -> Vec<String> {
    let one = |seed| Position(game.0.redeal(Viewer::Seat(Seat::SOUTH), recall, &mut Chance::new(seed))).stack(cell);
    (0..40).map(one).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_covered_card_is_hidden_but_a_bot_remembers_it() {
    let mut game = position("cards-101 take=tricks", "South: d1 2B; North: d4 80G, h7 10G; North stock: 30R");
    game.play("d1d4");
    assert_eq!(game.seen_by(Viewer::Seat(Seat::NORTH), "d4"), "South 2B/~?");
    assert_eq!(redealt(&game, Recall::Seen, "d4"), ["South 2B/~80G"]);
    assert_eq!(redealt(&game, Recall::InSight, "d4"), ["South 2B/~30R", "South 2B/~80G"]);
}

#[test]
fn a_redeal_keeps_each_face_with_its_back() {
    let game = position("cards-92", "South: a1 ?1R, c1 ?3R, b1 5R; North: h8 ?2G");
    assert_eq!(redealt(&game, Recall::Seen, "a1"), ["South ?1R", "South ?3R"]);
    assert_eq!(redealt(&game, Recall::Seen, "h8"), ["North ?2G"]);
}

#[test]
fn a_redeal_hides_which_deck_is_next_in_a_shared_stock() {
    let game = position("cards-101 mode=common", "Stock: 1R 10G");
    let next =
        |seed| Position(game.0.redeal(Viewer::Spectator, Recall::Seen, &mut Chance::new(seed))).play("draw").hand();
    assert_eq!((0..20).map(next).collect::<BTreeSet<_>>(), BTreeSet::from(["10G".into(), "1R".into()]));
}

#[test]
fn only_an_entry_that_shows_a_hidden_face_counts_as_revealing() {
    let mut game = position("cards-92", "South: a1 ?1R, c1 ?3R, e1 ?5R; North: h8 ?2G, h7 4G");
    assert!(game.play("open:a1").0.revealed());
    assert!(!game.play("a1a2").0.revealed());
    assert!(game.play("h7h6 a2a3 h6c1").0.revealed());
    assert_eq!(game.shown(Viewer::Spectator), "c1 3R");
    assert_eq!(game.play("a3a4").shown(Viewer::Spectator), "");
}

#[test]
fn the_deal_has_the_card_that_the_first_turn_draws_by_itself() {
    let deal = Setup::new("cards-83", [("adjacency", "4")], None).unwrap().deal(1).unwrap();
    assert_eq!(deal.stocks.iter().map(Vec::len).collect::<Vec<_>>(), [32, 32]);
    assert_eq!(dealt("cards-83").hand(), format!("South {}", deal.stocks[0][0]));
}
