use super::*;
use crate::Viewer;

/// A position with nine more pairs a side, on cells that the tests leave alone, so that nothing splits yet.
fn crowded(game: &str, south: &str, north: &str) -> Position {
    let pairs = |cells: &str, zero: &str| {
        let faces = ["1R", "2R", "3R", "1G", "2G", "3G", "1B", "2B", "3B"].map(|face| face.split_at(1));
        let pair = |(cell, (rank, suit)): (&str, (&str, &str))| {
            format!("{cell} {rank}{zero}{suit}/?{}{zero}{suit}", rank.parse::<u8>().unwrap() + 3)
        };
        cells.split(' ').zip(faces).map(pair).collect::<Vec<_>>().join(", ")
    };
    let (own, other) = (pairs("a1 b1 c1 d1 e1 f1 g1 h1 a2", ""), pairs("a8 b8 c8 d8 e8 f8 g8 h8 a7", "0"));
    position(game, &format!("South: {south}, {own}; North: {north}, {other}"))
}

#[test]
fn a_pair_must_take_on_an_identical_cell() {
    // The identical cells of 7Y are c7 and f7.
    let mut game = crowded("cards-97", "c2 8Y/?7Y", "f7 80Y/?10Y");
    assert_eq!(game.play("open:c2").legal(), "c2f7");
    assert_eq!(game.refusal("c2c7"), "7Y must take on an identical cell while it can, as on f7");
    assert_eq!([game.play("c2f7").stack("f7"), game.events()], ["South 7Y/?8Y", "taken f7"]);
    assert_eq!(game.scores(), [20, 18]);
}

#[test]
fn failing_that_it_goes_to_an_empty_identical_cell_which_may_be_its_own() {
    let mut game = crowded("cards-97", "c7 8Y/?7Y", "h5 80Y/?10Y");
    assert_eq!(game.play("open:c7").legal(), "c7c7 c7f7");
    assert_eq!(game.play("c7c7").stack("c7"), "South 7Y/?8Y");
}

#[test]
fn failing_that_it_goes_to_any_empty_cell() {
    let mut game = crowded("cards-97", "c2 8Y/?7Y, c7 1Y/?2Y, f7 3Y/?4Y", "h5 80Y/?10Y");
    // 22 cells are held, and one of them is the pair's own.
    assert_eq!(game.play("open:c2").0.legal().len(), 43);
    assert!(game.allows("c2c2") && !game.allows("c2h5"));
}

#[test]
fn a_twin_may_be_taken_anywhere() {
    let mut game = crowded("cards-97 onto_twin=true", "c2 8Y/?7Y", "h5 70Y/?10Y, f7 20Y/?30Y");
    assert_eq!(game.play("open:c2").legal(), "c2f7 c2h5");
}

#[test]
fn splitting_starts_when_either_side_is_down_to_eight_pairs() {
    // 8R takes North's tenth pair on d8, and then 8Y its ninth on c8.
    let mut game = crowded("cards-97", "c2 7R/?8R, d2 7Y/?8Y", "h5 80Y/?30Y");
    assert_eq!(game.play("open:c2 c2d8 open:h5").hand(), "");
    assert_eq!(game.play("h5b3 open:d2 d2c8 open:b3").hand(), "North 30Y");
}

#[test]
fn the_quiet_limit_starts_the_splitting() {
    // The first two turns show new cards, and the third shows none.
    let mut game = crowded("cards-97 quiet_limit=1", "c2 3Y/?4Y", "h5 50Y/?60Y");
    assert_eq!(game.view(Viewer::Spectator).quiet_left, None);
    assert_eq!(game.play("open:c2 c2b4 open:h5 h5c6 open:b4 b4b3 open:c6").hand(), "North 60Y");
}

#[test]
fn a_split_shows_both_cards_and_places_the_old_top_first() {
    let mut game = position("cards-97", "South: c3 3G/?7Y; North: f7 10R, a8 20R/?30R");
    assert_eq!([game.play("open:c3").hand(), game.stack("c3"), game.legal()], ["South 3G", "South 7Y", "@c3 @f3"]);
    assert_eq!([game.play("@c3").hand(), game.stack("c3"), game.legal()], ["South 7Y", "South 3G", "@f7"]);
    assert_eq!(game.play("@f7").stack("f7"), "South 7Y");
    assert_eq!(game.play("open:a8 @a2 @h3").result(), "nobody wins: AllOpened");
}

#[test]
fn a_split_card_never_moves_and_more_cards_wins() {
    let mut game = position("cards-97", "South: c3 1R/?2R, e4 5B; North: a1 10G");
    assert_eq!(game.refusal("open:e4"), "a card that was split off never moves again");
    assert_eq!(game.play("open:c3 @a1 @a2").result(), "South wins: AllOpened");
    assert_eq!(game.scores(), [3, 0]);
}

#[test]
fn figure_50_deals_the_corner_quarters() {
    let game = dealt("cards-97 layout=fig50");
    assert_eq!(game.reach("open:"), "e1 e2 e3 e4 f1 f2 f3 f4 g1 g2 g3 g4 h1 h2 h3 h4");
    assert!(game.top("a5").starts_with("North") && game.top("e5").is_empty());
}

#[test]
fn with_common_cards_any_pair_is_played_and_taken() {
    // Each card has one dark identical cell, and every dark cell holds a pair.
    let mut game = dealt("cards-97 mode=common");
    assert_eq!(game.0.legal().len(), 32);
    let only = game.play("open:a1").legal();
    assert_eq!(game.play(&only).scores(), [2, 0]);
}

#[test]
fn a_common_split_card_that_takes_leaves_with_what_it_took() {
    let mut game = position("cards-97 mode=common", "Nobody: c3 1R/?20R, a1 5G/?6G, h2 7B; Seats: 3");
    assert_eq!(game.play("open:c3 @a1").scores(), [3, 0, 0]);
    assert_eq!([game.play("@h2").occupied(), game.result()], ["", "South wins: AllOpened"]);
    assert_eq!(game.scores(), [5, 0, 0]);
}

#[test]
fn a_seat_that_leaves_in_a_split_loses_the_card_in_hand() {
    let mut game = position("cards-97 mode=common", "Nobody: c3 1R/?20R, a5 3G/?6G; Seats: 3");
    game.play("open:c3").resign(0);
    assert_eq!([game.stack("c3"), game.hand(), game.legal()], ["20R", "", "open:a5"]);
    assert_eq!(game.play("open:a5").legal(), "@c3");
}
