//! What a player can do. An action never names a face.

use std::fmt;
use std::str::FromStr;

use crate::wire::write_ascii;
use crate::{Cell, ParseError};

/// One action of any game. Each has exactly one written form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Action {
    /// From one cell to another, or to the same one: `e2e4`.
    Move(Cell, Cell),
    /// A pawn's move to where it promotes: `e7e8q`.
    Promote(Cell, Cell, Promotion),
    /// Through three or more cells: `c3e5g7`.
    Route(Route),
    /// Puts down what is in hand: `@e4`.
    Place(Cell),
    /// Shows a hidden card and commits the player to it: `open:e2`.
    Open(Cell),
    /// Gives up a card: `discard:e2`.
    Discard(Cell),
    /// Takes the top card of the stock: `draw`.
    Draw,
    /// Takes the top card of one of several stocks, counted from 1: `draw:1`.
    DrawFrom(u8),
    /// Ends the turn: `pass`.
    Pass,
    /// Throws the die: `roll`.
    Roll,
    /// Moves a token, counted from 1: `token:1`.
    Token(u8),
}

written_as_string!(
    Action,
    "An action: e2e4, e7e8q, c3e5g7, @e4, open:e2, discard:e2, draw, draw:1, pass, roll, token:1."
);

/// What a pawn becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Promotion {
    /// `q`.
    Queen,
    /// `r`.
    Rook,
    /// `b`.
    Bishop,
    /// `n`.
    Knight,
}

impl Promotion {
    pub(crate) const ALL: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    const fn letter(self) -> u8 {
        b"qrbn"[self as usize]
    }
}

/// The cells that a draughts piece stands on in one capture, first to last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route {
    cells: [Cell; Self::LONGEST],
    len: u8,
}

impl Route {
    /// The start, and one cell for each of twelve pieces taken.
    const LONGEST: usize = 13;

    /// The cells, in order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..usize::from(self.len)]
    }
}

impl Action {
    /// The move through 2 to 13 cells: a plain move if there are two, else a route.
    pub(crate) fn through(path: &[Cell]) -> Option<Self> {
        match *path {
            [] | [_] => None,
            [from, to] => Some(Self::Move(from, to)),
            _ => {
                let mut cells = [Cell::from_index(0); Route::LONGEST];
                cells.get_mut(..path.len())?.copy_from_slice(path);
                Some(Self::Route(Route { cells, len: path.len() as u8 }))
            }
        }
    }

    fn from_ascii(written: &[u8]) -> Option<Self> {
        let cell = Cell::from_ascii;
        match *written {
            [b'@', ref name @ ..] => cell(name).map(Self::Place),
            [b'o', b'p', b'e', b'n', b':', ref name @ ..] => cell(name).map(Self::Open),
            [b'd', b'i', b's', b'c', b'a', b'r', b'd', b':', ref name @ ..] => cell(name).map(Self::Discard),
            [b'd', b'r', b'a', b'w', b':', digit @ b'1'..=b'9'] => Some(Self::DrawFrom(digit - b'0')),
            [b't', b'o', b'k', b'e', b'n', b':', digit @ b'1'..=b'9'] => Some(Self::Token(digit - b'0')),
            [a, b, c, d] => Some(Self::Move(cell(&[a, b])?, cell(&[c, d])?)),
            [a, b, c, d, letter] => {
                let promotion = Promotion::ALL.into_iter().find(|promotion| promotion.letter() == letter)?;
                Some(Self::Promote(cell(&[a, b])?, cell(&[c, d])?, promotion))
            }
            _ => Self::through(&written.chunks(2).map(cell).collect::<Option<Vec<Cell>>>()?),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(from, to) => write_ascii(f, [from.to_ascii(), to.to_ascii()].as_flattened()),
            Self::Promote(from, to, promotion) => write!(f, "{from}{to}{}", char::from(promotion.letter())),
            Self::Route(route) => route.cells().iter().try_for_each(|cell| cell.fmt(f)),
            Self::Place(cell) => write!(f, "@{cell}"),
            Self::Open(cell) => write!(f, "open:{cell}"),
            Self::Discard(cell) => write!(f, "discard:{cell}"),
            Self::Draw => f.write_str("draw"),
            Self::DrawFrom(stock) => write!(f, "draw:{stock}"),
            Self::Pass => f.write_str("pass"),
            Self::Roll => f.write_str("roll"),
            Self::Token(token) => write!(f, "token:{token}"),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    fn from_str(written: &str) -> Result<Self, ParseError> {
        match written {
            "draw" => Ok(Self::Draw),
            "pass" => Ok(Self::Pass),
            "roll" => Ok(Self::Roll),
            _ => Self::from_ascii(written.as_bytes()).ok_or(ParseError("an action")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_back_as_written() {
        for written in "e2e4 c3c3 e7e8q c3e5g7 @e4 open:e2 discard:e2 draw draw:1 pass roll token:4".split(' ') {
            assert_eq!(written.parse::<Action>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn anything_else_is_no_action() {
        let too_long = "a1".repeat(14);
        for written in ["", "e2", "e2e9", "E2E4", "e7e8k", "e2e4 ", "@", "draw:0", "token:01", "é2e4", &too_long] {
            assert!(written.parse::<Action>().is_err(), "{written}");
        }
    }
}
