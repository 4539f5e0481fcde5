//! How well a position stands, for bots. It is asked at every leaf of a search, so it looks at no moves.

use cozy_chess::{Color, Piece as Role, Rank, Square};

use super::board::letter;
use super::position::{Move, Position};
use super::rules::Rules;
use crate::Face;
use crate::classics::bitboard::seat;

/// By role. A king counts only as a capture, in Double-Move.
const WORTH: [i32; Role::NUM] = [100, 310, 325, 500, 900, 10_000];
/// What a step toward the centre adds, by role.
const CENTRE: [i32; Role::NUM] = [3, 9, 5, 1, 2, 0];
/// What a pawn gains as it nears promotion.
const ADVANCE: [i32; 8] = [0, 0, 3, 9, 18, 36, 70, 0];
/// The Maharajah is set level with the army that it faces.
const MAHARAJAH: i32 = 4000;
/// Against no more than a rook and two minor pieces, a king comes out to fight.
const ENDGAME: i32 = 1200;

/// From 0 in a corner to 6 on the four middle cells.
fn centrality(at: Square) -> i32 {
    let inward = |line: i32| line.min(7 - line);
    inward(at.file() as i32) + inward(at.rank() as i32)
}

fn distance(one: Square, other: Square) -> i32 {
    (one.file() as i32 - other.file() as i32).abs() + (one.rank() as i32 - other.rank() as i32).abs()
}

/// What a side has besides its king.
#[derive(Clone, Copy, Default)]
struct Army {
    /// The worth of its pieces, without the pawns.
    force: i32,
    /// The worth of its pawns, and of where everything stands.
    rest: i32,
}

impl<R: Rules> Position<R> {
    pub(super) fn advantage(&self, side: Color) -> i32 {
        let (ours, theirs) = (self.army(side), self.army(!side));
        let standing = |side, own: Army, enemy| own.force + own.rest + self.king_placement(side, own, enemy);
        standing(side, ours, theirs) - standing(!side, theirs, ours)
    }

    /// What a move wins at once. A piece that comes back is no gain.
    pub(super) fn gain(&self, step: Move) -> i32 {
        let taken = self.victim(step).filter(|_| !R::PIECES_RETURN).and_then(|at| self.board.role_at(at));
        let promotion = step.promotion.map_or(0, |role| WORTH[role as usize] - WORTH[Role::Pawn as usize]);
        taken.map_or(0, |role| WORTH[role as usize]) + promotion
    }

    fn army(&self, side: Color) -> Army {
        let mut army = Army::default();
        let hand = R::hand(self).filter(|piece| piece.owner == Some(seat(side))).and_then(|piece| piece.face);
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let mut worth = if hand == Some(Face::Symbol(letter(role))) { WORTH[role as usize] } else { 0 };
            for at in self.board.pieces(side, role) {
                worth += WORTH[role as usize];
                army.rest += CENTRE[role as usize] * centrality(at);
                army.rest += if role == Role::Pawn { ADVANCE[R::pawn_progress(at, side)] } else { 0 };
            }
            *if role == Role::Pawn { &mut army.rest } else { &mut army.force } += worth;
        }
        if hand == Some(Face::Symbol(b'M')) || !R::maharajahs(&self.board).is_disjoint(self.board.side(side)) {
            army.force += MAHARAJAH;
        }
        army
    }

    fn king_placement(&self, side: Color, own: Army, enemy: Army) -> i32 {
        let (Some(king), Some(enemy_king)) = (self.board.king(side), self.board.king(!side)) else { return 0 };
        if R::maharajahs(&self.board).has(king) {
            6 * centrality(king)
        } else if enemy.force > ENDGAME {
            let at_home = king.rank() == Rank::First.relative_to(side);
            20 * i32::from(at_home) - 10 * centrality(king)
        } else if own.force >= enemy.force + WORTH[Role::Rook as usize] {
            // Mate needs the enemy king at the edge, and this one close to it.
            200 - 12 * centrality(enemy_king) - 8 * distance(king, enemy_king)
        } else {
            8 * centrality(king)
        }
    }
}
