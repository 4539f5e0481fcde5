//! What draughts tells the bots.

use cozy_chess::{BitBoard, Color, Rank};

use super::Draughts;
use crate::bots::{Prices, Searched, mix};
use crate::classics::bitboard::{Step, count, distance, reached, side_of, stepped};
use crate::{Action, Seat};

const MAN: i32 = 100;
const FORWARD: [Step; 2] = [(-1, 1), (1, 1)];
/// From c3 to f6, and the files a and h.
const CENTRE: BitBoard = BitBoard(0x0000_3C3C_3C3C_0000);
const EDGES: BitBoard = BitBoard(0x8181_8181_8181_8181);
/// The corners a1 and h8, where a man guards nothing.
const CORNERS: BitBoard = BitBoard(1 | 1 << 63);
/// A level game is dead with so few pieces left, or after so many moves of kings alone.
const FEW_PIECES: u32 = 4;
const LONG_QUIET: u16 = 12;

impl Draughts {
    fn king_worth(&self) -> i32 {
        if self.position.russian { 280 } else { 140 }
    }

    fn material(&self, side: Color) -> i32 {
        let pieces = self.position.pieces(side);
        MAN * count(pieces) + (self.king_worth() - MAN) * count(pieces & self.position.kings)
    }

    /// Men count for holding the centre, backing each other and guarding the first row. While the board is full
    /// they do well to keep moves in hand, and later to advance.
    fn men(&self, side: Color) -> i32 {
        let position = &self.position;
        let (men, enemies) = (position.pieces(side) - position.kings, position.pieces(!side));
        let (empty, crowd) = (!position.occupied(), count(position.occupied()));
        let row = |rank: Rank| rank.relative_to(side).bitboard();
        let rows: i32 = men.into_iter().map(|at| at.rank().relative_to(side) as i32).sum();
        let guards = count((men & row(Rank::First)) - CORNERS).min(count(enemies - position.kings));
        let backed = FORWARD.map(|step| men & stepped(men, step, side));
        let columns: i32 =
            backed.into_iter().zip(FORWARD).map(|(two, step)| count(men & stepped(two, step, side))).sum();
        // A man with a way to the last row that no enemy bears on is nearly a king.
        let clear = empty - reached(enemies, &FORWARD, !side);
        let (mut way, mut runaways) = (row(Rank::Eighth) & empty, 0);
        for worth in [26, 20, 12] {
            let before = reached(way, &FORWARD, !side);
            runaways += worth * count(before & men);
            way = before & clear;
        }
        let placed = 9 * guards + 4 * count(men & CENTRE) - 3 * count(men & EDGES) + 2 * count(backed[0] | backed[1]);
        let free = 2 * count(reached(men, &FORWARD, side) & clear);
        placed + 2 * columns + free + rows * (16 - crowd) / 5 + runaways * self.king_worth() / 140
    }

    /// Kings count for the centre, and those of the side ahead close in.
    fn kings(&self, side: Color, is_ahead: bool) -> i32 {
        let nearest = |at| self.position.pieces(!side).into_iter().map(|enemy| distance(at, enemy)).min().unwrap_or(0);
        let kings = self.position.pieces(side) & self.position.kings;
        let away: i32 = if is_ahead { kings.into_iter().map(nearest).sum() } else { 0 };
        6 * count(kings & CENTRE) - 4 * count(kings & EDGES) - 3 * away
    }
}

impl Searched for Draughts {
    fn advantage(&self, seat: Seat) -> i32 {
        let (side, position) = (side_of(seat), &self.position);
        let (ours, theirs) = (self.material(side), self.material(!side));
        let lead = ours - theirs;
        let placed = self.men(side) - self.men(!side) + self.kings(side, lead > 0) - self.kings(!side, lead < 0);
        // A lead grows as pieces are exchanged, but a flying king holds off any three pieces.
        let advantage = lead + 2 * lead * MAN / (ours + theirs).max(MAN) + placed;
        let ahead = position.pieces(if advantage > 0 { side } else { !side });
        let is_held = position.russian && count(ahead) <= 3 && !(position.kings - ahead).is_empty();
        advantage * (160 - i32::from(self.quiet)) / if is_held { 1280 } else { 160 }
    }

    fn prices(&self) -> Prices {
        Prices { apply: 6, advantage: 5 }
    }

    fn hash(&self) -> u64 {
        self.position.repetition_key().into_iter().fold(0, mix)
    }

    fn gain(&self, action: Action) -> i32 {
        if matches!(action, Action::Move(from, to) if from.distance(to) == 1 && to.row() % 7 != 0) {
            return 0;
        }
        let mut after = self.position;
        let (taken, crowned) = after.make(action);
        MAN * count(taken) + crowned.map_or(0, |_| self.king_worth() - MAN)
    }

    fn exchanges(&self) -> i32 {
        12
    }

    fn is_forced(&self) -> bool {
        self.position.must_capture()
    }

    fn repeats(&self) -> bool {
        self.history.repeats()
    }

    fn is_played_out(&self) -> bool {
        self.position.occupied().len() <= FEW_PIECES || self.quiet >= LONG_QUIET
    }
}
