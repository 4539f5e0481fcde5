//! The rule that an illegal action breaks.

use cozy_chess::Square;

use super::position::{Position, path};
use crate::{Action, Message};

impl Position {
    pub(super) fn explain(&self, action: Action) -> Message {
        let tried: Vec<Square> = path(action).collect();
        let [from, to, ..] = tried[..] else {
            return message!(
                "name the cells that a piece goes through, as in c3d4 or c3e5g7",
                "назовите клетки, по которым идёт шашка, например c3d4 или c3e5g7"
            );
        };
        if !self.pieces(self.side).has(from) {
            return message!("you have no piece on {from}", "на {from} нет вашей шашки");
        }
        let mut captures = Vec::new();
        self.legal(&mut captures);
        captures.retain(|&open| self.is_capture(open));
        let cells = |open: Action| path(open).collect::<Vec<Square>>();
        let is_man = !self.kings.has(from);
        if let Some(whole) = captures.iter().find(|&&open| cells(open).starts_with(&tried)) {
            message!("a capture must be followed to its end, as in {whole}", "бить нужно до конца, например {whole}")
        } else if let Some(last) =
            captures.iter().find(|&&open| tried.starts_with(&cells(open))).and_then(|&open| path(open).last())
        {
            if is_man && !self.russian && self.crowns(last) {
                message!("being crowned on {last} ends the move", "став дамкой на {last}, шашка заканчивает ход")
            } else {
                message!(
                    "the capture ends on {last}: no jump is left there",
                    "на {last} взятие кончается: бить больше нечего"
                )
            }
        } else if let Some(capture) =
            captures.iter().find(|&&open| path(open).next() == Some(from)).or(captures.first())
        {
            message!(
                "capturing is compulsory, by a whole route such as {capture}",
                "бить обязательно, причём до конца, например {capture}"
            )
        } else if self.occupied().has(to) {
            message!("{to} is not empty", "клетка {to} занята")
        } else if self.steps(from).has(to) {
            message!("only a capture goes on after its first step", "продолжать ход можно только при взятии")
        } else {
            self.way_of_moving(is_man)
        }
    }

    fn is_capture(mut self, action: Action) -> bool {
        let (taken, _) = self.make(action);
        !taken.is_empty()
    }

    fn way_of_moving(&self, is_man: bool) -> Message {
        match (is_man, self.russian) {
            (true, false) => message!(
                "a man moves one cell diagonally forward, and captures only forward",
                "простая шашка ходит на одну клетку вперёд по диагонали и бьёт только вперёд"
            ),
            (true, true) => message!(
                "a man that does not capture moves one cell diagonally forward",
                "без взятия простая шашка ходит на одну клетку вперёд по диагонали"
            ),
            (false, false) => message!("a king moves one cell diagonally", "дамка ходит на одну клетку по диагонали"),
            (false, true) => message!("a king moves along a clear diagonal", "дамка ходит по свободной диагонали"),
        }
    }
}
