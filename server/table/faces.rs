//! The faces in a view, and hiding some of them again.

use igroteka_engine::{Face, Piece, View};

pub(super) fn pieces(view: &View) -> impl Iterator<Item = Piece> {
    view.cells.iter().map(|(_, piece)| piece).chain(view.hand)
}

/// Takes faces off the board, the hand and what the last entry showed.
pub(super) fn cover(view: &mut View, is_hidden: impl Fn(Face) -> bool) {
    let cover = |mut piece: Piece| {
        if piece.face.is_some_and(&is_hidden) {
            (piece.face, piece.down) = (None, false);
        }
        piece
    };
    view.cells = view.cells.iter().map(|(spot, piece)| (spot, cover(piece))).collect();
    view.hand = view.hand.map(cover);
    view.shown.retain(|shown| !is_hidden(Face::Card(shown.face)));
}
