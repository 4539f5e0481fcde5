//! How well a position stands, for bots. Every term has one worth while the armies are full and another in the
//! ending, and the two are blended by what is left on the board.

use std::ops::{Add, AddAssign, Mul, Sub};

use cozy_chess::{BitBoard, Color, Piece as Role, Square, get_king_moves};

use super::board::letter;
use super::position::Position;
use super::rules::Rules;
use crate::Face;
use crate::classics::bitboard::{count, distance, reached, seat};

/// A worth in the middle game, and in the ending.
#[derive(Clone, Copy, Default)]
struct Worth(i32, i32);

const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
/// The rest of these tables are by role, the pawn first.
const MATERIAL: [Worth; 5] = [Worth(82, 108), Worth(335, 325), Worth(350, 345), Worth(470, 570), Worth(1010, 1040)];
/// What a step toward the centre adds.
const CENTRE: [Worth; 5] = [Worth(0, 0), Worth(7, 7), Worth(2, 3), Worth(1, 0), Worth(0, 5)];
/// What each cell adds that a piece can safely go to, and how many it usually has.
const MOBILITY: [(Worth, i32); 5] =
    [(Worth(0, 0), 0), (Worth(6, 5), 4), (Worth(5, 5), 6), (Worth(3, 4), 6), (Worth(1, 3), 12)];
/// How much it endangers a king that a piece bears on a cell beside it, and that it could safely give check.
const MENACE: [(i32, i32); 5] = [(0, 0), (3, 7), (2, 4), (3, 7), (4, 6)];
/// How much of the middle game a piece stands for, out of [`FULL`].
const PHASE: [i32; 5] = [0, 1, 1, 2, 4];
const FULL: i32 = 24;
/// By progress: what a pawn adds that no pawn can stop.
const PASSED: [Worth; 8] =
    [Worth(0, 0), Worth(0, 8), Worth(2, 14), Worth(8, 32), Worth(28, 60), Worth(60, 115), Worth(110, 185), Worth(0, 0)];
/// By file: where a king is safest in the middle game.
const KING_FILE: [i32; 8] = [16, 32, 18, -14, -4, -10, 32, 20];
/// The Maharajah is set level with the army that it faces.
const MAHARAJAH: i32 = 4000;
const TEMPO: i32 = 12;

/// From 0 on the edge to 3 on the two middle lines.
fn inward(line: i32) -> i32 {
    line.min(7 - line)
}

/// From 0 in a corner to 6 on the four middle cells.
fn centrality(at: Square) -> i32 {
    inward(at.file() as i32) + inward(at.rank() as i32)
}

/// The rows that are farther from a side than this cell is.
fn beyond(at: Square, side: Color) -> BitBoard {
    let shift = 8 * at.rank() as u32;
    BitBoard(if side == Color::White { !0 << 8 << shift } else { !(!0 << shift) })
}

/// What a side's pieces are worth where they stand, and the cells that they attack.
#[derive(Clone, Copy, Default)]
struct Army {
    worth: Worth,
    /// The worth of its pieces in the ending, without the pawns.
    force: i32,
    phase: i32,
    by_role: [BitBoard; 5],
    attacks: BitBoard,
    /// How many pieces bear on the cells around the enemy king, and how hard.
    besiegers: i32,
    pressure: i32,
}

impl<R: Rules> Position<R> {
    /// Whether pawns keep to their files, so that there is such a thing as a chain or an open file.
    const FILES: bool = R::PAWN_STEPS[0].0 == 0;

    pub(super) fn advantage(&self, side: Color) -> i32 {
        let (ours, theirs) = (self.army(side), self.army(!side));
        let Worth(middle, ending) = self.standing(side, &ours, &theirs) - self.standing(!side, &theirs, &ours);
        let phase = (ours.phase + theirs.phase).min(FULL);
        let lead = (middle * phase + ending * (FULL - phase)) / FULL;
        let sixteenths =
            if lead > 0 { self.winnable(side, &ours, &theirs) } else { self.winnable(!side, &theirs, &ours) };
        // A lead fades as the fifty moves run out, so the side ahead makes progress.
        let lead = lead * sixteenths / 16 * (200 - i32::from(self.quiet.min(100))) / 200;
        lead + if side == self.side { TEMPO } else { -TEMPO }
    }

