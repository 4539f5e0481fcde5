use super::*;
use crate::{Seat, Viewer};

#[test]
fn each_layout_has_its_cells_and_its_depth() {
    for (options, stacks, depth, corner) in [
        ("", 16, 2, "h8"),
        (" layout=two_rows", 32, 2, "h7"),
        (" layout=four_deep", 16, 4, "h8"),
        (" principle=combination", 32, 2, "h4"),
        (" mode=patience", 32, 2, "h4"),
        (" mode=patience layout=quarter", 16, 4, "d4"),
        (" mode=patience layout=row", 8, 8, "h1"),
    ] {
        let game = dealt(&format!("cards-99{options}"));
        let found = (game.occupied().split(' ').count(), game.stack(corner).split('/').count());
        assert_eq!(found, (stacks, depth), "{options}");
    }
    assert!(refused("cards-99 layout=row").contains("only with mode=patience"));
}

#[test]
fn one_top_card_covers_an_enemy_top_that_it_beats() {
    // d8 is red and g8 is green.
    let mut game = position("cards-99", "South: c1 1R/~30Y, f1 1Y; North: d8 40G/10B, g8 20G");
    assert_eq!(game.legal(), "c1d8");
    assert_eq!(game.refusal("c1c2"), "a card goes only onto another card");
    assert_eq!([game.play("c1d8").stack("d8"), game.stack("c1")], ["South 1R/~40G/~10B", "North 30Y"]);
    assert_eq!(game.scores(), [2, 2]);
}

#[test]
fn a_player_who_cannot_beat_discards_and_may_lose_by_it() {
    let mut game = position("cards-99", "South: c1 1Y/~30Y; North: d8 40G");
    assert_eq!(game.legal(), "discard:c1");
    assert_eq!(game.play("discard:c1").result(), "North wins: AllTops");
}

#[test]
fn holding_every_top_wins_and_at_the_quiet_limit_more_tops() {
    assert_eq!(position("cards-99", "South: c1 4Y; North: d8 30G/20G").play("c1d8").result(), "South wins: AllTops");
    let mut game = position("cards-99 quiet_limit=1", "South: a1 4Y; North: b1 30G, c1 10R, d1 20R");
    assert_eq!(game.play("a1b1").result(), "North wins: QuietLimit");
}

#[test]
fn peeking_shows_the_owner_one_card_down() {
    let start = "South: c1 4Y/2R/3R; North: d8 30G/20G";
    let (south, game) = (Viewer::Seat(Seat(0)), position("cards-99 peek=own", start));
    assert_eq!([game.seen_by(south, "c1"), game.seen_by(south, "d8")], ["South 4Y/2R/?", "North 30G/?"]);
    assert_eq!(position("cards-99", start).seen_by(south, "c1"), "South 4Y/?/?");
}

#[test]
fn the_patience_gathers_one_stack_with_equal_ranks_beating() {
    let start = "Nobody: a1 3Y/30G, b1 3B";
    assert_eq!(position("cards-99 mode=patience", start).play("a1b1 a1b1").result(), "South wins: Solved");
    let stuck = position("cards-99 mode=patience equal_beats=false", "Nobody: a1 3G, b1 3B");
    assert_eq!(stuck.result(), "nobody wins: NoMoves");
}

#[test]
fn by_combinations_a_card_goes_onto_any_stack_and_enemy_tops_leave() {
    let mut game = position("cards-99 principle=combination", "South: h4 5R, a1 1B; North: b1 50G/20Y, c1 50Y");
    assert_eq!(game.legal(), "h4a1");
    assert_eq!([game.play("h4a1").stack("b1"), game.occupied()], ["North 20Y", "a1 b1"]);
    assert_eq!([game.result(), format!("{:?}", game.scores())], ["nobody wins: NoMoves", "[1, 1]"]);
}

#[test]
fn an_uncovered_card_allows_no_move_but_counts_once_it_is_made() {
    let hidden = position("cards-99 principle=combination", "South: c1 5R/5B, a1 1B; North: b1 50G");
    assert_eq!(hidden.result(), "South wins: NoMoves");
    let mut game = position("cards-99 principle=combination", "South: d1 5R/~50B, a1 1B; North: b1 50G, c1 50Y");
    assert_eq!(game.play("d1a1").occupied(), "a1");
}
