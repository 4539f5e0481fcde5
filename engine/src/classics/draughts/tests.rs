use cozy_chess::{BitBoard, Color, Square};

use super::{Draughts, Position};
use crate::classics::testing::Table;
use crate::{Event, Reason};

const ENGLISH: bool = false;
const RUSSIAN: bool = true;

/// The cells of seat 0, which is to move up the board, and of seat 1. A king's has a capital letter.
fn arranged(russian: bool, ours: &str, theirs: &str) -> Draughts {
    let square = |name: &str| name.to_lowercase().parse::<Square>().unwrap();
    let sides = [ours, theirs].map(|cells| cells.split(' ').map(square).collect::<BitBoard>());
    let kings = ours.split(' ').chain(theirs.split(' ')).filter(|name| name.starts_with(char::is_uppercase));
    Draughts::new(Position { russian, sides, kings: kings.map(square).collect(), side: Color::White })
}

fn position(russian: bool, ours: &str, theirs: &str) -> Table {
    Table::of(arranged(russian, ours, theirs), 2)
}

#[test]
fn capturing_is_compulsory_and_the_route_is_free_but_must_be_finished() {
    let mut game = position(ENGLISH, "c3 g1", "b4 d4 f6");
    assert_eq!(game.legal(""), "c3a5 c3e5g7");
    game.refuses("g1h2", "compulsory").refuses("c3e5", "as in c3e5g7").refuses("c3a5c7", "ends on a5").play("c3e5g7");
    assert_eq!(game.events(), [Event::Taken { cells: ["d4", "f6"].map(|name| name.parse().unwrap()).into() }]);
}

#[test]
fn two_routes_between_the_same_cells_take_different_pieces() {
    let after = |route| position(ENGLISH, "e1", "d2 d4 f2 f4").play(route).view().cells;
    assert_eq!(position(ENGLISH, "e1", "d2 d4 f2 f4").legal(""), "e1c3e5 e1g3e5");
    assert_eq!(after("e1c3e5"), position(ENGLISH, "e5", "f2 f4").view().cells);
    assert_eq!(after("e1g3e5"), position(ENGLISH, "e5", "d2 d4").view().cells);
}

#[test]
fn a_king_s_route_may_end_where_it_began() {
    let mut game = position(ENGLISH, "E1", "d2 d4 f2 f4");
    assert_eq!(game.legal(""), "e1c3e5g3e1 e1g3e5c3e1");
    assert_eq!(game.play("e1c3e5g3e1").at("e1"), "0:K");
    assert_eq!(game.ending(), Some((Some(0), Reason::WipedOut)));
}

#[test]
fn only_russian_men_capture_backward() {
    assert_eq!(position(ENGLISH, "e5", "d4").refuses("e5c3", "only forward").legal(""), "e5d6 e5f6");
    assert_eq!(position(RUSSIAN, "e5", "d4").legal(""), "e5c3");
}

#[test]
fn crowning_ends_an_english_move_and_a_russian_man_goes_on_as_a_king() {
    let mut english = position(ENGLISH, "b6", "c7 e7");
    assert_eq!(english.refuses("b6d8f6", "being crowned").play("b6d8").at("d8"), "0:K");
    let mut russian = position(RUSSIAN, "b6", "c7 f6");
    assert_eq!(russian.legal(""), "b6d8g5 b6d8h4");
    assert_eq!(russian.play("b6d8h4").at("h4"), "0:K");
    assert_eq!(russian.events().last(), Some(&Event::Crowned { cell: "h4".parse().unwrap() }));
}

#[test]
fn only_russian_kings_fly() {
    assert_eq!(position(ENGLISH, "A1", "f6 g7").refuses("a1c3", "one cell").legal(""), "a1b2");
    assert_eq!(position(RUSSIAN, "A1", "f6 g7").legal(""), "a1b2 a1c3 a1d4 a1e5");
}

#[test]
fn a_flying_king_must_land_where_the_capture_goes_on() {
    assert_eq!(position(RUSSIAN, "A1", "c3 g3").legal(""), "a1e5h2");
}

#[test]
fn a_jumped_piece_blocks_the_way_until_the_route_ends() {
    // From f2 the king could go on to take b6, if d4 had already been lifted.
    let game = position(RUSSIAN, "A1", "d4 g5 g3 b6");
    assert_eq!(game.legal(""), "a1e5h2 a1f6h4e1 a1f6h4f2");
}

#[test]
fn a_blocked_player_loses_unless_both_are_blocked() {
    assert_eq!(position(ENGLISH, "g1 e1", "h2").play("e1d2").ending(), Some((Some(0), Reason::Blocked)));
    let mut locked = position(ENGLISH, "a3 c3 e3 b4 d4 f4 h4 h2", "a5 c5 e5 g5 b6 d6 f6 h6");
    assert_eq!(locked.play("h2g3").ending(), Some((None, Reason::NoMoves)));
}

#[test]
fn the_third_repetition_draws() {
    let mut game = position(ENGLISH, "A1", "H8");
    assert_eq!(game.play("a1b2 h8g7 b2a1 g7h8 a1b2 h8g7 b2a1").ending(), None);
    assert_eq!(game.play("g7h8").ending(), Some((None, Reason::Repetition)));
}

#[test]
fn forty_moves_each_by_kings_alone_draw() {
    let after_39_moves = || Table::of(Draughts { quiet: 78, ..arranged(ENGLISH, "A1 g1", "H8") }, 2);
    assert_eq!(after_39_moves().play("a1b2").view().quiet_left, Some(1));
    assert_eq!(after_39_moves().play("a1b2 h8g7").ending(), Some((None, Reason::QuietLimit)));
    assert_eq!(after_39_moves().play("g1h2 h8g7").ending(), None);
}