    fn pawn_attacks(&self, side: Color) -> BitBoard {
        reached(self.board.pieces(side, Role::Pawn), R::PAWN_CAPTURES, side)
    }

    fn army(&self, side: Color) -> Army {
        let (board, mut army) = (&self.board, Army::default());
        let (pawns, occupied) = (board.pieces(side, Role::Pawn), board.occupied());
        let safe = !(pawns | board.pieces(side, Role::King) | self.pawn_attacks(!side));
        let around_king = board.king(!side).map_or(BitBoard::EMPTY, get_king_moves);
        army.by_role[0] = self.pawn_attacks(side);
        for role in PIECES {
            let index = role as usize;
            for at in board.pieces(side, role) {
                let (reach, (per_cell, usual)) = (self.reach(role, at, occupied), MOBILITY[index]);
                army.by_role[index] |= reach;
                army.force += MATERIAL[index].1;
                army.phase += PHASE[index];
                army.worth +=
                    MATERIAL[index] + CENTRE[index] * (centrality(at) - 3) + self.post(side, role, at, army.by_role[0]);
                army.worth += per_cell * (count(reach & safe) - usual);
                if !reach.is_disjoint(around_king) {
                    army.besiegers += 1;
                    army.pressure += MENACE[index].0 * count(reach & around_king);
                }
            }
        }
        let by_king = board.king(side).map_or(BitBoard::EMPTY, |king| self.reach(Role::King, king, occupied));
        army.attacks = army.by_role.into_iter().fold(by_king, |all, cells| all | cells);
        if let Some(Face::Symbol(held)) =
            R::hand(self).filter(|piece| piece.owner == Some(seat(side))).and_then(|piece| piece.face)
        {
            let role = Role::ALL.into_iter().take(5).find(|&role| letter(role) == held);
            army.worth += role.map_or(Worth(MAHARAJAH, MAHARAJAH), |role| MATERIAL[role as usize] - Worth(30, 30));
        }
        army
    }

    /// What a piece's cell adds, beyond its being central.
    fn post(&self, side: Color, role: Role, at: Square, guarded: BitBoard) -> Worth {
        let (progress, pawns) = (R::pawn_progress(at, side), self.board.role(Role::Pawn) & at.file().bitboard());
        match role {
            Role::Knight | Role::Bishop if progress == 0 => Worth(-14, -4),
            Role::Knight | Role::Bishop if (3..6).contains(&progress) && guarded.has(at) => Worth(18, 10),
            Role::Rook if Self::FILES => {
                let (half_open, open) = (pawns.is_disjoint(self.board.side(side)), pawns.is_empty());
                Worth(13, 8) * half_open.into() + Worth(18, 0) * open.into() + Worth(10, 20) * (progress == 6).into()
            }
            _ => Worth(0, 0),
        }
    }

    fn standing(&self, side: Color, own: &Army, enemy: &Army) -> Worth {
        let board = &self.board;
        let pieces = board.side(!side) - board.role(Role::Pawn) - board.role(Role::King);
        let (queens, majors) =
            (pieces & board.role(Role::Queen), pieces - board.role(Role::Knight) - board.role(Role::Bishop));
        let [by_pawns, by_knights, by_bishops, by_rooks, _] = own.by_role;
        let loose = (board.side(!side) - board.role(Role::King) - enemy.attacks) & own.attacks;
        let threats = Worth(48, 36) * count(pieces & by_pawns)
            + Worth(32, 26) * count(majors & (by_knights | by_bishops) | queens & by_rooks)
            + Worth(14, 16) * count(loose);
        let pair = Worth(26, 48) * (count(board.pieces(side, Role::Bishop)) > 1).into();
        own.worth + threats + pair + self.pawns(side, own, enemy) + self.king(side, own, enemy)
    }

    fn pawns(&self, side: Color, own: &Army, enemy: &Army) -> Worth {
        let (ours, theirs) = (self.board.pieces(side, Role::Pawn), self.board.pieces(!side, Role::Pawn));
        let abreast = reached(ours, &[(-1, 0), (1, 0)], side);
        let mut worth = Worth(0, 0);
        for at in ours {
            let (progress, central) = (R::pawn_progress(at, side), inward(at.file() as i32));
            let (rows, next) = (progress as i32 - 1, reached(at.bitboard(), R::PAWN_STEPS, side));
            worth += MATERIAL[0] + Worth([-2, -1, 4, 10][central as usize] * rows.min(2), 2 * rows);
            if (own.by_role[0] | abreast).has(at) {
                worth += Worth(5 + 2 * rows, 2 + 2 * rows);
            }
            let (file, neighbours, ahead) = (at.file().bitboard(), at.file().adjacent(), beyond(at, side));
            if !Self::FILES {
                // No pawn bars another's way for long, so each is half passed.
                worth += Worth(PASSED[progress].0 / 2, PASSED[progress].1 * 2 / 3);
                continue;
            }
            worth += Worth(-10, -11) * ours.is_disjoint(neighbours).into();
            if !ours.is_disjoint(file & ahead) {
                worth += Worth(-10, -20);
            } else if theirs.is_disjoint((file | neighbours) & ahead) {
                let Worth(middle, ending) = PASSED[progress];
                let quarters = if next.is_disjoint(self.board.occupied()) {
                    4 + i32::from(next.is_disjoint(enemy.attacks))
                } else {
                    3
                };
                let way =
                    |side| self.board.king(side).zip(next.next_square()).map_or(0, |(king, at)| distance(king, at));
                worth += Worth(
                    middle * quarters / 4,
                    ending * quarters / 4 + (rows - 1).max(0) * (5 * way(!side) - 3 * way(side)),
                );
            }
        }
        worth
    }

    fn king(&self, side: Color, own: &Army, enemy: &Army) -> Worth {
        let board = &self.board;
        let Some(king) = board.king(side) else { return Worth(0, 0) };
        if R::maharajahs(board).has(king) {
            let worth = MAHARAJAH + 4 * centrality(king) + 10 * count(own.attacks - enemy.attacks);
            return Worth(worth, worth);
        }
        let mut worth = Worth(-24 * R::pawn_progress(king, side).min(4) as i32, 11 * centrality(king));
        let (pawns, ring) = (board.pieces(side, Role::Pawn), get_king_moves(king));
        if R::CASTLING {
            let (ahead, second_ring) = (pawns & beyond(king, side), reached(ring, &[(0, 1)], side));
            let files = king.file().adjacent() | king.file().bitboard();
            let wanted = count(files & king.rank().bitboard());
            let (close, near) = (count(ahead & ring).min(wanted), count(ahead & second_ring).min(wanted));
            let on_open_file = ahead.is_disjoint(king.file().bitboard());
            worth.0 += KING_FILE[king.file() as usize]
                - 9 * (wanted - close)
                - 14 * (wanted - near)
                - 16 * i32::from(on_open_file);
        }
        let safe = !(own.attacks | board.side(!side));
        let can_check =
            |role: Role| !(self.reach(role, king, board.occupied()) & safe).is_disjoint(enemy.by_role[role as usize]);
        let checks: i32 = PIECES.into_iter().filter(|&role| can_check(role)).map(|role| MENACE[role as usize].1).sum();
        let danger = checks + enemy.pressure * enemy.besiegers.min(3) / 3;
        let divisor = if board.pieces(!side, Role::Queen).is_empty() { 6 } else { 2 };
        worth += Worth(-(danger * (danger + 4) / divisor).min(600), -danger);
        if let Some(other) = board
            .king(!side)
            .filter(|_| enemy.force < 400 && own.force >= enemy.force + 500 && R::maharajahs(board).is_empty())
        {
            // Mate needs the enemy king at the edge, and this one close to it.
            worth += Worth(0, 200 - 14 * centrality(other) - 14 * distance(king, other));
        }
        worth
    }

    /// In sixteenths, how much of a side's lead is likely to tell.
    fn winnable(&self, side: Color, own: &Army, enemy: &Army) -> i32 {
        let (board, bishops) = (&self.board, self.board.role(Role::Bishop));
        let (pawns, only_bishops) =
            (count(board.pieces(side, Role::Pawn)), [own.force, enemy.force] == [MATERIAL[2].1; 2]);
        match pawns {
            _ if !R::CHECK || R::PIECES_RETURN || !R::maharajahs(board).is_empty() => 16,
            0 if own.force < 400 || own.force == 2 * MATERIAL[1].1 => 1,
            0 if own.force - enemy.force < 400 => 3,
            _ if only_bishops && count(bishops & BitBoard::DARK_SQUARES) == 1 => 8,
            _ => (12 + pawns).min(16),
        }
    }
}

impl Add for Worth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Worth {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Worth {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Worth {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}
